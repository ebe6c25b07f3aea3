/* What the readers and rules found wrong. */
#ifndef FINDINGS_FINDINGS_H
#define FINDINGS_FINDINGS_H

#include "base/map.h"
#include "base/source.h"
#include "findings/rule.h"

struct note {
	struct text where;
	const char *message;
};

struct finding {
	enum rule_id rule;
	struct text where;   /* in a source */
	struct text subject; /* the event, mask or entry that it is about, if known */
	const char *message; /* lower case, no full stop */
	const char *help;    /* a way out, or null */
	LIST(struct note) notes;
	size_t hits;                 /* how often it was reported */
	bool hidden;                 /* not to be printed or counted */
	const struct source *source; /* set by findings_sort */
};

struct findings {
	struct arena *arena;
	struct sources *sources;
	LIST(struct finding *) all;
	struct map seen;
	size_t fatal_count;
};

/*
 * Record a finding. One rule gives one finding at one place, however many CPUs come past it: a
 * repeat returns the first, and finding_note and finding_help leave that as it is.
 */
struct finding *report(struct findings *findings, enum rule_id rule, struct text where,
		       struct text subject, const char *format, ...) PRINTF_LIKE(5, 6);

void finding_note(struct findings *findings, struct finding *finding, struct text where,
		  const char *format, ...) PRINTF_LIKE(4, 5);
void finding_help(struct findings *findings, struct finding *finding, const char *format, ...)
	PRINTF_LIKE(3, 4);

#define NO_SUBJECT ((struct text){0})

/* Whether there are so many fatal findings that reading should stop. */
bool findings_flooded(const struct findings *findings);

/* Put them in order of path and place. */
void findings_sort(struct findings *findings);

/* How many that are not hidden have this level or a worse one. */
size_t findings_count(const struct findings *findings, enum level least);

#endif
