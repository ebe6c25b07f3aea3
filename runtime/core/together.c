#include "core/together.h"
#include "core/encode.h"
#include "core/libc.h"
#include "core/schemes/scheme.h"

/* Whether events of these two groups can run together. */
static bool same_group(const struct evcc_group *a, const struct evcc_group *b)
{
	/* An event outside the numbered groups, such as CYCLES, joins any with its registers. */
	return a->mmcr0 == b->mmcr0 && a->mmcr1 == b->mmcr1 && a->mmcra == b->mmcra &&
	       (a->number == b->number || !a->number || !b->number);
}

/* The length of a name without the number of its group. */
static size_t length_before_number(const char *name)
{
	size_t length = strlen(name);

	while (length && name[length - 1] >= '0' && name[length - 1] <= '9')
		length--;
	return length;
}

/* The first sound row from `row` up to `end` that is the same event as `own`, or else `end`. */
static uint32_t find_namesake(const struct evcc_cpu *cpu, uint32_t own, uint32_t row, uint32_t end)
{
	const char *stem = evcc_name_of(cpu, own);
	const size_t length = length_before_number(stem);
	const size_t middle = length / 2;

	for (; row < end; row++) {
		const char *name = evcc_name_of(cpu, row);

		/*
		 * One letter rules out most names. A short name is read on into the next, but never
		 * past the last.
		 */
		if (cpu->rows[row].name + length <= cpu->db->names_size &&
		    name[middle] == stem[middle] && !memcmp(name, stem, length) &&
		    length_before_number(name) == length && cpu->rows[row].kind == EVCC_EVENT &&
		    !evcc_properties_of(cpu, row)->withheld)
			break;
	}
	return row;
}

/* The row that serves an event in a group, or EVCC_NONE. */
static uint32_t row_in_group(const struct evcc_cpu *cpu, const struct evcc_encoding *encoding,
			     const struct evcc_group *wanted)
{
	const struct evcc_group *group = evcc_group_of(cpu, 0);
	const struct evcc_group *end = group + evcc_group_count(cpu);
	const bool in_order = !(cpu->row->flags & EVCC_SPLIT_GROUPS);

	if (!encoding->any_group)
		return same_group(evcc_group_of(cpu, encoding->index), wanted) ? encoding->index
									       : EVCC_NONE;
	for (group = in_order ? wanted : group; group < (in_order ? wanted + 1 : end); group++) {
		const uint32_t last = group + 1 < end ? group[1].first_row : cpu->row->row_count;
		const uint32_t row =
			group->number == wanted->number && same_group(group, wanted)
				? find_namesake(cpu, encoding->index, group->first_row, last)
				: last;

		if (row != last)
			return row;
	}
	return EVCC_NONE;
}

/* The next group that may hold an event which `group` lacks, or `end`. */
static const struct evcc_group *next_chance(const struct evcc_cpu *cpu,
					    const struct evcc_encoding *encoding,
					    const struct evcc_group *group,
					    const struct evcc_group *end)
{
	uint32_t row;

	if (++group == end || !encoding->any_group || cpu->row->flags & EVCC_SPLIT_GROUPS)
		return group;
	row = find_namesake(cpu, encoding->index, group->first_row, cpu->row->row_count);
	return row < cpu->row->row_count ? evcc_group_of(cpu, row) : end;
}

const struct evcc_group *evcc_common_group(const struct evcc_cpu *cpu,
					   const struct evcc_encoding *encodings, size_t count,
					   const struct evcc_group *after)
{
	const struct evcc_group *first = evcc_group_of(cpu, 0);
	const struct evcc_group *end;

	if (!first)
		return NULL;
	end = first + evcc_group_count(cpu);
	for (const struct evcc_group *group = after ? after + 1 : first; group < end;) {
		size_t held = 0;

		/* Specs that are refused or raw have no say. */
		while (held < count && (encodings[held].index == EVCC_NONE ||
					row_in_group(cpu, &encodings[held], group) != EVCC_NONE))
			held++;
		if (held == count)
			return group;
		group = next_chance(cpu, &encodings[held], group, end);
	}
	return NULL;
}

int evcc_move_to_group(const struct evcc_cpu *cpu, unsigned flags, const struct evcc_group *group,
		       struct evcc_encoding *encoding)
{
	return evcc_move_encoding(cpu, flags,
				  encoding->index == EVCC_NONE ? EVCC_NONE
							       : row_in_group(cpu, encoding, group),
				  -1, encoding);
}

int evcc_encode_all(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
		    unsigned flags, struct evcc_encoding *encodings, int *statuses)
{
	const struct evcc_group *group;
	size_t first_refused = count;
	int first_failure = 0;

	for (size_t i = 0; i < count; i++) {
		const int status = evcc_encode(cpu, specs[i], flags, &encodings[i]);

		if (statuses)
			statuses[i] = status;
		/* An event with no perf code in one group may have one in another. */
		if (status && !first_failure &&
		    (encodings[i].index == EVCC_NONE || !evcc_group_count(cpu))) {
			first_refused = i;
			first_failure = status;
		}
	}
	group = count > 1 && evcc_group_count(cpu) ? evcc_common_group(cpu, encodings, count, NULL)
						   : NULL;
	for (size_t i = 0; evcc_group_count(cpu) && i < count; i++) {
		int status;

		if (encodings[i].index == EVCC_NONE)
			continue;
		status = group ? evcc_move_to_group(cpu, flags, group, &encodings[i])
			       : evcc_move_encoding(cpu, flags, encodings[i].index, -1,
						    &encodings[i]);
		if (statuses)
			statuses[i] = status;
		if (status && i < first_refused) {
			first_refused = i;
			first_failure = status;
		}
	}
	return first_failure;
}
