/* What perf stat or evprof printed, for `evcc metric --counts`. */
#ifndef CLI_METRIC_COUNTS_H
#define CLI_METRIC_COUNTS_H

#include "cli/commands.h"

enum count_state {
	COUNT_KNOWN,
	COUNT_NEVER_RAN,
	COUNT_UNSUPPORTED
};

struct count {
	struct text label; /* the event, as the tool spelt it */
	struct text unit;
	double value;
	enum count_state state;
	bool is_raw; /* the event's own scale is known not to have been applied */
};

struct counts {
	struct count *items;
	size_t count;
	size_t capacity;
};

/* The path "-" is standard input. Says what is wrong, if anything is. */
enum exit_status counts_read(struct job *job, const char *path, struct counts *counts);

/* Whether the whole text is a finite number. */
bool read_real(struct arena *arena, struct text text, double *value);

#endif
