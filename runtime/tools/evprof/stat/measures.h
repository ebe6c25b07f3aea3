/* What stat has open: events, metrics, or both. */
#ifndef EVPROF_MEASURES_H
#define EVPROF_MEASURES_H

#include "tools/evprof/evprof.h"

/* A place as perf writes it: "CPU3", "S0-D0-C1", "S0" or "make-4321". */
struct named_place {
	struct evcc_place place;
	char name[48];
};

struct named_places {
	struct named_place *items;
	size_t count;
};

struct measures {
	struct evcc_counters *counters; /* either may be null */
	struct evcc_meter *meter;
	struct named_places of_counters, of_meter;
};

/* With metrics and no -e, there are no default events. */
static inline bool wants_events(const struct request *request)
{
	return request->spec_count || (!request->metric_count && !request->topdown);
}

/* The specs that stat is to open, and the options with them. Free options.optional. */
struct chosen_events {
	const char *const *specs;
	size_t count;
	struct evcc_options options;
};

/* These return 0 or the exit status. Measures start as zeros, and can be closed at any point. */
int choose_events(const struct request *request, struct chosen_events *chosen);
int measures_open(struct measures *measures, const struct request *request);
int measures_start(const struct measures *measures);

/* Take the readings that a report will be made from. */
int measures_hold(const struct measures *measures);
void measures_stop(const struct measures *measures);

/* Count afresh from the readings that are held. */
int measures_reset(const struct measures *measures);

void measures_close(struct measures *measures);

/*
 * Whether it is the default event of context switches, which this user cannot count, and the
 * command's resource usage is to give the number instead.
 */
bool comes_from_usage(const struct request *request, const struct evcc_opened *event);

/* Whether it is one of the default events, and this machine or user cannot count it. */
bool is_left_out(const struct request *request, const struct evcc_opened *event);

/* Tell the user what is left out, and how events differ from what they might expect. */
void say_what_is_measured(const struct measures *measures, const struct request *request);

/* metrics.c. *meter stays null if no metric is asked for. Returns 0 or the exit status. */
int open_metrics(const struct request *request, unsigned flags, struct evcc_meter **meter);

#endif
