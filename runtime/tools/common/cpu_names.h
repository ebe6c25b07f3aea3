/*
 * What a name given to --cpu means: a whole name, the last part of one, or nothing. Names of
 * metrics and rules use this too, for suggestions.
 */
#ifndef TOOLS_COMMON_CPU_NAMES_H
#define TOOLS_COMMON_CPU_NAMES_H

#include <stdbool.h>
#include <stddef.h>

#define NATIVE_CPU "native"
#define MOST_KINDS 8 /* of core, in one machine */
#define MOST_MEANINGS 8

/* How well a name fits what was typed, from worst to best. Case is ignored. */
enum name_fit {
	FIT_NONE,
	FIT_TWO_SLIPS,
	FIT_ONE_SLIP,
	FIT_INSIDE,    /* "zen5" in x86/amdzen5 */
	FIT_ELSEWHERE, /* the last parts agree: "intel/skylake" for x86/skylake */
	FIT_LAST_PART, /* "skylake", or "arm/neoverse-n1" for arm64/arm/neoverse-n1 */
	FIT_WHOLE
};

/* The names that fit best so far. Start it as {typed}. */
struct meanings {
	const char *typed;
	enum name_fit fit;
	size_t count;
	const char *names[MOST_MEANINGS];
	bool has_more;
};

/* Whether what was typed is the name, or its last part. */
bool name_means(const char *typed, const char *name);

/* The name must outlive the meanings. One that is offered twice counts once. */
void meanings_offer(struct meanings *meanings, const char *name);

/* The one name that was meant, or null. */
const char *only_meaning(const struct meanings *meanings);

/* Whether several names were meant. If neither this nor the above, any names are only near. */
bool is_ambiguous(const struct meanings *meanings);

/* The names as "a, b or c". */
struct name_list {
	char text[1024];
};

struct name_list meanings_list(const struct meanings *meanings);

#endif
