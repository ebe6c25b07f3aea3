/* evprof stat */
#include "evprof.h"
#include "workload.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <string.h>
#include <time.h>

static const char *truth(bool value)
{
	return value ? "true" : "false";
}

static void print_json(FILE *out, const struct request *request, const struct evcc_count *count)
{
	const struct evcc_opened *event = count->event;

	fputs("{\"spec\":", out);
	write_json_string(out, request->spec_count ? request->specs[event->spec] : event->name);
	fputs(",\"name\":", out);
	write_json_string(out, event->name[0] ? event->name : event->label);
	if (count->never_ran)
		fputs(",\"count\":null", out);
	else
		fprintf(out, ",\"count\":%" PRIu64, count->value);
	fprintf(out, ",\"raw\":%" PRIu64 ",\"enabled\":%" PRIu64 ",\"running\":%" PRIu64,
		count->raw, count->enabled, count->running);
	fprintf(out, ",\"scaled\":%s,\"user_only\":%s,\"partial\":%s,\"default\":%s}\n",
		truth(count->scaled), truth(event->user_only), truth(event->partial),
		truth(!request->spec_count));
}

static void print_text(FILE *out, const struct evcc_count *count)
{
	const struct perf_event_attr *attr = count->event->attr;

	if (count->never_ran) {
		fprintf(out, "%18s  %s  # never ran: %s\n", "<not counted>", count->event->label,
			count->enabled ? "it got no counter" : "the target was idle");
		return;
	}
	fprintf(out, "%18" PRIu64 "  %s", count->value, count->event->label);
	if (count->scaled)
		fprintf(out, "  # scaled from %.2f%% of the time",
			100.0 * (double)count->running / (double)count->enabled);
	else if (attr->type == PERF_TYPE_SOFTWARE && attr->config <= PERF_COUNT_SW_TASK_CLOCK)
		fputs("  # ns", out);
	putc('\n', out);
}

static double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int count_workload(const struct request *request, struct workload *workload,
			  struct evcc_counters *counters, FILE *out)
{
	const double started = seconds_now();
	struct evcc_count count;
	double elapsed;
	int status;

	if (evcc_counters_start(counters))
		return say(EXIT_REFUSED, "cannot start the counters: %s", strerror(errno));
	status = workload_start(workload, request->operands, request->options.pid);
	if (status)
		return status;
	while (workload_wait(workload, -1))
		continue;
	evcc_counters_stop(counters);
	elapsed = seconds_now() - started;
	for (size_t i = 0; !(status = evcc_counters_read(counters, i, &count)); i++) {
		if (request->json)
			print_json(out, request, &count);
		else
			print_text(out, &count);
	}
	if (status == EVCC_SYSTEM)
		return say(EXIT_REFUSED, "cannot read the counters: %s", strerror(errno));
	if (!request->json)
		fprintf(out, "%18.6f  seconds elapsed\n", elapsed);
	return workload->status;
}

static int count_into_output(const struct request *request, struct workload *workload,
			     struct evcc_counters *counters)
{
	const char *path = request->output;
	FILE *out = !path ? stderr : !strcmp(path, "-") ? stdout : fopen(path, "we");
	const struct evcc_opened *event;
	int status;

	if (!out)
		return say(EXIT_TROUBLE, "cannot write %s: %s", path, strerror(errno));
	/* Among JSON lines the caveats would be in the way, and the keys say the same. */
	for (size_t i = 0; (path || !request->json) && (event = evcc_counters_event(counters, i));
	     i++)
		say_caveats(request, event);
	status = count_workload(request, workload, counters, out);
	if (path && (ferror(out) | fclose(out)))
		return say(EXIT_TROUBLE, "cannot write %s: %s", path, strerror(errno));
	return status;
}

int run_stat(const struct request *request)
{
	struct evcc_counters *counters;
	struct workload workload;
	struct evcc_error error;
	int status = workload_prepare(&workload);

	if (status)
		return status;
	if (evcc_counters_open(evcc_tables(), request->specs, request->spec_count,
			       &request->options, &counters, &error))
		return say_refusal(&error);
	status = count_into_output(request, &workload, counters);
	evcc_counters_close(counters);
	return status;
}
