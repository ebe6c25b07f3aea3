/* --dry-run: print what would be opened. */
#include "stat/text.h"

#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdlib.h>

static void print_json(const struct evcc_opened *event)
{
	const struct perf_event_attr *attr = event->attr;

	write_json(stdout, "{\"name\":%s,\"pmu\":%s,\"group\":%u,\"type\":%u", event->label,
		   event->pmu, (unsigned)event->leader, attr->type);
	write_json(stdout,
		   ",\"config\":\"0x%" PRIx64 "\",\"config1\":\"0x%" PRIx64
		   "\",\"config2\":\"0x%" PRIx64 "\",\"cpus\":[",
		   (uint64_t)attr->config, (uint64_t)attr->config1, (uint64_t)attr->config2);
	for (size_t i = 0; i < event->cpu_count; i++)
		write_json(stdout, i ? ",%d" : "%d", event->cpus[i]);
	write_json(stdout, "],\"system_wide\":%i", event->system_wide);
	if (attr->sample_period)
		write_json(stdout, ",%s:%" PRIu64 ",\"precise\":%d", attr->freq ? "freq" : "period",
			   (uint64_t)attr->sample_period, (int)attr->precise_ip);
	puts("}");
}

static void print_text(const struct evcc_opened *event)
{
	const struct perf_event_attr *attr = event->attr;

	printf("group %-3zu ", event->leader);
	write_printable(stdout, event->label);
	fputs(event->pmu[0] ? " pmu=" : "", stdout);
	write_printable(stdout, event->pmu);
	if (attr->type > INT32_MAX)
		fputs(" opens nothing", stdout);
	else
		printf(" type=%" PRIu32 " config=0x%" PRIx64, attr->type, (uint64_t)attr->config);
	if (attr->config1)
		printf(" config1=0x%" PRIx64, (uint64_t)attr->config1);
	if (attr->config2)
		printf(" config2=0x%" PRIx64, (uint64_t)attr->config2);
	for (size_t i = 0; i < event->cpu_count; i++)
		printf(i ? ",%d" : " cpus=%d", event->cpus[i]);
	if (attr->sample_period)
		printf(" %s=%" PRIu64, attr->freq ? "freq" : "period",
		       (uint64_t)attr->sample_period);
	if (attr->precise_ip)
		printf(" precise=%d", (int)attr->precise_ip);
	puts(event->system_wide ? " system-wide" : "");
}

/* Groups are numbered by their leaders, from `first` on. Returns how many events there are. */
static size_t print_events(const struct request *request, const struct evcc_plan *plan,
			   const struct evcc_meter *meter, size_t first)
{
	const struct evcc_opened *event;
	size_t count = 0;

	for (; (event = plan ? evcc_plan_event(plan, count) : evcc_meter_event(meter, count));
	     count++) {
		struct evcc_opened numbered = *event;

		numbered.leader += first;
		if (!event->refusal)
			(request->json ? print_json : print_text)(&numbered);
		else if (request->spec_count)
			say(0, "%s", event->refusal->message);
	}
	return count;
}

static void print_metrics(const struct request *request, struct evcc_meter *meter)
{
	struct evcc_reading reading;

	for (size_t i = 0; !evcc_meter_read(meter, i, &reading); i++) {
		if (request->json) {
			write_json(stdout, "{\"metric\":%s,\"pmu\":%s,\"reason\":%s", reading.name,
				   reading.pmu, reading.is_countable ? NULL : reading.reason);
			if (reading.instance >= 0)
				write_json(stdout, ",\"instance\":%d", reading.instance);
			write_json(stdout, ",\"split\":%i}\n", reading.is_split);
			continue;
		}
		fputs("metric ", stdout);
		print_metric_name(stdout, &reading, true);
		if (reading.is_countable)
			fputs(reading.is_split ? ": split between groups\n" : "\n", stdout);
		else
			write_line(stdout, ": not counted: ", reading.reason);
	}
}

static int plan_events(const struct request *request, unsigned flags, struct evcc_plan **plan)
{
	struct chosen_events chosen = {request->specs, request->spec_count, request->options};
	int status = flags & EVCC_COUNTING ? choose_events(request, &chosen) : 0;
	struct evcc_error error;

	if (status)
		return status;
	status = evcc_plan_make(evcc_tables(), chosen.specs, chosen.count, flags, &chosen.options,
				plan, &error);
	free((void *)chosen.options.optional);
	return status ? say_refusal(request, status, &error) : 0;
}

int print_plan(const struct request *request, unsigned flags)
{
	struct evcc_meter *meter = NULL;
	struct evcc_plan *plan = NULL;
	int status = open_metrics(request, EVCC_PLAN_ONLY, &meter);

	if (!status && wants_events(request))
		status = plan_events(request, flags, &plan);
	if (!status) {
		print_events(request, NULL, meter, print_events(request, plan, NULL, 0));
		print_metrics(request, meter);
	}
	evcc_plan_free(plan);
	evcc_meter_close(meter);
	return fflush(stdout) || ferror(stdout) ? say(EXIT_TROUBLE, "cannot write the plan")
						: status;
}
