/* From a request to its encoding. */
#include "core/encode.h"
#include "core/dialects/dialects.h"
#include "core/dispatch.h"
#include "core/libc.h"

EVCC_HOT void clear_encoding(struct evcc_encoding *encoding)
{
	/* Each half is small enough for compilers to store it with no slow string instruction. */
	memset(encoding, 0, offsetof(struct evcc_encoding, code));
	memset((char *)encoding + offsetof(struct evcc_encoding, code), 0,
	       offsetof(struct evcc_encoding, registers) - offsetof(struct evcc_encoding, code));
	encoding->name = encoding->pmu = encoding->reason = "";
	encoding->type = EVCC_NO_TYPE;
	encoding->index = EVCC_NONE;
}

EVCC_HOT void take_terms(const struct evcc_terms *terms, struct evcc_encoding *encoding)
{
	encoding->code = terms->code;
	encoding->config1 = terms->config1;
	encoding->config2 = terms->config2;
	encoding->mask = (uint32_t)terms->mask;
	encoding->marks = (uint32_t)terms->marks;
	encoding->cmask = (uint8_t)terms->cmask;
}

struct evcc_terms evcc_terms_in(const struct evcc_encoding *encoding)
{
	const struct evcc_terms terms = {encoding->code,    encoding->mask,    encoding->cmask,
					 encoding->config1, encoding->config2, 0,
					 encoding->marks};

	return terms;
}

EVCC_HOT void take_row(const struct evcc_cpu *cpu, uint32_t row, struct evcc_encoding *encoding)
{
	const struct evcc_properties *properties = evcc_properties_of(cpu, row);
	const struct evcc_terms terms = evcc_terms_of(cpu, row);

	take_terms(&terms, encoding);
	encoding->index = row;
	encoding->counters = evcc_counters_of(cpu, properties);
	encoding->minimum = properties->minimum;
	encoding->period = properties->period;
	if (evcc_group_count(cpu))
		encoding->group = evcc_group_of(cpu, row)->number;
}

/* On Intel, the kernel reads config1 only for the few events that have an extra register. */
static bool has_place_for_config1(const struct evcc_request *request,
				  const struct evcc_encoding *encoding)
{
	return !(evcc_scheme_fields(request->cpu) & EVCC_FIELD_BIT(NEEDS_CONFIG1)) ||
	       request->row == EVCC_NONE || encoding->marks & EVCC_NEEDS_CONFIG1 ||
	       evcc_replaced(request) & EVCC_FIELD_BIT(CODE) ||
	       evcc_properties_of(request->cpu, request->row)->config1_kind;
}

/* The fields and settings that the chosen event takes. */
static uint32_t allowed_modifiers(const struct evcc_request *request,
				  const struct evcc_encoding *encoding)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t always =
		EVCC_FIELD_BIT(MASK) | (~EVCC_ALL_FIELDS & ~(1U << EVCC_SET_PRECISION));
	/* evcc_settle_terms has judged these. */
	const uint32_t words =
		evcc_replaced(request) &
		(EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(CONFIG2));

	if (encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP))
		return always | (encoding->marks & EVCC_IBS_FETCH ? EVCC_FIELD_BIT(RANDOMIZE) : 0);
	if (evcc_is_generic(request->given))
		return always | words | 1U << EVCC_SET_PRECISION;
	return always | words | (evcc_scheme_fields(cpu) & ~EVCC_FIELD_BIT(RANDOMIZE)) |
	       (evcc_scheme_is(cpu, EVCC_X86_SELECT | EVCC_COUNTERLESS) ? 1U << EVCC_SET_PRECISION
									: 0);
}

/* A modifier may add to the entry or repeat it. Only a term between slashes may change it. */
static int apply_modifiers(struct evcc_request *request, struct evcc_encoding *encoding)
{
	uint32_t fields =
		request->given & EVCC_ALL_FIELDS & (evcc_replaced(request) | ~EVCC_FIELD_BIT(MASK));
	struct evcc_terms terms;

	if (request->given & ~allowed_modifiers(request, encoding))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   evcc_is_generic(request->given) && !request->replaced
					   ? "the kernel's %n has no such modifier; use the CPU's "
					     "own event, or on x86 a term, as in cycles/cmask=1/"
					   : "the hardware has no such modifier for %n");
	if (!fields)
		return 0;
	terms = evcc_terms_in(encoding);
	if (fields & EVCC_FIELD_BIT(CONFIG1)) {
		if (!has_place_for_config1(request, encoding))
			return evcc_refuse(request, EVCC_BAD_SPEC,
					   "%n has no register for config1");
		terms.marks &= ~(uint64_t)EVCC_NEEDS_CONFIG1;
		/* A bare prefix such as OCR borrows its first event's row, but not its config1. */
		terms.config1 = encoding->name[0] ? terms.config1 : 0;
	}
	if (fields & EVCC_FIELD_BIT(CMASK) && request->values[EVCC_FIELD_CMASK] > UINT8_MAX)
		return evcc_refuse(request, EVCC_BAD_SPEC, "cmask is at most 255");
	for (enum evcc_field field = EVCC_FIELD_CODE; fields; field++, fields >>= 1) {
		if (!(fields & 1))
			continue;
		if (evcc_term(&terms, field) &&
		    evcc_term(&terms, field) != request->values[field] &&
		    !evcc_is_given(evcc_replaced(request), field))
			return evcc_refuse(request, EVCC_BAD_SPEC, "a modifier contradicts %n");
		evcc_set_term(&terms, field, request->values[field]);
	}
	take_terms(&terms, encoding);
	return 0;
}

/* Naming one mode leaves out the other, unless that one is named too. */
static int apply_modes(struct evcc_request *request, struct evcc_encoding *encoding)
{
	const bool has_kernel = evcc_is_given(request->given, EVCC_SET_KERNEL);
	const bool has_user = evcc_is_given(request->given, EVCC_SET_USER);
	const bool kernel = has_kernel && request->values[EVCC_SET_KERNEL];
	const bool user = has_user && request->values[EVCC_SET_USER];
	const bool hypervisor = EVCC_DIALECTS && request->options & EVCC_OPTION_HYPERVISOR;

	encoding->exclude_kernel = has_kernel ? !kernel : user || hypervisor;
	encoding->exclude_user =
		has_user ? !user : (kernel && !request->kernel_by_position) || hypervisor;
	if (encoding->exclude_kernel && encoding->exclude_user && !hypervisor)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "both user and kernel mode are left out");
	if ((encoding->exclude_kernel || encoding->exclude_user) &&
	    request->cpu->row->flags & EVCC_NO_MODES &&
	    !(evcc_is_generic(request->given) && !encoding->counters))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "this PMU counts in all modes or not at all");
	return 0;
}

/* How an entry is counted or sampled when the spec does not say. */
EVCC_HOT void take_default_period(const struct evcc_cpu *cpu, unsigned flags,
				  struct evcc_encoding *encoding)
{
	const uint32_t usual =
		encoding->minimum > cpu->default_period ? encoding->minimum : cpu->default_period;

	if (flags & EVCC_COUNTING) {
		encoding->period = 0;
		return;
	}
	encoding->precise = encoding->marks & EVCC_PRECISE ? 2 : 0;
	encoding->period = encoding->period ? encoding->period : usual;
}

static int apply_period(struct evcc_request *request, struct evcc_encoding *encoding)
{
	const bool has_precision = evcc_is_given(request->given, EVCC_SET_PRECISION);
	const bool has_frequency =
		EVCC_DIALECTS && evcc_is_given(request->given, EVCC_SET_FREQUENCY);

	take_default_period(request->cpu, request->flags, encoding);
	encoding->period_given = evcc_is_given(request->given, EVCC_SET_PERIOD);
	if (request->flags & EVCC_COUNTING) {
		if (encoding->period_given || has_precision || has_frequency)
			return evcc_refuse(
				request, EVCC_BAD_SPEC,
				EVCC_DIALECTS && has_frequency
					? "freq= is for sampling, not counting"
					: "a period and :p are for sampling, not counting");
		if (encoding->marks & EVCC_SAMPLED_ONLY)
			return evcc_refuse(request, EVCC_BAD_SPEC,
					   "this is measured only by precise sampling "
					   "(PEBS), so the event cannot be counted");
		return 0;
	}
	if (has_frequency)
		encoding->frequency = (uint32_t)request->values[EVCC_SET_FREQUENCY];
	if (has_precision)
		encoding->precise = (uint8_t)request->values[EVCC_SET_PRECISION];
	if (encoding->period_given && !request->ignores_period)
		encoding->period = request->values[EVCC_SET_PERIOD];
	request->number = encoding->minimum ? encoding->minimum : 1;
	if (encoding->period < request->number)
		return evcc_refuse(request, EVCC_BAD_PERIOD,
				   "the count for %n must be at least %d");
	if (encoding->period > INT64_MAX)
		return evcc_refuse(request, EVCC_BAD_PERIOD, "the count must fit in 63 bits");
	return 0;
}

/* The encoding must be clear. */
static int fill_encoding(struct evcc_request *request, int counter, struct evcc_encoding *encoding)
{
	const struct evcc_cpu *cpu = request->cpu;
	int status;

	if (evcc_is_generic(request->given)) {
		evcc_start_generic(request, encoding);
	} else if (request->row == EVCC_NONE) {
		evcc_scheme_take_raw(cpu, request->raw, encoding);
	} else {
		if (evcc_is_missing(cpu, evcc_properties_of(cpu, request->row)))
			return evcc_refuse(request, EVCC_UNAVAILABLE, "this machine lacks %n");
		take_row(cpu, request->row, encoding);
		encoding->mask = (uint32_t)request->mask;
	}
	encoding->name = request->spelling;
	encoding->given = request->given;
	encoding->options = EVCC_DIALECTS ? request->options : 0;
	encoding->any_group = request->any_group;
	encoding->named_masks = request->named_masks;
	encoding->mask_given = evcc_is_given(request->given, EVCC_FIELD_MASK);
	status = apply_modifiers(request, encoding);
	if (!status)
		status = apply_modes(request, encoding);
	if (!status)
		status = apply_period(request, encoding);
	if (status)
		return status;
	encoding->counter =
		(int8_t)(counter >= 0 ? counter : evcc_lowest_counter(encoding->counters));
	status = evcc_is_generic(request->given)
			 ? evcc_encode_generic(request, encoding)
			 : evcc_scheme_encode(cpu, request->flags, encoding);
	return evcc_refuse(request, status, encoding->reason);
}

static int finish_request(struct evcc_request *request, int counter, struct evcc_encoding *encoding)
{
	const int status = fill_encoding(request, counter, encoding);

	if (status && status != EVCC_NO_PERF_CONFIG)
		clear_encoding(encoding);
	return status;
}

int evcc_encode_request(struct evcc_request *request, const struct evcc_cpu *cpu,
			const struct evcc_spec *spec, unsigned flags,
			struct evcc_encoding *encoding)
{
	int status;

	clear_encoding(encoding);
	status = evcc_resolve(request, cpu, spec, flags);
	return status ? status : finish_request(request, -1, encoding);
}

/* An encoding holds all that its spec asked for, so the request can be read back from it. */
int evcc_move_encoding(const struct evcc_cpu *cpu, unsigned flags, uint32_t row, int counter,
		       struct evcc_encoding *encoding)
{
	const struct evcc_terms terms = evcc_terms_in(encoding);
	const bool stays = row == encoding->index;
	struct evcc_request request;

	/* The kernel's own events are the same on any counter. */
	if (evcc_is_generic(encoding->given)) {
		encoding->counter = (int8_t)(counter >= 0 ? counter : encoding->counter);
		return 0;
	}
	request.cpu = cpu;
	request.flags = flags;
	request.row = row;
	request.spelling = stays ? encoding->name : evcc_name_of(cpu, row);
	request.mask = stays ? encoding->mask : evcc_mask_of(cpu, row);
	request.raw = evcc_scheme_is(cpu, EVCC_X86_SELECT) ? encoding->config : encoding->code;
	request.named_masks = encoding->named_masks;
	request.any_group = encoding->any_group;
	request.given = encoding->given;
	request.ignores_period = false;
	if (EVCC_DIALECTS) {
		request.replaced = stays ? encoding->given & EVCC_ALL_FIELDS : 0;
		request.options = encoding->options;
		request.values[EVCC_SET_FREQUENCY] = encoding->frequency;
	}
	for (enum evcc_field field = EVCC_FIELD_CODE; request.given && field < EVCC_FIELD_COUNT;
	     field++)
		request.values[field] = evcc_term(&terms, field);
	request.values[EVCC_SET_PERIOD] = encoding->period;
	request.values[EVCC_SET_PRECISION] = encoding->precise;
	request.values[EVCC_SET_KERNEL] = !encoding->exclude_kernel;
	request.values[EVCC_SET_USER] = !encoding->exclude_user;
	request.kernel_by_position = !encoding->exclude_user;
	clear_encoding(encoding);
	return finish_request(&request, counter, encoding);
}

/* All but the scheme's part. */
EVCC_HOT void start_from_row(const struct evcc_cpu *cpu, uint32_t row, unsigned flags,
			     uint32_t marks, struct evcc_encoding *encoding)
{
	clear_encoding(encoding);
	take_row(cpu, row, encoding);
	encoding->name = evcc_name_of(cpu, row);
	encoding->marks |= marks;
	take_default_period(cpu, flags, encoding);
	encoding->counter = evcc_lowest_counter(encoding->counters);
}

EVCC_HOT int encode_row(const struct evcc_cpu *cpu, uint32_t row, unsigned flags, uint32_t marks,
			struct evcc_encoding *encoding)
{
	start_from_row(cpu, row, flags, marks, encoding);
	return evcc_scheme_encode(cpu, flags, encoding);
}

int evcc_encode_in_modes(const struct evcc_cpu *cpu, uint32_t row, unsigned flags, bool user,
			 bool kernel, struct evcc_encoding *encoding)
{
	start_from_row(cpu, row, flags, 0, encoding);
	encoding->exclude_kernel = user && !kernel;
	encoding->exclude_user = kernel && !user;
	return evcc_scheme_encode(cpu, flags, encoding);
}

int evcc_encode_row(const struct evcc_cpu *cpu, uint32_t row, unsigned flags, uint32_t marks,
		    struct evcc_encoding *encoding)
{
	return encode_row(cpu, row, flags, marks, encoding);
}

int evcc_encode_spec(const struct evcc_cpu *cpu, const struct evcc_spec *spec, unsigned flags,
		     struct evcc_encoding *encoding)
{
	struct evcc_request request;

	return evcc_encode_request(&request, cpu, spec, flags, encoding);
}

int evcc_encode(const struct evcc_cpu *cpu, const char *spec, unsigned flags,
		struct evcc_encoding *encoding)
{
	struct evcc_spec parsed;
#ifndef __OPTIMIZE_SIZE__
	struct evcc_event event;

	/* Most specs are only a name, and need no parsing. Anything unusual goes the long way. */
	if (flags <= (EVCC_COUNTING | EVCC_REGISTERS) && !evcc_event_find(cpu, spec, &event) &&
	    !encode_row(cpu, event.index, flags, 0, encoding) &&
	    !(encoding->marks & EVCC_SAMPLED_ONLY)) {
		encoding->any_group = encoding->group && event.name[strlen(spec)];
		return 0;
	}
#endif
	evcc_spec_parse(spec, &parsed);
	return evcc_encode_spec(cpu, &parsed, flags, encoding);
}
