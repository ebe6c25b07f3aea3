/* Walking a CPU's rows and describing them. */
#include "core/libc.h"
#include "core/schemes/scheme.h"
#include "core/tables.h"

/* Move to the next row of a kind. Only the search for an event goes past the next event. */
static bool step_to(const struct evcc_cpu *cpu, enum evcc_row_kind kind, struct evcc_event *event)
{
	for (uint32_t row = event->name ? event->index + 1 : 0; row < cpu->row->row_count; row++) {
		if (cpu->rows[row].kind == kind) {
			event->name = evcc_name_of(cpu, row);
			event->index = row;
			return true;
		}
		if (cpu->rows[row].kind == EVCC_EVENT)
			break;
	}
	return false;
}

bool evcc_event_next(const struct evcc_cpu *cpu, struct evcc_event *event)
{
	return step_to(cpu, EVCC_EVENT, event);
}

bool evcc_mask_next(const struct evcc_cpu *cpu, struct evcc_event *mask)
{
	return step_to(cpu, EVCC_MASK, mask);
}

bool evcc_alternative_next(const struct evcc_cpu *cpu, struct evcc_event *alternative)
{
	return step_to(cpu, EVCC_ALTERNATIVE, alternative);
}

bool evcc_default_mask(const struct evcc_cpu *cpu, struct evcc_event *mask)
{
	const struct evcc_terms wanted = evcc_terms_of(cpu, mask->index);

	if (!(evcc_properties_of(cpu, mask->index)->marks & EVCC_NAMED_DEFAULT))
		return false;
	while (evcc_mask_next(cpu, mask)) {
		const struct evcc_terms terms = evcc_terms_of(cpu, mask->index);

		if (mask->name[0] && !evcc_fields_differing(&wanted, &terms))
			return true;
	}
	return false;
}

bool evcc_in_family(const struct evcc_cpu *cpu, uint32_t event, size_t length, uint32_t row)
{
	const char *name;

	if (row >= cpu->row->row_count)
		return false;
	name = evcc_name_of(cpu, row);
	return cpu->rows[row].kind != EVCC_EVENT ||
	       (strlen(name) > length && name[length] == '.' &&
		!memcmp(name, evcc_name_of(cpu, event), length));
}

const struct evcc_group *evcc_group_of(const struct evcc_cpu *cpu, uint32_t row)
{
	const struct evcc_group *group =
		EVCC_ARRAY(struct evcc_group, cpu->db, groups) + cpu->row->first_group;
	uint32_t count = evcc_group_count(cpu);

	if (!count || row == EVCC_NONE)
		return NULL;
	while (count > 1) {
		const uint32_t half = count / 2;

		group += group[half].first_row <= row ? half : 0;
		count -= half;
	}
	return group;
}

void evcc_describe(const struct evcc_cpu *cpu, const struct evcc_event *event,
		   struct evcc_details *details)
{
	const struct evcc_properties *properties = evcc_properties_of(cpu, event->index);
	const struct evcc_terms terms = evcc_terms_of(cpu, event->index);
	const struct evcc_group *group = evcc_group_of(cpu, event->index);

	details->description = "";
	details->long_description = "";
	if (cpu->db->descriptions) {
		const uint32_t text = EVCC_ARRAY(uint32_t, cpu->db,
						 descriptions)[cpu->row->first_row + event->index];
		struct evcc_two_texts both = {text, 0};

		if (text & EVCC_TWO_TEXTS)
			both = EVCC_ARRAY(struct evcc_two_texts, cpu->db,
					  pairs)[text & ~EVCC_TWO_TEXTS];
		details->description = EVCC_ARRAY(char, cpu->db, texts) + both.brief;
		details->long_description = EVCC_ARRAY(char, cpu->db, texts) + both.more;
	}
	details->withheld = cpu->names + properties->withheld;
	details->code = terms.code;
	details->config1 = terms.config1;
	details->config2 = terms.config2;
	details->listed_counters = properties->counters & evcc_all_counters(cpu);
	details->only_name_withheld = properties->marks & EVCC_NAME_WITHHELD;
	details->has_mmcr = group != NULL;
	details->mmcr[0] = group ? group->mmcr0 : 0;
	details->mmcr[1] = group ? group->mmcr1 : 0;
	details->mmcr[2] = group ? group->mmcra : 0;
	details->counters = evcc_counters_of(cpu, properties);
	details->mask = terms.mask;
	details->marks = terms.marks;
	details->minimum = properties->minimum;
	details->period = properties->period;
	details->group = group ? group->number : 0;
	details->cmask = terms.cmask;
	details->missing = evcc_is_missing(cpu, properties) || evcc_lacks_common(cpu, terms.code);
}
