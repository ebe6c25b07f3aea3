/* Giving each event a counter: an exact bipartite matching, on bit sets. */
#include "core/allocate.h"
#include "core/dispatch.h"
#include "core/encode.h"
#include "core/libc.h"
#include "core/together.h"

#define BIT(n) (UINT64_C(1) << (n))

struct matching {
	uint64_t options[EVCC_MAX_ALLOCATION]; /* each event's counters */
	uint64_t placed;                       /* the events that take a counter */
	uint64_t doubled;                      /* the events that also take the next counter */
	uint64_t pairs;                        /* the first counters of the pairs kept for those */
	uint64_t seen;                         /* counters tried for the event being placed */
	uint64_t involved;                     /* and the events that stood on them */
	int8_t owner[64];
};

/* Place an event, moving others if need be. The depth is at most the number of counters. */
static bool place_event(struct matching *matching, int event) // NOLINT(misc-no-recursion)
{
	const uint64_t pairs = EVCC_HAS_SCHEME(AMD) ? matching->pairs : 0;
	uint64_t options = matching->options[event] &
			   (matching->doubled & BIT(event) ? pairs : ~(pairs | pairs << 1));

	matching->involved |= BIT(event);
	for (int counter = 0; options; counter++, options >>= 1) {
		if (!(options & 1) || matching->seen & BIT(counter))
			continue;
		matching->seen |= BIT(counter);
		if (matching->owner[counter] < 0 ||
		    place_event(matching, matching->owner[counter])) {
			matching->owner[counter] = (int8_t)event;
			return true;
		}
	}
	return false;
}

/* On failure, `involved` holds events that have too few counters between them. */
static bool place_all(struct matching *matching)
{
	memset(matching->owner, -1, sizeof(matching->owner));
	for (int event = 0; event < EVCC_MAX_ALLOCATION; event++) {
		matching->seen = matching->involved = 0;
		if (matching->placed & BIT(event) && !place_event(matching, event))
			return false;
	}
	return true;
}

/* Where some events take two counters, each set of pairs is tried for them. */
static bool all_fit(struct matching *matching)
{
	const uint64_t all_pairs =
		EVCC_HAS_SCHEME(AMD) && matching->doubled ? EVCC_EVEN_COUNTERS : 0;

	matching->pairs = all_pairs;
	while (!place_all(matching)) {
		if (!matching->pairs) {
			matching->involved |= matching->doubled ? matching->placed : 0;
			return false;
		}
		matching->pairs = (matching->pairs - 1) & all_pairs;
	}
	return true;
}

/* Move to the next sound alternative of a row; false after the last. */
static bool next_way(const struct evcc_cpu *cpu, const struct evcc_encoding *encoding,
		     uint32_t *row)
{
	/* An alternative can replace only the default mask, so skip combined masks. */
	if (*row == EVCC_NONE || encoding->mask != evcc_mask_of(cpu, encoding->index) ||
	    (EVCC_DIALECTS && encoding->given & EVCC_FIELD_BIT(CODE)))
		return false;
	while (++*row < cpu->row->row_count && cpu->rows[*row].kind == EVCC_ALTERNATIVE) {
		if (!evcc_properties_of(cpu, *row)->withheld)
			return true;
	}
	return false;
}

/* Fix an event on the first of its counters that leaves room for the rest. */
static int settle(const struct evcc_cpu *cpu, struct matching *matching, size_t event,
		  unsigned flags, struct evcc_encoding *encoding)
{
	const uint64_t open = matching->options[event];
	uint64_t counters = encoding->counters;
	uint32_t row = encoding->index;

	for (;;) {
		for (int counter = 0; counter < 64; counter++) {
			matching->options[event] = open & counters & BIT(counter);
			if (matching->options[event] && all_fit(matching))
				return evcc_move_encoding(cpu, flags, row, counter, encoding);
		}
		if (!next_way(cpu, encoding, &row))
			return EVCC_CONFLICT;
		counters = evcc_counters_of(cpu, evcc_properties_of(cpu, row));
	}
}

/* Two events that cannot run together whatever counters they get; otherwise 0. */
static uint64_t find_clash(const struct evcc_cpu *cpu, const struct evcc_encoding *encodings,
			   size_t count)
{
	for (size_t i = 0; i < count; i++) {
		for (size_t j = 0; j < i; j++) {
			if (evcc_scheme_clash(cpu, &encodings[i], &encodings[j]))
				return BIT(i) | BIT(j);
		}
	}
	return 0;
}

static void add_to_matching(struct matching *matching, size_t event,
			    const struct evcc_encoding *encoding)
{
	matching->options[event] = encoding->counters;
	matching->placed |= encoding->marks & EVCC_NO_COUNTER ? 0 : BIT(event);
	matching->doubled |=
		EVCC_HAS_SCHEME(AMD) && encoding->marks & EVCC_TWO_COUNTERS ? BIT(event) : 0;
}

/* `group` is null on a CPU that has none. */
static int assign_in_group(const struct evcc_cpu *cpu, unsigned flags,
			   const struct evcc_group *group, struct evcc_encoding *encodings,
			   size_t count, uint64_t *culprits)
{
	struct matching matching;
	int status;

	memset(&matching, 0, sizeof(matching));
	for (size_t i = 0; i < count; i++) {
		*culprits = BIT(i);
		status = group ? evcc_move_to_group(cpu, flags, group, &encodings[i]) : 0;
		if (status)
			return status;
		add_to_matching(&matching, i, &encodings[i]);
	}
	*culprits = find_clash(cpu, encodings, count);
	if (*culprits)
		return EVCC_CONFLICT;
	if (!all_fit(&matching)) {
		for (size_t i = 0; i < count; i++) {
			for (uint32_t row = encodings[i].index; next_way(cpu, &encodings[i], &row);)
				matching.options[i] |=
					evcc_counters_of(cpu, evcc_properties_of(cpu, row));
		}
		if (!all_fit(&matching)) {
			*culprits = matching.involved;
			return EVCC_CONFLICT;
		}
	}
	for (size_t i = 0; i < count; i++) {
		*culprits = BIT(i);
		status = matching.placed & BIT(i) ? settle(cpu, &matching, i, flags, &encodings[i])
						  : 0;
		if (status)
			return status;
	}
	*culprits = 0;
	return 0;
}

bool evcc_counters_suffice(const struct evcc_cpu *cpu, const struct evcc_encoding *encodings,
			   size_t count)
{
	struct matching matching;

	memset(&matching, 0, sizeof(matching));
	for (size_t i = 0; i < count; i++)
		add_to_matching(&matching, i, &encodings[i]);
	return all_fit(&matching) && !find_clash(cpu, encodings, count);
}

int evcc_assign_counters(const struct evcc_cpu *cpu, unsigned flags,
			 struct evcc_encoding *encodings, size_t count, uint64_t *culprits)
{
	const struct evcc_group *group = NULL;
	int status = EVCC_CONFLICT;

	*culprits = 0;
	if (!evcc_group_count(cpu))
		return assign_in_group(cpu, flags, NULL, encodings, count, culprits);

	/* A name that a group holds twice may fit there and not in an earlier one. */
	while ((status == EVCC_CONFLICT || status == EVCC_NO_PERF_CONFIG) &&
	       (group = evcc_common_group(cpu, encodings, count, group)))
		status = assign_in_group(cpu, flags, group, encodings, count, culprits);
	/* Any spec may be what keeps the rest out of a group where they would fit. */
	if (status == EVCC_CONFLICT && *culprits && count)
		*culprits = BIT(count - 1) | (BIT(count - 1) - 1);
	/* With no common group, blame the specs up to the first that leaves none. */
	for (size_t i = 0; status && !*culprits && i < count; i++) {
		if (!evcc_common_group(cpu, encodings, i + 1, NULL))
			*culprits = BIT(i) | (BIT(i) - 1);
	}
	return status;
}

int evcc_allocate(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
		  unsigned flags, struct evcc_encoding *encodings, uint64_t *culprits)
{
	uint64_t ignored;

	if (!culprits)
		culprits = &ignored;
	*culprits = 0;
	if (count > EVCC_MAX_ALLOCATION)
		return EVCC_BAD_ARGUMENT;
	for (size_t i = 0; i < count; i++) {
		const int status = evcc_encode(cpu, specs[i], flags, &encodings[i]);

		/* An event with no perf code in one POWER group may have one in another. */
		*culprits = BIT(i);
		if (status && (status != EVCC_NO_PERF_CONFIG || !evcc_group_count(cpu)))
			return status;
	}
	return evcc_assign_counters(cpu, flags, encodings, count, culprits);
}
