/* The names nearest to a misspelt one. */
#include "core/suggest.h"
#include "core/libc.h"
#include "core/uncore_tables.h"

#define MOST_SUGGESTIONS 8

/* A name that is more edits than this behind the best one is noise. */
#define MARGIN 2

#define ANY_DISTANCE EVCC_NAME_MAX

#ifdef __OPTIMIZE_SIZE__
#define TAKES_SHORT_CUTS false
#else
#define TAKES_SHORT_CUTS true
#endif

/* Case is no difference, nor is the choice of separator. */
static char plain_letter(char letter)
{
	if (letter == '.' || letter == '-')
		return '_';
	return (char)(letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter);
}

/*
 * The edit distance, or more than the limit. The rest of a longer name counts as two edits. It
 * gives in *settled_by how many bytes of the name it looked at.
 */
static size_t edit_distance(const char *typed, size_t length, const char *name, size_t limit,
			    size_t *settled_by)
{
	uint16_t costs[EVCC_NAME_MAX + 1];
	size_t as_start = limit + 1;
	size_t done = 0;

	for (size_t i = 0; i <= length; i++)
		costs[i] = (uint16_t)i;
	for (; name[done]; done++) {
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
			break;
	}
	if (TAKES_SHORT_CUTS)
		*settled_by = done + 1;
	return !name[done] && costs[length] < as_start ? costs[length] : as_start;
}

static bool start_alike(const char *name, const char *other, size_t length)
{
	size_t same = 0;

	while (same < length && name[same] == other[same])
		same++;
	return same == length;
}

struct nearest {
	struct evcc_event *events; /* the nearest first */
	size_t capacity, count;
	size_t distances[MOST_SUGGESTIONS];
};

/* Add a name in its place, and return the limit for the names still to come. */
static size_t add_near_name(struct nearest *nearest, struct evcc_event event, size_t distance,
			    size_t limit)
{
	size_t *distances = nearest->distances;
	const size_t last = nearest->capacity - 1;
	size_t at;

	if (nearest->count > last && distance >= distances[last])
		return limit;
	at = nearest->count > last ? last : nearest->count++;
	for (; at && distances[at - 1] > distance; at--) {
		distances[at] = distances[at - 1];
		nearest->events[at] = nearest->events[at - 1];
	}
	distances[at] = distance;
	nearest->events[at] = event;
	if (distances[0] + MARGIN < limit)
		limit = distances[0] + MARGIN;
	return nearest->count > last && distances[last] < limit ? distances[last] : limit;
}

static void gather_within(const struct evcc_cpu *cpu, const char *typed, size_t length,
			  size_t limit, struct nearest *nearest)
{
	const char *measured = NULL;
	size_t settled_by = 0;
	size_t distance = 0;

	nearest->count = 0;
	for (uint32_t row = 0; row < cpu->row->row_count; row++) {
		const struct evcc_event event = {evcc_name_of(cpu, row), row, 0};

		if (!cpu->rows[row].name || cpu->rows[row].kind == EVCC_ALTERNATIVE)
			continue;
		/* Neighbours mostly start alike, so one measurement serves many names. */
		if (!TAKES_SHORT_CUTS || !measured ||
		    !start_alike(event.name, measured, settled_by)) {
			distance = edit_distance(typed, length, event.name, limit, &settled_by);
			measured = event.name;
		}
		if (distance <= limit)
			limit = add_near_name(nearest, event, distance, limit);
	}
	while (nearest->count && nearest->distances[nearest->count - 1] > limit)
		nearest->count--;
}

/*
 * Gather the nearest names, or give up if none is within `worst` edits. A low limit is much
 * the quickest, and most slips are of one letter, so the limit is raised only as far as needed.
 */
static void gather_nearest(const struct evcc_cpu *cpu, const char *typed, size_t length,
			   size_t worst, struct nearest *nearest)
{
	const size_t most = length / 3 + 1;
	size_t limit = TAKES_SHORT_CUTS ? 1 + MARGIN : most;

	if (nearest->capacity > MOST_SUGGESTIONS)
		nearest->capacity = MOST_SUGGESTIONS;
	while (length <= EVCC_NAME_MAX && nearest->capacity) {
		gather_within(cpu, typed, length, limit < most ? limit : most, nearest);
		if (limit >= most ||
		    (nearest->count ? nearest->distances[0] + MARGIN <= limit : limit >= worst))
			break;
		limit = nearest->count ? nearest->distances[0] + MARGIN : 2 * limit;
	}
}

size_t evcc_nearest(const struct evcc_cpu *cpu, const char *name, size_t length,
		    struct evcc_event *events, size_t capacity)
{
	struct nearest nearest = {events, capacity, 0, {0}};

	gather_nearest(cpu, name, length, ANY_DISTANCE, &nearest);
	return nearest.count;
}

size_t evcc_nearest_of_any_kind(const struct evcc_cpu *cpu, const char *name, size_t length,
				struct evcc_event *events, size_t capacity)
{
#ifdef EVCC_WITHOUT_UNCORE
	return evcc_nearest(cpu, name, length, events, capacity);
#else
	const struct evcc_db *db = cpu->db;
	struct nearest best = {events, capacity, 0, {0}};

	gather_nearest(cpu, name, length, ANY_DISTANCE, &best);
	for (uint32_t table = evcc_first_uncore_table(db, cpu);
	     table < db->uncore_table_count && (!best.count || best.distances[0]);
	     table = evcc_next_uncore_table(db, table)) {
		struct evcc_event others[MOST_SUGGESTIONS];
		struct nearest found = {others, capacity, 0, {0}};
		struct evcc_cpu view;

		evcc_view_uncore_table(db, table, &view);
		gather_nearest(&view, name, length,
			       best.count ? best.distances[0] - 1 : ANY_DISTANCE, &found);
		if (!found.count || (best.count && found.distances[0] >= best.distances[0]))
			continue;
		best.count = 0;
		best.distances[0] = found.distances[0];
		/* An uncore name has a row for each of its PMUs. */
		for (size_t i = 0; i < found.count; i++) {
			if (!i || others[i].name != others[i - 1].name)
				events[best.count++] = others[i];
		}
	}
	return best.count;
#endif
}

size_t evcc_suggest(const struct evcc_cpu *cpu, const char *name, struct evcc_event *events,
		    size_t capacity)
{
	return evcc_nearest(cpu, name, strlen(name), events, capacity);
}
