/* An event in a formula: from perf's spelling to its parts, and from those to one spec. */
#ifndef METRICS_EVENT_SPEC_H
#define METRICS_EVENT_SPEC_H

#include "base/buffer.h"
#include "base/limits.h"
#include "metrics/event_names.h"

#define MOST_EVENT_BYTES (2 * LIMIT_NAME_BYTES + 2)

/* An event as a formula names it: "PMU@NAME,TERM=V@k", "NAME@TERM=V@k" or "NAME:k". */
struct event_spec {
	char bytes[MOST_EVENT_BYTES]; /* without the escapes; the texts start out here */
	struct text pmu, name;        /* either may be empty */
	struct text terms[LIMIT_EVENT_TERMS];
	size_t term_count;
	struct text modifiers;
};

/* False if it is malformed. `names` tells whether the word before an "@" is an event or a PMU. */
bool event_spec_split(const struct event_names *names, struct text text, struct event_spec *to);

/* Whether a text that could not be split is too long, or has too many terms. */
bool event_spec_is_too_large(struct text text);

/* Write it with its terms and modifiers sorted. False if a modifier is not one of perf's. */
bool event_spec_put(struct buffer *buffer, struct event_spec *event);

#endif
