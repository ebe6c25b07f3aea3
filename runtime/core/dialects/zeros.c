/* libpfm4 prints every modifier of an event, and most of them as =0. */
#include "core/dialects/dialects.h"
#include "core/dispatch.h"

#define PRINTED_FIELDS                                                          \
	(EVCC_X86_FIELDS | EVCC_FIELD_BIT(ANY_THREAD) | EVCC_FIELD_BIT(IN_TX) | \
	 EVCC_FIELD_BIT(IN_TXCP))

/* ldlat=0 follows every mask of an event if one of them takes it. */
static bool is_needless_latency(const struct evcc_request *request)
{
	const struct evcc_properties *properties;

	if (request->config1_kind != EVCC_CONFIG1_LATENCY || request->values[EVCC_FIELD_CONFIG1] ||
	    !request->named_masks || request->replaced)
		return false;
	properties = evcc_properties_of(request->cpu, request->row);
	return !properties->config1_kind && !(properties->marks & EVCC_NEEDS_CONFIG1);
}

int evcc_settle_zeros(struct evcc_request *request)
{
	const uint32_t own = evcc_is_generic(request->given) ? 0 : evcc_scheme_fields(request->cpu);
	/* A field that the hardware has is kept, since its 0 may contradict the entry. */
	uint32_t idle = request->given & ((PRINTED_FIELDS & ~own & ~request->replaced) |
					  UINT32_C(1) << EVCC_SET_PRECISION);

	if (is_needless_latency(request)) {
		request->config1_kind = EVCC_CONFIG1_NONE;
		idle |= EVCC_FIELD_BIT(CONFIG1);
	}
	for (unsigned setting = 0; idle; setting++, idle >>= 1) {
		if (idle & 1 && !request->values[setting])
			request->given &= ~(UINT32_C(1) << setting);
	}
	if (request->options & request->options_off)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "a modifier is given both as 0 and as 1");
	if (request->options_off & EVCC_OPTION_HOST && !(request->options & EVCC_OPTION_GUEST))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "mh=0 leaves out the host, so it needs mg=1");
	return 0;
}
