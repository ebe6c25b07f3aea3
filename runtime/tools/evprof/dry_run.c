/* --dry-run: print what would be opened. */
#include "evprof.h"

#include <inttypes.h>
#include <linux/perf_event.h>

static void print_json(const struct evcc_opened *event)
{
	const struct perf_event_attr *attr = event->attr;

	write_json(stdout, "{\"name\":%s,\"pmu\":%s", event->label, event->pmu);
	printf(",\"group\":%zu,\"type\":%" PRIu32 ",\"config\":\"0x%" PRIx64
	       "\",\"config1\":\"0x%" PRIx64 "\",\"config2\":\"0x%" PRIx64 "\",\"cpus\":[",
	       event->leader, attr->type, (uint64_t)attr->config, (uint64_t)attr->config1,
	       (uint64_t)attr->config2);
	for (size_t i = 0; i < event->cpu_count; i++)
		printf(i ? ",%d" : "%d", event->cpus[i]);
	printf("],\"system_wide\":%s", event->system_wide ? "true" : "false");
	if (attr->sample_period)
		printf(",\"%s\":%" PRIu64 ",\"precise\":%d", attr->freq ? "freq" : "period",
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

int print_plan(const struct request *request, unsigned flags)
{
	const struct evcc_opened *event;
	struct evcc_error error;
	struct evcc_plan *plan;

	if (evcc_plan_make(evcc_tables(), request->specs, request->spec_count, flags,
			   &request->options, &plan, &error))
		return say_refusal(&error);
	for (size_t i = 0; (event = evcc_plan_event(plan, i)); i++)
		(request->json ? print_json : print_text)(event);
	evcc_plan_free(plan);
	return fflush(stdout) || ferror(stdout) ? say(EXIT_TROUBLE, "cannot write the plan") : 0;
}
