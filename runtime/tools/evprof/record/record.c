/* evprof record */
#include "mappings.h"
#include "perf_data.h"
#include "tools/evprof/evprof.h"
#include "tools/evprof/output.h"
#include "tools/evprof/workload.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

struct recording {
	const struct request *request;
	struct workload workload;
	struct evcc_sampler *sampler;
	struct output output;
	struct perf_data data;
	int64_t unread_since; /* for copy_records */
};

static int give_up(const struct recording *recording)
{
	return say(EXIT_TROUBLE, "cannot write %s: %s; nothing was recorded",
		   recording->output.destination.name, strerror(recording->data.failure));
}

static int start_recording(struct recording *recording)
{
	const struct request *request = recording->request;
	const struct evcc_opened *event;
	bool sees_kernel = false;

	perf_data_begin(&recording->data, recording->output.file, recording->sampler);
	if (recording->data.failure)
		return give_up(recording);
	for (size_t i = 0; (event = evcc_sampler_event(recording->sampler, i)); i++) {
		if (!i && !request->spec_count)
			say(0, "no -e given, so using %s%s", event->name,
			    event->attr->type == PERF_TYPE_SOFTWARE ? ", as there is no PMU to use"
								    : "");
		say_caveats(request, event);
		sees_kernel |= !event->attr->exclude_kernel;
	}
	if (sees_kernel)
		describe_kernel(&recording->data);
	recording->unread_since = wall_time();
	if (evcc_sampler_start(recording->sampler))
		return say(EXIT_REFUSED, "cannot start sampling: %s", strerror(errno));
	/* After the start, so that no mapping falls between the two. */
	for (size_t i = 0; i < request->options.pid_count; i++)
		describe_process(&recording->data, request->options.pids[i]);
	if (watches_cpus(request))
		describe_all_processes(&recording->data);
	return workload_start(&recording->workload, request);
}

static void say_summary(const struct recording *recording, const struct evcc_totals *totals)
{
	char throttled[48] = "";

	if (totals->throttled)
		snprintf(throttled, sizeof(throttled), "throttled %" PRIu64 " times, ",
			 totals->throttled);
	say(0, "%" PRIu64 " samples, %" PRIu64 " lost, %swritten to %s", totals->samples,
	    totals->lost, throttled, recording->output.destination.name);
}

static int record_workload(struct recording *recording)
{
	struct workload *workload = &recording->workload;
	struct evcc_totals totals;
	const int status = start_recording(recording);
	bool running = true;

	if (status) {
		output_discard(&recording->output);
		return status;
	}
	while (running && !recording->data.failure) {
		const uint64_t size_before = recording->data.size;

		running = workload_wait(workload, evcc_sampler_fd(recording->sampler));
		if (!running)
			evcc_sampler_stop(recording->sampler);
		copy_records(&recording->data, recording->sampler, &recording->unread_since);
		if (recording->data.size != size_before)
			perf_data_end_round(&recording->data);
	}
	evcc_sampler_totals(recording->sampler, &totals);
	perf_data_end(&recording->data, totals.lost);
	if (recording->data.failure) {
		evcc_sampler_stop(recording->sampler);
		output_discard(&recording->output);
		give_up(recording);
		/* The command's own work is not at fault, so it may finish. */
		while (running && workload->child)
			running = workload_wait(workload, -1);
		return EXIT_TROUBLE;
	}
	if (!output_commit(&recording->output))
		return EXIT_TROUBLE;
	say_summary(recording, &totals);
	return workload->status;
}

int run_record(const struct request *request)
{
	struct recording recording = {.request = request};
	struct evcc_options options = request->options;
	struct evcc_error error;
	int status;

	if (!output_find(&recording.output, request->output ? request->output : "perf.data"))
		return EXIT_TROUBLE;
	status = workload_prepare(&recording.workload);
	if (status)
		return status;
	options.build_ids = true;
	status = evcc_sampler_open(evcc_tables(), request->specs, request->spec_count, &options,
				   &recording.sampler, &error);
	if (status)
		return say_refusal(request, status, &error);
	status = output_open(&recording.output) ? record_workload(&recording) : EXIT_TROUBLE;
	perf_data_release(&recording.data);
	evcc_sampler_close(recording.sampler);
	return workload_finish(&recording.workload, status);
}
