/* From a spec that has been read to its encoding. */
#include "core/libc.h"
#include "core/schemes/scheme.h"
#include "core/spec.h"

static int refuse_withheld(struct evcc_spec *spec, uint32_t row)
{
	spec->row = row;
	return evcc_refuse(spec, EVCC_WITHHELD, "%n is withheld by the rule %w");
}

/* Choose among the masks that follow spec->row by their number. */
static int choose_by_number(struct evcc_spec *spec)
{
	const struct evcc_cpu *cpu = spec->cpu;
	const uint32_t event = spec->row;
	struct evcc_choice choice;
	uint32_t row = event;
	int status;

	memset(&choice, 0, sizeof(choice));
	choice.wanted = (uint32_t)spec->number;
	do {
		const struct evcc_properties *properties = evcc_properties_of(cpu, row);
		const struct evcc_terms terms = evcc_terms_of(cpu, row);
		const bool name_only = properties->marks & EVCC_NAME_WITHHELD;

		if (cpu->rows[row].kind == EVCC_ALTERNATIVE ||
		    (name_only && cpu->rows[row].kind == EVCC_EVENT))
			continue;
		if (!properties->withheld || name_only)
			evcc_choice_offer(&choice, row, &terms);
		else if (terms.mask == spec->number)
			return refuse_withheld(spec, row);
	} while (evcc_in_family(cpu, event, spec->stem, ++row));

	status = spec->number > UINT32_MAX ? EVCC_UNKNOWN_MASK : evcc_choice_result(&choice, &row);
	if (status == EVCC_AMBIGUOUS)
		return evcc_refuse(spec, status, "mask %x has several meanings, so name one%m");
	if (status)
		return evcc_refuse(spec, status, "there is no mask %x%m");
	spec->row = row;
	spec->mask = choice.wanted;
	return 0;
}

/* Whether the events that share a prefix, such as OCR, differ only in their config1. */
static bool differ_in_config1(const struct evcc_spec *spec)
{
	const struct evcc_cpu *cpu = spec->cpu;
	const struct evcc_terms first = evcc_terms_of(cpu, spec->row);
	uint32_t row = spec->row;

	do {
		const struct evcc_terms other = evcc_terms_of(cpu, row);

		if (!evcc_properties_of(cpu, row)->config1_kind || other.code != first.code ||
		    other.mask != first.mask || other.cmask != first.cmask)
			return false;
	} while (evcc_in_family(cpu, spec->row, spec->stem, ++row));
	return !evcc_properties_of(cpu, spec->row)->withheld;
}

/* Settle spec->row and spec->mask, and name the result. */
static int choose_entry(struct evcc_spec *spec, struct evcc_encoding *encoding)
{
	const struct evcc_cpu *cpu = spec->cpu;
	const uint32_t named = spec->row;
	const struct evcc_properties *properties = evcc_properties_of(cpu, named);
	const bool by_number = evcc_spec_has(spec, EVCC_SET_MASK);

	spec->number = by_number ? spec->values[EVCC_SET_MASK] : 0;
	encoding->name = evcc_name_of(cpu, named);
	if (by_number && !spec->masks) {
		const int status = choose_by_number(spec);
		const struct evcc_properties *chosen = evcc_properties_of(cpu, spec->row);

		if (status)
			return properties->withheld && !(properties->marks & EVCC_NAME_WITHHELD)
				       ? refuse_withheld(spec, named)
				       : status;
		if (cpu->rows[spec->row].name && !chosen->withheld)
			encoding->name = evcc_name_of(cpu, spec->row);
	} else if (!spec->masks && encoding->name[spec->length] == '.') {
		if (!evcc_spec_has(spec, EVCC_SET_CONFIG1) || !differ_in_config1(spec))
			return evcc_refuse(spec, EVCC_NEEDS_MASK,
					   "the event has no default mask%m");
		spec->mask = evcc_mask_of(cpu, named);
		encoding->name = "";
	} else if (properties->withheld) {
		return refuse_withheld(spec, named);
	} else if (!spec->masks) {
		spec->mask = evcc_mask_of(cpu, named);
	} else if (spec->number && spec->number != spec->mask) {
		/* 0 adds nothing, and lets NAME.MASK:COUNT:0:KERNEL:USER reach its last fields. */
		return evcc_refuse(spec, EVCC_BAD_SPEC, "mask %x contradicts %n");
	}

	/* Several masks together have no name of their own, so they go by the event's. */
	if (spec->mask != evcc_terms_of(cpu, spec->row).mask) {
		uint32_t event = spec->row;

		while (cpu->rows[event].kind == EVCC_MASK)
			event--;
		encoding->name = evcc_name_of(cpu, event);
	}
	return 0;
}

EVCC_HOT void take_row(const struct evcc_cpu *cpu, uint32_t row, struct evcc_encoding *encoding)
{
	const struct evcc_properties *properties = evcc_properties_of(cpu, row);
	const struct evcc_terms terms = evcc_terms_of(cpu, row);

	encoding->index = row;
	encoding->code = terms.code;
	encoding->config1 = terms.config1;
	encoding->mask = terms.mask;
	encoding->marks = terms.marks;
	encoding->cmask = terms.cmask;
	encoding->counters = evcc_counters_of(cpu, properties);
	encoding->minimum = properties->minimum;
	encoding->period = properties->period;
	if (evcc_group_count(cpu))
		encoding->group = evcc_group_of(cpu, row)->number;
}

static int take_entry(struct evcc_spec *spec, struct evcc_encoding *encoding)
{
	const int status = choose_entry(spec, encoding);

	if (status)
		return status;
	take_row(spec->cpu, spec->row, encoding);
	encoding->mask = spec->mask;
	if (evcc_is_missing(spec->cpu, evcc_properties_of(spec->cpu, spec->row)))
		return evcc_refuse(spec, EVCC_UNAVAILABLE, "this machine lacks %n");
	return 0;
}

/* On Intel, the kernel reads config1 only for the few events that have an extra register. */
static bool has_place_for_config1(const struct evcc_spec *spec,
				  const struct evcc_encoding *encoding)
{
	return spec->cpu->row->scheme != EVCC_SCHEME_INTEL || spec->row == EVCC_NONE ||
	       encoding->marks & EVCC_NEEDS_CONFIG1 ||
	       evcc_properties_of(spec->cpu, spec->row)->config1_kind;
}

/* A modifier may add to the entry or repeat it, but not change it. */
static int apply_modifiers(struct evcc_spec *spec, struct evcc_encoding *encoding)
{
	static const uint8_t marks[] = {EVCC_EDGE, EVCC_INVERT, EVCC_RANDOMIZE};
	const uint32_t allowed = evcc_scheme_modifiers(spec->cpu, encoding);
	const uint64_t *values = spec->values;
	bool contradicts = false;

	if ((spec->given & ~allowed) >> EVCC_SET_PRECISE)
		return evcc_refuse(spec, EVCC_BAD_SPEC, "the hardware has no such modifier for %n");
	if (evcc_spec_has(spec, EVCC_SET_CONFIG1)) {
		if (!has_place_for_config1(spec, encoding))
			return evcc_refuse(
				spec, EVCC_BAD_SPEC,
				"%n has no register for config1, so it would be ignored");
		contradicts |= encoding->name[0] && encoding->config1 &&
			       encoding->config1 != values[EVCC_SET_CONFIG1];
		encoding->config1 = values[EVCC_SET_CONFIG1];
		encoding->marks &= ~(uint32_t)EVCC_NEEDS_CONFIG1;
	}
	if (evcc_spec_has(spec, EVCC_SET_CMASK)) {
		if (values[EVCC_SET_CMASK] > UINT8_MAX)
			return evcc_refuse(spec, EVCC_BAD_SPEC, "cmask is at most 255");
		contradicts |= encoding->cmask && encoding->cmask != values[EVCC_SET_CMASK];
		encoding->cmask = (uint8_t)values[EVCC_SET_CMASK];
	}
	for (unsigned i = 0; i < sizeof(marks); i++) {
		if (!evcc_spec_has(spec, (enum evcc_setting)(EVCC_SET_EDGE + i)))
			continue;
		if (values[EVCC_SET_EDGE + i])
			encoding->marks |= marks[i];
		else
			contradicts |= encoding->marks & marks[i];
	}
	return contradicts ? evcc_refuse(spec, EVCC_BAD_SPEC, "a modifier contradicts %n") : 0;
}

/* Naming one mode leaves out the other, unless that one is named too. */
static int apply_modes(struct evcc_spec *spec, struct evcc_encoding *encoding)
{
	const bool has_kernel = evcc_spec_has(spec, EVCC_SET_KERNEL);
	const bool has_user = evcc_spec_has(spec, EVCC_SET_USER);
	const bool kernel = has_kernel && spec->values[EVCC_SET_KERNEL];
	const bool user = has_user && spec->values[EVCC_SET_USER];

	encoding->exclude_kernel = has_kernel ? !kernel : user;
	encoding->exclude_user = has_user ? !user : kernel && !spec->kernel_by_position;
	if (encoding->exclude_kernel && encoding->exclude_user)
		return evcc_refuse(spec, EVCC_BAD_SPEC, "both user and kernel mode are left out");
	if ((encoding->exclude_kernel || encoding->exclude_user) &&
	    spec->cpu->row->flags & EVCC_NO_MODES)
		return evcc_refuse(spec, EVCC_BAD_SPEC,
				   "this PMU counts in all modes or not at all");
	return 0;
}

/* How an entry is sampled when the spec does not say. */
EVCC_HOT void sample_by_default(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint32_t usual =
		encoding->minimum > cpu->default_period ? encoding->minimum : cpu->default_period;

	encoding->precise = encoding->marks & EVCC_PRECISE ? 2 : 0;
	encoding->period = encoding->period ? encoding->period : usual;
}

static int apply_period(struct evcc_spec *spec, struct evcc_encoding *encoding)
{
	encoding->period_given = evcc_spec_has(spec, EVCC_SET_PERIOD);
	if (spec->flags & EVCC_COUNTING) {
		encoding->period = 0;
		if (encoding->period_given || evcc_spec_has(spec, EVCC_SET_PRECISE))
			return evcc_refuse(spec, EVCC_BAD_SPEC,
					   "a period and :p are for sampling, not counting");
		if (encoding->marks & EVCC_SAMPLED_ONLY)
			return evcc_refuse(spec, EVCC_BAD_SPEC,
					   "load latency is measured only by precise sampling "
					   "(PEBS), so the event cannot be counted");
		return 0;
	}
	sample_by_default(spec->cpu, encoding);
	if (evcc_spec_has(spec, EVCC_SET_PRECISE))
		encoding->precise = (uint8_t)spec->values[EVCC_SET_PRECISE];
	if (encoding->period_given)
		encoding->period = spec->values[EVCC_SET_PERIOD];
	spec->number = encoding->minimum ? encoding->minimum : 1;
	if (encoding->period < spec->number)
		return evcc_refuse(spec, EVCC_BAD_PERIOD, "the count for %n must be at least %d");
	if (encoding->period > INT64_MAX)
		return evcc_refuse(spec, EVCC_BAD_PERIOD, "the count must fit in 63 bits");
	return 0;
}

EVCC_HOT int8_t lowest_counter(uint64_t counters)
{
	int8_t counter = 0;

	if (!counters)
		return -1;
	for (; !(counters & 1); counters >>= 1)
		counter++;
	return counter;
}

static int apply_spec(struct evcc_spec *spec, int counter, struct evcc_encoding *encoding)
{
	int status = 0;

	if (spec->row != EVCC_NONE)
		status = take_entry(spec, encoding);
	else if (spec->masks || (evcc_spec_has(spec, EVCC_SET_MASK) && spec->values[EVCC_SET_MASK]))
		status = evcc_refuse(spec, EVCC_BAD_SPEC, "a raw code already holds its mask");
	else
		evcc_scheme_take_raw(spec->cpu, spec->raw, encoding);
	if (!status && spec->given >> EVCC_SET_PRECISE)
		status = apply_modifiers(spec, encoding);
	if (!status && spec->given)
		status = apply_modes(spec, encoding);
	if (!status)
		status = apply_period(spec, encoding);
	if (status)
		return status;
	encoding->counter = (int8_t)(counter >= 0 ? counter : lowest_counter(encoding->counters));
	status = evcc_scheme_encode(spec->cpu, spec->flags, encoding);
	return evcc_refuse(spec, status, encoding->reason);
}

EVCC_HOT void clear_encoding(struct evcc_encoding *encoding)
{
	/* In two halves, each small enough for compilers to store it without a slow string
	 * instruction. */
	memset(encoding, 0, offsetof(struct evcc_encoding, code));
	memset((char *)encoding + offsetof(struct evcc_encoding, code), 0,
	       offsetof(struct evcc_encoding, registers) - offsetof(struct evcc_encoding, code));
	encoding->name = encoding->pmu = encoding->reason = "";
	encoding->type = EVCC_NO_TYPE;
	encoding->index = EVCC_NONE;
}

int evcc_spec_run(struct evcc_spec *spec, const struct evcc_cpu *cpu, const char *text,
		  unsigned flags, uint32_t row, int counter, struct evcc_encoding *encoding)
{
	int status = evcc_spec_read(spec, cpu, text, flags);

	clear_encoding(encoding);
	if (status)
		return status;
	if (row != EVCC_NONE) {
		spec->row = row;
		/* The number chose the entry that the alternative stands in for. */
		if (cpu->rows[row].kind == EVCC_ALTERNATIVE)
			spec->given &= ~(1U << EVCC_SET_MASK);
	}
	status = apply_spec(spec, counter, encoding);
	if (status && status != EVCC_NO_PERF_CONFIG)
		clear_encoding(encoding);
	return status;
}

int evcc_encode(const struct evcc_cpu *cpu, const char *spec, unsigned flags,
		struct evcc_encoding *encoding)
{
	struct evcc_spec state;
#ifndef __OPTIMIZE_SIZE__
	struct evcc_event event;

	/* Most specs are only a name, and need no reading. Any refusal goes the long way. */
	if (flags <= (EVCC_COUNTING | EVCC_REGISTERS) && !evcc_event_find(cpu, spec, &event)) {
		clear_encoding(encoding);
		encoding->name = event.name;
		take_row(cpu, event.index, encoding);
		if (flags & EVCC_COUNTING)
			encoding->period = 0;
		else
			sample_by_default(cpu, encoding);
		encoding->counter = lowest_counter(encoding->counters);
		if (!(encoding->marks & EVCC_SAMPLED_ONLY) &&
		    !evcc_scheme_encode(cpu, flags, encoding))
			return 0;
	}
#endif
	return evcc_spec_run(&state, cpu, spec, flags, EVCC_NONE, -1, encoding);
}
