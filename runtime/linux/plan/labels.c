/* What a report calls a part. Specs that count different things must not look alike. */
#include "core/encode.h"
#include "linux/plan/steps.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A clock's samples are filtered by mode, but its count is not (kernel/events/core.c). */
bool evcc_ignores_modes(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return !plan->sampling && part->attr.type == PERF_TYPE_SOFTWARE &&
	       part->attr.config <= PERF_COUNT_SW_TASK_CLOCK;
}

static void add_fields(struct evcc_spec *spec, const struct evcc_terms *terms, uint32_t fields)
{
	for (enum evcc_field field = EVCC_FIELD_CODE; field < EVCC_FIELD_COUNT; field++) {
		const uint64_t value = evcc_term(terms, field);

		if (evcc_is_given(fields, field) && !evcc_field_is_flag(field))
			evcc_spec_add(spec, evcc_field_name(field),
				      value < 10 ? EVCC_DECIMAL : EVCC_HEX, value);
		else if (evcc_is_given(fields, field) && value)
			evcc_spec_add(spec, evcc_field_name(field), EVCC_WORD, 0);
	}
}

static void add_modifiers(struct evcc_spec *spec, const struct evcc_encoding *encoding)
{
	const struct evcc_terms terms = evcc_terms_in(encoding);
	uint32_t fields = encoding->given & ~EVCC_FIELD_BIT(MASK);

	if ((encoding->named_masks || encoding->mask_given) && encoding->mask &&
	    encoding->name[0] && !strchr(encoding->name, '.'))
		fields |= EVCC_FIELD_BIT(MASK);
	add_fields(spec, &terms, fields & ~EVCC_QUALIFIERS);
	add_fields(spec, &terms, fields & EVCC_QUALIFIERS);
}

void evcc_write_label(const struct evcc_plan *plan, struct evcc_part *part)
{
	const char *name = part->encoding.name;
	struct evcc_spec spec;
	char raw[24];

	if (!name[0]) {
		snprintf(raw, sizeof(raw), "r%" PRIx64, part->encoding.config);
		name = raw;
	}
	evcc_spec_start(&spec, name, strlen(name));
	add_modifiers(&spec, &part->encoding);
	if ((part->attr.exclude_kernel || part->attr.exclude_user) &&
	    !evcc_ignores_modes(plan, part))
		evcc_spec_add(&spec, part->attr.exclude_kernel ? "u" : "k", EVCC_WORD, 0);
	evcc_spec_print(&spec, part->label, sizeof(part->label));
	part->opened.name = part->encoding.name;
	part->opened.label = part->label;
}
