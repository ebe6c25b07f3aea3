/* Arithmetic on sets of machines: union of ranges, intersection, and cutting into parts. */
#ifndef MACHINES_SETS_H
#define MACHINES_SETS_H

#include "base/buffer.h"
#include "ir/ir.h"

/* Add a range at the end. Unless it lies above the others with a gap, call ranges_tidy after. */
void ranges_add(struct arena *arena, struct ranges *ranges, uint64_t low, uint64_t high);

/* Sort the ranges, and join those that touch. */
void ranges_tidy(struct ranges *ranges);

bool ranges_equal(const struct ranges *a, const struct ranges *b);

struct machines machines_of_arm_part(struct arena *arena, uint64_t implementer, uint64_t part);

/* How many fields there are up to the last one that the set tests. */
size_t machines_field_count(const struct machines *set);

/* Append the ranges of all fields as struct evcc_range, and return how many there are. */
uint32_t put_ranges(struct buffer *out, const struct machines *set);

/*
 * Whether two sets, their names aside, have a machine in common. If so, `fields` gets the one with
 * the highest values, with 0 in a field that neither tests.
 */
bool machines_intersect(const struct machines *a, const struct machines *b,
			uint64_t fields[EVCC_ID_FIELDS]);

/* Cuts a set into parts that each lie wholly inside or outside each of some other sets. */
struct partition {
	/* Is given each part's holders, the sets that it lies in. Returns false to stop. */
	bool (*visit)(struct partition *partition, const struct machines **holders, size_t count);
	int64_t steps_left; /* bounds the work: the parts can multiply with every field */
	struct evcc_id id;  /* if the part has holders, the fields are its lowest machine's */
};

/* Visit the parts, lowest first. Ignores names, and reorders `sets`. False if it stopped early. */
bool partition_walk(struct partition *partition, const struct machines *whole,
		    const struct machines **sets, size_t count);

/* Whether every machine of a set is in one of the others. False too if that is too much work. */
bool machines_are_covered(const struct machines *set, const struct machines **others, size_t count);

/* What each kind of machine id is made of, and how descriptors and perf write it. */

#define ID_KIND_COUNT (EVCC_ID_MODEL + 1)

/* How perf writes a number. */
struct numeral {
	const char *digits; /* as many as the base */
	size_t shortest, longest;
	size_t padded_length; /* no longer number starts with 0 */
};

struct id_field {
	const char *name;              /* in descriptors; null for a field that they cannot test */
	const struct numeral *numeral; /* null for one that map-file patterns cannot test */
	uint64_t limit;                /* the largest value, or 0 if it has all 64 bits */
};

struct id_kind {
	const char *name;
	struct id_field fields[EVCC_ID_FIELDS]; /* by enum evcc_id_field */
	const char *descriptor_help;
	const char *pattern_help;
};

extern const struct id_kind id_kinds[ID_KIND_COUNT];

/* Whether CPUID gives this name, in any case, on some machine that Linux runs on. */
bool is_x86_vendor(struct text name);

#define X86_VENDOR_HELP \
	"the usual ones are GenuineIntel, AuthenticAMD, HygonGenuine and CentaurHauls"

static inline uint64_t id_field_limit(enum evcc_id_kind kind, size_t field)
{
	const uint64_t limit = id_kinds[kind].fields[field].limit;

	return limit ? limit : UINT64_MAX;
}

#endif
