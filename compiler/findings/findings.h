/* What the readers and rules found wrong. */
#ifndef FINDINGS_FINDINGS_H
#define FINDINGS_FINDINGS_H

#include "base/map.h"
#include "base/source.h"
#include "findings/rule.h"

struct note {
	struct text where;
	const char *message;
	struct sources *sources;   /* those of another job, if `where` is in them; otherwise null */
	const struct finding *hit; /* the one that findings_fold made this note of; or null */
};

/* Bytes to replace, which cannot change what the file means. */
struct repair {
	struct text old;
	const char *replacement;
};

/* The lines of one mask in an OProfile file. Findings there are folded and waived together. */
struct region {
	struct text span, name;
};

struct finding {
	enum rule_id rule;
	struct text where;   /* in a source */
	struct text subject; /* the event, mask or entry that it is about, if known */
	const char *message; /* lower case, no full stop */
	const char *help;    /* a way out, or null */
	LIST(struct note) notes;
	LIST(struct repair) repairs; /* for `check --fix` */
	const char *cause;           /* see finding_cause; or null */
	size_t folded;               /* how many others have become its notes */
	size_t hits;                 /* how often it was reported */
	bool hidden;                 /* not to be printed or counted */
	bool waived;                 /* and so hidden */

	/* Set by findings_sort. */
	const struct source *source;
	struct text mask; /* the name of the mask that it lies in, if any */
};

struct findings {
	struct arena *arena;
	struct sources *sources;
	LIST(struct finding *) all;
	struct map seen;
	LIST(struct region) masks;
	size_t fatal_count;
	size_t faults;    /* fatal reports and failed reads, counted each time a CPU meets one */
	size_t set_aside; /* fatal findings that findings_flooded no longer counts */
	size_t counts[RULE_COUNT];
};

/*
 * Record a finding. One rule gives one finding at one place, however many CPUs come past it: a
 * repeat returns the first, and finding_note and finding_help leave that as it is.
 */
struct finding *report(struct findings *findings, enum rule_id rule, struct text where,
		       struct text subject, const char *format, ...) PRINTF_LIKE(5, 6)
	__attribute__((cold));

/* The same, with help that needs no formatting. It is not copied. */
struct finding *advise(struct findings *findings, enum rule_id rule, struct text where,
		       struct text subject, const char *help, const char *format, ...)
	PRINTF_LIKE(6, 7) __attribute__((cold));

/*
 * Record that a rule saw its pattern here and judged it to be meant. Nothing is shown, but a waiver
 * that says the same is not called unused.
 */
void accept_idiom(struct findings *findings, enum rule_id rule, struct text where,
		  struct text subject);

void finding_note(struct findings *findings, struct finding *finding, struct text where,
		  const char *format, ...) PRINTF_LIKE(4, 5);
void finding_help(struct findings *findings, struct finding *finding, const char *format, ...)
	PRINTF_LIKE(3, 4);

/*
 * Name the mistake that lies behind a finding, such as "x86/skylakex uncore_iio umask". Findings of
 * one rule with equal causes are printed as one, with a note for each. The text is never shown.
 */
void finding_cause(struct findings *findings, struct finding *finding, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* How many of its notes people are shown. The formats for programs give them all. */
size_t finding_notes_shown(const struct finding *finding);

/* The N of "and N more": the notes not shown, or of a folded finding, the hits among them. */
size_t finding_unshown(const struct finding *finding);

#define NO_SUBJECT ((struct text){0})

/* Whether there are so many fatal findings that reading should stop. */
bool findings_flooded(const struct findings *findings);

/* Whether findings_flooded has cut any reading short, now or earlier. */
static inline bool findings_were_flooded(const struct findings *findings)
{
	return findings->set_aside || findings_flooded(findings);
}

/* Put them in order of path and place. */
void findings_sort(struct findings *findings);

/*
 * Sort them, and make one finding with notes of the hits of one rule in one mask, or with one
 * cause. Hide what is to be hidden first: each hit can be waived, or be old, on its own.
 */
void findings_fold(struct findings *findings);

/* What a waiver calls a sorted finding's entry: EVENT, MASK, MASK.ENTRY or else the file's name. */
const char *finding_entry(const struct findings *findings, const struct finding *finding);

static inline struct position note_position(struct sources *sources, const struct note *note)
{
	return source_position(note->sources ? note->sources : sources, note->where.at);
}

/* How many that are not hidden have this level or a worse one. */
size_t findings_count(const struct findings *findings, enum level least);

#endif
