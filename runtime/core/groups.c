/* Several specs at once: on grouped POWER CPUs, the search for a group that holds them all. */
#include "core/groups.h"
#include "core/libc.h"
#include "core/schemes/scheme.h"

/* Whether events of these two groups can run together. */
static bool same_group(const struct evcc_group *a, const struct evcc_group *b)
{
	/* An event outside the numbered groups, such as CYCLES, joins any with its registers. */
	return a->mmcr0 == b->mmcr0 && a->mmcr1 == b->mmcr1 && a->mmcra == b->mmcra &&
	       (a->number == b->number || !a->number || !b->number);
}

/* Whether a row is the spec's event, in whichever group. */
static bool is_same_event(const struct evcc_spec *spec, uint32_t row)
{
	const char *name = evcc_name_of(spec->cpu, row);
	size_t length = strlen(name);

	while (length && name[length - 1] >= '0' && name[length - 1] <= '9')
		length--;
	return spec->cpu->rows[row].kind == EVCC_EVENT && length == spec->length + 4 &&
	       !memcmp(name, evcc_name_of(spec->cpu, spec->row), length) &&
	       !evcc_properties_of(spec->cpu, row)->withheld;
}

/* The row that serves a spec in a group, or EVCC_NONE. */
static uint32_t row_in_group(const struct evcc_spec *spec, const struct evcc_group *wanted)
{
	const struct evcc_cpu *cpu = spec->cpu;
	const struct evcc_group *group = evcc_group_of(cpu, 0);
	const struct evcc_group *end = group + evcc_group_count(cpu);
	const bool in_order = !(cpu->row->flags & EVCC_SPLIT_GROUPS);

	if (!evcc_spec_is_groupless(spec))
		return same_group(evcc_group_of(cpu, spec->row), wanted) ? spec->row : EVCC_NONE;
	for (group = in_order ? wanted : group; group < (in_order ? wanted + 1 : end); group++) {
		const uint32_t last = group + 1 < end ? group[1].first_row : cpu->row->row_count;

		if (group->number != wanted->number || !same_group(group, wanted))
			continue;
		for (uint32_t row = group->first_row; row < last; row++) {
			if (is_same_event(spec, row))
				return row;
		}
	}
	return EVCC_NONE;
}

const struct evcc_group *evcc_common_group(const struct evcc_cpu *cpu, const char *const *specs,
					   size_t count, unsigned flags,
					   const struct evcc_group *after)
{
	const struct evcc_group *first = evcc_group_of(cpu, 0);

	if (!first)
		return NULL;
	for (const struct evcc_group *group = after ? after + 1 : first;
	     group < first + evcc_group_count(cpu); group++) {
		struct evcc_spec spec;
		size_t held = 0;

		/* Specs that are refused or raw have no say. */
		while (held < count &&
		       (evcc_spec_read(&spec, cpu, specs[held], flags) || spec.row == EVCC_NONE ||
			row_in_group(&spec, group) != EVCC_NONE))
			held++;
		if (held == count)
			return group;
	}
	return NULL;
}

int evcc_encode_in_group(const struct evcc_cpu *cpu, const char *text, unsigned flags,
			 const struct evcc_group *group, struct evcc_encoding *encoding)
{
	struct evcc_spec spec;
	uint32_t row = EVCC_NONE;

	if (group && !evcc_spec_read(&spec, cpu, text, flags) && spec.row != EVCC_NONE)
		row = row_in_group(&spec, group);
	return evcc_spec_run(&spec, cpu, text, flags, row, -1, encoding);
}

int evcc_encode_all(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
		    unsigned flags, struct evcc_encoding *encodings, int *statuses)
{
	const struct evcc_group *group =
		count > 1 ? evcc_common_group(cpu, specs, count, flags, NULL) : NULL;
	int first_failure = 0;

	for (size_t i = 0; i < count; i++) {
		const int status = evcc_encode_in_group(cpu, specs[i], flags, group, &encodings[i]);

		if (statuses)
			statuses[i] = status;
		if (!first_failure)
			first_failure = status;
	}
	return first_failure;
}
