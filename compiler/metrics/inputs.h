/* From a leaf of a formula in perf's dialect to an input, spelt in one way. */
#ifndef METRICS_INPUTS_H
#define METRICS_INPUTS_H

#include "base/buffer.h"
#include "metrics/event_names.h"
#include "metrics/formula.h"

struct input {
	enum evcc_input_kind kind;
	struct text text; /* valid until the buffer is used again, unless it is the event's */
	const struct entry *entry; /* if the tables have the event */
	bool is_uncore;
	bool needs_core; /* it is a core's event on a hybrid, and nothing says which core's */
};

enum input_fault {
	INPUT_SOUND,
	INPUT_MALFORMED,
	INPUT_UNKNOWN_LITERAL,
	INPUT_UNKNOWN_EVENT /* no machine could have it; the input is filled in all the same */
};

/* `pmu` is the metric's, or null. */
enum input_fault input_read(const struct event_names *names, const char *pmu,
			    const struct node *leaf, struct buffer *buffer, struct input *input);

#endif
