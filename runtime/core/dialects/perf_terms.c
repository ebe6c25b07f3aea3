/* perf's PMU/TERMS/ and NAME/TERMS/: which word is the name, and what the terms make together. */
#include "core/dialects/dialects.h"
#include "core/dispatch.h"
#include "core/modifiers.h"
#include "core/number.h"

#include <evcc/ibs.h>

#define CODE_AND_MASK (EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(MASK))
#define WHOLE_WORDS (EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(CONFIG2))

bool evcc_is_arm_core_pmu(const char *name, size_t length)
{
	return length >= 5 && evcc_find_word("armv7 armv8 armv9", name, 5, NULL) >= 0;
}

uint32_t evcc_ibs_unit_of(const struct evcc_spec *spec)
{
	const int unit =
		spec->pmu ? evcc_find_word("ibs_fetch|ibs_op", spec->pmu, spec->pmu_length, NULL)
			  : -1;

	if (unit < 0)
		return 0;
	return unit ? EVCC_IBS_OP : EVCC_IBS_FETCH;
}

/* A table does not know what the kernel calls its PMU, unless the CPU is a hybrid. */
static bool could_be_own_pmu(const struct evcc_cpu *cpu, const struct evcc_spec *spec)
{
	if (cpu->pmu[0])
		return false;
	switch (cpu->row->scheme) {
	case EVCC_SCHEME_ARMV7:
	case EVCC_SCHEME_ARMV8:
	case EVCC_SCHEME_SCORPION:
		return evcc_is_arm_core_pmu(spec->pmu, spec->pmu_length);
	case EVCC_SCHEME_S390_COUNTERS:
		return evcc_is_text(spec->pmu, spec->pmu_length, "cpum_cf");
	default:
		return false;
	}
}

/* ibs_op// is the table's event that takes every sample. */
static bool find_ibs_event(struct evcc_request *request, const struct evcc_spec *spec)
{
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t unit = evcc_ibs_unit_of(spec);

	for (uint32_t row = 0; unit && row < cpu->row->row_count; row++) {
		const struct evcc_terms terms = evcc_terms_of(cpu, row);

		if (terms.marks & unit && evcc_takes_every_ibs_sample(terms.code)) {
			request->name = evcc_name_of(cpu, row);
			request->length = strlen(request->name);
			return true;
		}
	}
	return false;
}

/* The first word that is no term. The table has the say on the very first, as in cpu/time/. */
static size_t place_of_name(const struct evcc_request *request, const struct evcc_spec *spec)
{
	uint32_t row;
	size_t i = 0;

	if (spec->inner_count && evcc_lookup(request->cpu, spec->terms->text, spec->terms->length,
					     &row) != EVCC_UNKNOWN_EVENT)
		return 0;
	while (i < spec->inner_count &&
	       (!evcc_is_bare_word(&spec->terms[i]) || evcc_kind_of_term(&spec->terms[i])))
		i++;
	return i;
}

int evcc_find_perf_name(struct evcc_request *request, const struct evcc_spec *spec,
			struct evcc_naming *naming)
{
	const bool is_software =
		!spec->table_only && evcc_is_text(spec->pmu, spec->pmu_length, "software");
	size_t place;

	if (is_software) {
		request->skips_table = true;
		evcc_set_value(request, EVCC_SET_TYPE, EVCC_TYPE_SOFTWARE);
	} else if (!evcc_is_own_pmu(request->cpu, spec) && !could_be_own_pmu(request->cpu, spec)) {
		if (request->length)
			return evcc_refuse(request, EVCC_UNKNOWN_EVENT, "%t is not this CPU's PMU");
		if (!find_ibs_event(request, spec)) {
			request->name = spec->pmu;
			request->length = spec->pmu_length;
		}
		return request->length ? 0
				       : evcc_refuse(request, EVCC_BAD_SPEC,
						     "there is nothing before the slash");
	}
	place = place_of_name(request, spec);
	if (!request->length && place < spec->inner_count) {
		request->name = spec->terms[place].text;
		request->length = spec->terms[place].length;
		*naming = (struct evcc_naming){place, place + 1};
	}
	return 0;
}

/* ibs_op/.../ has two bits that a spec can set, which the table has as a mask and a modifier. */
static int settle_ibs(struct evcc_request *request, bool is_op)
{
	const bool has_control = evcc_is_given(request->given, EVCC_SET_COUNTS_OPS);
	const uint64_t config = evcc_is_given(request->given, EVCC_SET_CONFIG)
					? request->values[EVCC_SET_CONFIG]
					: 0;

	if (config & ~(is_op ? EVCC_IBS_OP_COUNT_OPS : EVCC_IBS_FETCH_RANDOM) ||
	    (has_control && (!is_op || request->values[EVCC_SET_COUNTS_OPS] > 1)))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "the spec has bits that %n does not take");
	/* With neither, it counts cycles as in perf, whatever the table's default is. */
	if (is_op)
		return evcc_set_value(request, EVCC_FIELD_MASK,
				      (has_control ? request->values[EVCC_SET_COUNTS_OPS] : config)
					      ? EVCC_IBS_MASK_OPS
					      : 0);
	return config ? evcc_set_value(request, EVCC_FIELD_RANDOMIZE, 1) : 0;
}

static int settle_config(struct evcc_request *request, const struct evcc_spec *spec)
{
	const uint32_t unit = evcc_ibs_unit_of(spec);

	if (unit && request->row != EVCC_NONE)
		return settle_ibs(request, unit == EVCC_IBS_OP);
	if (evcc_is_given(request->given, EVCC_SET_COUNTS_OPS))
		return evcc_refuse(request, EVCC_BAD_SPEC, "cnt_ctl is a term of ibs_op alone");
	if (!evcc_is_given(request->given, EVCC_SET_CONFIG))
		return 0;
	if (request->length)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "config= is a whole event, so it cannot stand beside %n");
	request->raw = request->values[EVCC_SET_CONFIG];
	return 0;
}

/* event= and umask= */
static int settle_code_and_mask(struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const bool is_intel = evcc_scheme_is(cpu, EVCC_ARCH_PERFMON);
	const bool has_mask = request->replaced & EVCC_FIELD_BIT(MASK);
	const bool has_code = request->replaced & EVCC_FIELD_BIT(CODE);

	if (evcc_is_generic(request->given) || !evcc_scheme_is(cpu, EVCC_X86_SELECT)) {
		if (has_mask || request->length || evcc_is_generic(request->given))
			return evcc_refuse(
				request, EVCC_BAD_SPEC,
				"umask=, and event= beside a name, are only for x86 codes");
		return 0;
	}
	if (request->row != EVCC_NONE && evcc_properties_of(cpu, request->row)->fixed)
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "%n is on a fixed counter, which has no event= or umask=");
	request->number = is_intel ? 0xff : 0xfff;
	if (has_code && request->values[EVCC_FIELD_CODE] > request->number)
		return evcc_refuse(request, EVCC_BAD_SPEC, "event= is at most %x");
	request->number = is_intel ? 0xffff : 0xff;
	if (has_mask && request->values[EVCC_FIELD_MASK] > request->number)
		return evcc_refuse(request, EVCC_BAD_SPEC, "umask= is at most %x");
	return 0;
}

/* offcore_rsp=, ldlat= and frontend= all go to config1, but are each for events of their own. */
static int settle_config1(struct evcc_request *request)
{
	const struct evcc_cpu *cpu = request->cpu;
	const unsigned kind = request->config1_kind;

	request->number = kind == EVCC_CONFIG1_LATENCY    ? 0xffff
			  : kind == EVCC_CONFIG1_FRONTEND ? 0xffffff
							  : UINT64_MAX;
	if (!evcc_scheme_is(cpu, EVCC_ARCH_PERFMON))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "offcore_rsp=, ldlat= and frontend= are for Intel's events");
	if (request->values[EVCC_FIELD_CONFIG1] > request->number)
		return evcc_refuse(request, EVCC_BAD_SPEC, "that register holds at most %x");
	if (request->row != EVCC_NONE && !(request->replaced & EVCC_FIELD_BIT(CODE))) {
		const unsigned own = evcc_properties_of(cpu, request->row)->config1_kind;
		const bool is_latency =
			evcc_is_latency_code((uint8_t)evcc_terms_of(cpu, request->row).code);

		if (own && own != EVCC_CONFIG1_OTHER ? own != kind
						     : is_latency != (kind == EVCC_CONFIG1_LATENCY))
			return evcc_refuse(request, EVCC_BAD_SPEC, "%n has no such register");
	}
	return 0;
}

static int settle_sampling(struct evcc_request *request)
{
	const uint32_t given = request->given;

	if (evcc_is_given(given, EVCC_SET_PRECISION) && request->values[EVCC_SET_PRECISION] > 3)
		return evcc_refuse(request, EVCC_BAD_SPEC, "precise= is at most 3");
	if (!evcc_is_given(given, EVCC_SET_FREQUENCY))
		return 0;
	if (evcc_is_given(given, EVCC_SET_PERIOD))
		return evcc_refuse(request, EVCC_BAD_SPEC, "freq= contradicts the period");
	request->number = UINT32_MAX;
	if (request->values[EVCC_SET_FREQUENCY] - 1 >= UINT32_MAX)
		return evcc_refuse(request, EVCC_BAD_PERIOD, "freq= is from 1 to %d");
	return 0;
}

/* The kernel takes no fields for a generic event, and on a hybrid no generic event by itself. */
static bool needs_own_code(const struct evcc_request *request)
{
	return evcc_is_generic(request->given) &&
	       request->values[EVCC_SET_TYPE] == EVCC_TYPE_HARDWARE &&
	       (request->replaced & ~WHOLE_WORDS || request->cpu->pmu[0]);
}

int evcc_settle_terms(struct evcc_request *request, const struct evcc_spec *spec)
{
	const bool has_config = evcc_is_given(request->given, EVCC_SET_CONFIG);
	int status = needs_own_code(request) ? evcc_make_architectural(request) : 0;

	if (spec->pmu && !request->length && !has_config && !(request->replaced & CODE_AND_MASK))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "the spec has no event: give a name, event= or config=");
	if (!status && spec->pmu)
		status = settle_config(request, spec);
	if (!status && request->replaced & CODE_AND_MASK)
		status = settle_code_and_mask(request);
	if (!status && request->config1_kind)
		status = settle_config1(request);
	/* A driver would ignore such a word, but a raw event is its author's business. */
	if (!status && request->row != EVCC_NONE &&
	    request->replaced & WHOLE_WORDS & ~evcc_scheme_fields(request->cpu) &&
	    !evcc_scheme_is(request->cpu, EVCC_COUNTERLESS))
		return evcc_refuse(request, EVCC_BAD_SPEC,
				   "the hardware has no such modifier for %n");
	return status ? status : settle_sampling(request);
}
