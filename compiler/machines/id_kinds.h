/* What each kind of machine id is made of, and how descriptors and perf write it. */
#ifndef MACHINES_ID_KINDS_H
#define MACHINES_ID_KINDS_H

#include <evcc.h>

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

static inline uint64_t id_field_limit(enum evcc_id_kind kind, size_t field)
{
	const uint64_t limit = id_kinds[kind].fields[field].limit;

	return limit ? limit : UINT64_MAX;
}

#endif
