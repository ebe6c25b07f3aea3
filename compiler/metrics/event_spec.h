/* An event in a formula: from perf's spelling to its parts, and from those to one spec. */
#ifndef METRICS_EVENT_SPEC_H
#define METRICS_EVENT_SPEC_H

#include "base/buffer.h"
#include "base/limits.h"
#include "metrics/event_names.h"

#define MOST_TERMS 16

/* An event as a formula names it: "PMU@NAME,TERM=V@k", "NAME@TERM=V@k" or "NAME:k". */
struct event_spec {
	char bytes[2 * LIMIT_NAME_BYTES + 2]; /* without the escapes; the texts start out here */
	struct text pmu, name;                /* either may be empty */
	struct text terms[MOST_TERMS];
	size_t term_count;
	struct text modifiers;
};

/* False if it is malformed. `names` tells whether the word before an "@" is an event or a PMU. */
bool event_spec_split(const struct event_names *names, struct text text, struct event_spec *to);

/* Write it with its terms and modifiers sorted. False if a modifier is not one of perf's. */
bool event_spec_put(struct buffer *buffer, struct event_spec *event);

#endif
