/* What a report calls a part. Specs that count different things must not look alike. */
#include "core/encode.h"
#include "linux/plan/steps.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A clock's samples are filtered by mode, but its count is not (kernel/events/core.c). */
bool evcc_ignores_modes(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return evcc_part_is_tool(part) ||
	       (!plan->sampling && part->attr.type == PERF_TYPE_SOFTWARE &&
		part->attr.config <= PERF_COUNT_SW_TASK_CLOCK);
}

static void add_fields(struct evcc_spec *spec, const struct evcc_terms *terms, uint32_t fields)
{
	for (enum evcc_field field = EVCC_FIELD_CODE; field < EVCC_FIELD_COUNT; field++) {
		const uint64_t value = evcc_term(terms, field);

		if (evcc_is_given(fields, field) && !evcc_field_is_flag(field))
			evcc_spec_add(spec, evcc_field_name(field),
				      value < 10 ? EVCC_DECIMAL : EVCC_HEX, value);
		else if (evcc_is_given(fields, field) && value)
			/* ":any" could be taken for a mask. */
			evcc_spec_add(spec,
				      field == EVCC_FIELD_ANY_THREAD ? "t" : evcc_field_name(field),
				      EVCC_WORD, 0);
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

/* perf's letters for where it counts. Those that only say how it is scheduled are left out. */
static void write_letters(const struct evcc_part *part, char letters[8])
{
	const struct perf_event_attr *attr = &part->attr;
	const uint32_t options = part->encoding.options;
	const bool names_modes = attr->exclude_kernel || attr->exclude_user;

	snprintf(letters, 8, "%s%s%s%s%s", names_modes && !attr->exclude_user ? "u" : "",
		 names_modes && !attr->exclude_kernel ? "k" : "",
		 names_modes && !attr->exclude_hv ? "h" : "",
		 attr->exclude_host                                  ? "G"
		 : attr->exclude_guest && options & EVCC_OPTION_HOST ? "H"
								     : "",
		 attr->exclude_idle ? "I" : "");
}

void evcc_write_label(const struct evcc_plan *plan, struct evcc_part *part)
{
	const char *name = part->stem ? part->stem : part->encoding.name;
	struct evcc_spec spec;
	char letters[8] = "";
	char raw[40];

	if (!name[0] && evcc_is_generic(part->encoding.given))
		snprintf(raw, sizeof(raw), "%" PRIu32 ":0x%" PRIx64, part->encoding.type,
			 part->encoding.config);
	else if (!name[0])
		snprintf(raw, sizeof(raw), "r%" PRIx64, part->encoding.config);
	name = name[0] ? name : raw;
	evcc_spec_start(&spec, name, strlen(name));
	if (!part->stem)
		add_modifiers(&spec, &part->encoding);
	/* A label of the user's own stays as it is, unless the library has changed the modes. */
	if (!evcc_ignores_modes(plan, part) && (!part->has_own_label || part->opened.user_only))
		write_letters(part, letters);
	if (letters[0] && name[strlen(name) - 1] != '/')
		evcc_spec_add(&spec, letters, EVCC_WORD, 0);
	evcc_spec_print(&spec, part->label, sizeof(part->label) - sizeof(letters));
	if (name[strlen(name) - 1] == '/')
		memcpy(part->label + strlen(part->label), letters, sizeof(letters));
	part->opened.name = part->encoding.name;
	part->opened.label = part->label;
	part->opened.text = evcc_spec_text(plan, part);
}
