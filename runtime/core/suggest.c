/* The names nearest to a misspelt one. */
#include "core/suggest.h"
#include "core/libc.h"
#include "core/uncore_tables.h"

#define MOST_SUGGESTIONS 8

/* Case is no difference, nor is the choice of separator. */
static char plain_letter(char letter)
{
	if (letter == '.' || letter == '-')
		return '_';
	return (char)(letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter);
}

/* The edit distance, or more than the limit. The rest of a longer name counts as two edits. */
static size_t edit_distance(const char *typed, size_t length, const char *name, size_t limit)
{
	uint16_t costs[EVCC_NAME_MAX + 1];
	size_t as_start = limit + 1;

	for (size_t i = 0; i <= length; i++)
		costs[i] = (uint16_t)i;
	for (size_t done = 0; name[done]; done++) {
		const char letter = plain_letter(name[done]);
		/* Only a band around the diagonal can stay within the limit. */
		const size_t first = done > limit ? done - limit : 0;
		uint16_t diagonal = costs[first]++;
		uint16_t least = costs[first];

		for (size_t i = first + 1; i <= length && i <= done + 1 + limit; i++) {
			const uint16_t gap = costs[i] < costs[i - 1] ? costs[i] : costs[i - 1];
			const uint16_t swap =
				(uint16_t)(diagonal + (plain_letter(typed[i - 1]) != letter));

			diagonal = costs[i];
			costs[i] = swap <= gap ? swap : (uint16_t)(gap + 1);
			least = costs[i] < least ? costs[i] : least;
		}
		if (costs[length] + 2U < as_start)
			as_start = costs[length] + 2U;
		if (least > limit)
			return as_start;
	}
	return costs[length] < as_start ? costs[length] : as_start;
}

size_t evcc_nearest(const struct evcc_cpu *cpu, const char *name, size_t length,
		    struct evcc_event *events, size_t capacity)
{
	size_t distances[MOST_SUGGESTIONS];
	size_t limit = length / 3 + 1;
	size_t count = 0;

	if (capacity > MOST_SUGGESTIONS)
		capacity = MOST_SUGGESTIONS;
	if (length > EVCC_NAME_MAX || !capacity)
		return 0;
	for (uint32_t row = 0; row < cpu->row->row_count; row++) {
		size_t distance;
		size_t at;

		if (!cpu->rows[row].name || cpu->rows[row].kind == EVCC_ALTERNATIVE)
			continue;
		distance = edit_distance(name, length, evcc_name_of(cpu, row), limit);
		if (distance > limit || (count == capacity && distance >= distances[count - 1]))
			continue;
		at = count < capacity ? count++ : count - 1;
		for (; at && distances[at - 1] > distance; at--) {
			distances[at] = distances[at - 1];
			events[at] = events[at - 1];
		}
		distances[at] = distance;
		events[at].name = evcc_name_of(cpu, row);
		events[at].index = row;
		/* Names much further off than the best are noise. */
		if (distances[0] + 2 < limit)
			limit = distances[0] + 2;
		if (count == capacity && distances[count - 1] < limit)
			limit = distances[count - 1];
	}
	while (count && distances[count - 1] > limit)
		count--;
	return count;
}

size_t evcc_nearest_of_any_kind(const struct evcc_cpu *cpu, const char *name, size_t length,
				struct evcc_event *events, size_t capacity)
{
	size_t count = evcc_nearest(cpu, name, length, events, capacity);
#ifndef EVCC_WITHOUT_UNCORE
	const struct evcc_db *db = cpu->db;
	const size_t limit = length / 3 + 1;

	for (uint32_t table = evcc_first_uncore_table(db, cpu); table < db->uncore_table_count;
	     table = evcc_next_uncore_table(db, table)) {
		struct evcc_event others[MOST_SUGGESTIONS];
		struct evcc_cpu view;
		size_t found;

		evcc_view_uncore_table(db, table, &view);
		found = evcc_nearest(&view, name, length, others, capacity);
		if (!found || (count && edit_distance(name, length, others[0].name, limit) >=
						edit_distance(name, length, events[0].name, limit)))
			continue;
		count = 0;
		for (size_t i = 0; i < found; i++) {
			if (!i || others[i].name != others[i - 1].name)
				events[count++] = others[i];
		}
	}
#endif
	return count;
}

size_t evcc_suggest(const struct evcc_cpu *cpu, const char *name, struct evcc_event *events,
		    size_t capacity)
{
	return evcc_nearest(cpu, name, strlen(name), events, capacity);
}
