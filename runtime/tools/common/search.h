/*
 * Searching events and metrics, for `evcc list` and `evprof list`. It needs no heap.
 *
 * An entry must match every word, in any case. A glob matches a whole name or group. Any other word
 * matches a part of a name, a group or a description, with or without an ending such as "-es".
 */
#ifndef TOOLS_COMMON_SEARCH_H
#define TOOLS_COMMON_SEARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOST_WORDS 32

struct search_word {
	const char *at; /* a glob ends in a NUL; another word need not */
	size_t length;
	size_t stem; /* the length without its ending */
	bool is_glob;

	/* What search_examine has found. */
	bool is_known;
	int slips;
	char nearest[64];
};

struct search {
	struct search_word words[MOST_WORDS];
	size_t count;
	bool is_ranked; /* some word is no glob; otherwise all that match are equally good */
	char text[256]; /* the words, for messages */
	uint32_t matches;
};

/* Among equal matches, these come in this order. */
enum standing {
	STANDING_EVENT,
	STANDING_METRIC,
	STANDING_UNCORE,
	STANDING_DEPRECATED /* or withheld */
};

/* Any text but the name may be null. */
struct search_entry {
	const char *name;
	const char *pmu;    /* of an uncore event */
	const char *groups; /* with ";" between them */
	const char *description, *long_description;
	enum standing standing;
};

/* A match's place. Make it the first member of a struct, and sort those with compare_ranks. */
struct rank {
	int32_t score;
	uint32_t length; /* of the description: the plainest event has the shortest */
	uint32_t order;
	bool is_by_name; /* the name accounts for every word */
};

/* Blanks in an argument separate words too. Returns false if there are over MOST_WORDS. */
bool search_start(struct search *search, char *const *arguments, size_t count);

/* Whether the entry matches. With no words, all do. */
bool search_matches(struct search *search, const struct search_entry *entry, struct rank *rank);

/* For qsort: the best first, and equals in the order in which they were matched. */
int compare_ranks(const void *a, const void *b);

/* Whether a glob matches a name or one of its groups, which may be null. */
bool glob_matches_entry(const char *glob, const char *name, const char *groups);

/* After a search that found nothing, pass each entry to this, and then ask for advice. */
void search_examine(struct search *search, const struct search_entry *entry);

/* The end of a message, such as "; did you mean 'branch'?"; or empty. */
struct advice {
	char text[320];
};

struct advice search_advice(const struct search *search);

#endif
