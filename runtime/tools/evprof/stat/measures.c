#include "measures.h"
#include "tools/evprof/first_line.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_COUNT 8
#define FIRST_HARDWARE_DEFAULT 4

static const char *const defaults[2][DEFAULT_COUNT] = {
	{"task-clock", "context-switches", "cpu-migrations", "page-faults", "cycles",
	 "instructions", "branches", "branch-misses"},
	{"cpu-clock", "context-switches", "cpu-migrations", "page-faults", "cycles", "instructions",
	 "branches", "branch-misses"},
};

int choose_events(const struct request *request, struct chosen_events *chosen)
{
	bool *optional;

	*chosen = (struct chosen_events){request->specs, request->spec_count, request->options};
	if (!request->spec_count) {
		chosen->specs = defaults[watches_cpus(request)];
		chosen->count = DEFAULT_COUNT;
	}
	chosen->options.optional = optional = calloc(chosen->count, sizeof(*optional));
	if (!optional)
		return say(EXIT_TROUBLE, "out of memory");
	for (size_t i = 0; i < chosen->count; i++)
		optional[i] = request->keeps_going ||
			      (!request->spec_count && i >= FIRST_HARDWARE_DEFAULT);
	return 0;
}

static int open_events(const struct request *request, struct evcc_counters **counters)
{
	struct chosen_events chosen;
	struct evcc_error error;
	int status = choose_events(request, &chosen);

	if (status)
		return status;
	status = evcc_counters_open(evcc_tables(), chosen.specs, chosen.count, &chosen.options,
				    counters, &error);
	free((void *)chosen.options.optional);
	return status ? say_refusal(request, status, &error) : 0;
}

/* A thread's name is read now, since the thread may be gone by the time of the report. */
static void name_place(struct named_place *named)
{
	const struct evcc_place *place = &named->place;
	char thread[24] = "thread";
	char path[40];

	if (place->cpu >= 0) {
		snprintf(named->name, sizeof(named->name), "CPU%" PRId32, place->cpu);
	} else if (place->core >= 0) {
		snprintf(named->name, sizeof(named->name), "S%" PRId32 "-D%" PRId32 "-C%" PRId32,
			 place->socket, place->die, place->core);
	} else if (place->socket >= 0) {
		snprintf(named->name, sizeof(named->name), "S%" PRId32, place->socket);
	} else {
		snprintf(path, sizeof(path), "/proc/%" PRId32 "/comm", place->thread);
		read_first_line(path, thread, sizeof(thread));
		snprintf(named->name, sizeof(named->name), "%s-%" PRId32, thread, place->thread);
	}
}

static const struct evcc_place *place_at(const struct measures *measures,
					 const struct named_places *list, size_t index)
{
	return list == &measures->of_meter ? evcc_meter_place(measures->meter, index)
					   : evcc_counters_place(measures->counters, index);
}

static int name_places(const struct measures *measures, struct named_places *list)
{
	while (place_at(measures, list, list->count))
		list->count++;
	list->items = calloc(list->count + 1, sizeof(*list->items));
	if (!list->items)
		return say(EXIT_TROUBLE, "out of memory");
	for (size_t i = 0; i < list->count; i++) {
		list->items[i].place = *place_at(measures, list, i);
		name_place(&list->items[i]);
	}
	return 0;
}

int measures_open(struct measures *measures, const struct request *request)
{
	int status = open_metrics(request, 0, &measures->meter);

	if (!status && wants_events(request))
		status = open_events(request, &measures->counters);
	if (!status)
		status = name_places(measures, &measures->of_counters);
	return status ? status : name_places(measures, &measures->of_meter);
}

static int act_on_both(const struct measures *measures, int (*on_meter)(struct evcc_meter *meter),
		       int (*on_counters)(struct evcc_counters *counters), const char *verb)
{
	if ((measures->meter && on_meter(measures->meter)) ||
	    (measures->counters && on_counters(measures->counters)))
		return say(EXIT_REFUSED, "cannot %s the counters: %s", verb, strerror(errno));
	return 0;
}

int measures_start(const struct measures *measures)
{
	return act_on_both(measures, evcc_meter_start, evcc_counters_start, "start");
}

int measures_hold(const struct measures *measures)
{
	return act_on_both(measures, evcc_meter_hold, evcc_counters_hold, "read");
}

int measures_reset(const struct measures *measures)
{
	return act_on_both(measures, evcc_meter_reset, evcc_counters_reset, "reset");
}

void measures_stop(const struct measures *measures)
{
	evcc_counters_stop(measures->counters);
	evcc_meter_stop(measures->meter);
}

void measures_close(struct measures *measures)
{
	evcc_counters_close(measures->counters);
	evcc_meter_close(measures->meter);
	free(measures->of_counters.items);
	free(measures->of_meter.items);
	memset(measures, 0, sizeof(*measures));
}

bool comes_from_usage(const struct request *request, const struct evcc_opened *event)
{
	return !request->spec_count && event->sees_nothing &&
	       event->attr->config == PERF_COUNT_SW_CONTEXT_SWITCHES &&
	       request->options.target == EVCC_TARGET_COMMAND && !request->interval;
}

bool is_left_out(const struct request *request, const struct evcc_opened *event)
{
	return !request->spec_count && (event->refusal || event->sees_nothing) &&
	       !comes_from_usage(request, event);
}

/* Among JSON lines the notes would be in the way, and the keys say the same. Columns say less. */
static bool has_room_for_notes(const struct request *request, const struct evcc_opened *event)
{
	if (request->output)
		return true;
	return request->separator ? event->system_wide || event->partial : !request->json;
}

void say_what_is_measured(const struct measures *measures, const struct request *request)
{
	const struct evcc_opened *event;
	bool told_of_hardware = false;

	for (size_t i = 0; (event = evcc_counters_event(measures->counters, i)); i++) {
		if (!has_room_for_notes(request, event) || comes_from_usage(request, event))
			continue;
		if (!event->refusal) {
			say_caveats(request, event);
		} else if (request->spec_count ? request->separator != NULL
					       : event->refusal->cause != EVCC_CAUSE_NO_PMU) {
			say(0, "%s", event->refusal->message);
		} else if (!request->spec_count && !told_of_hardware) {
			say(0, "hardware events are left out, as this machine has no PMU that "
			       "Linux drives");
			told_of_hardware = true;
		}
	}
}
