/* evprof stat: running the workload once, in intervals or several times, and having it reported. */
#include "repeats.h"
#include "tools/evprof/workload.h"
#include "totals_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

/* What is counted in one cgroup, or else all that is counted. */
struct scope {
	struct measures measures;
	struct report report;
	struct repeats repeats;
};

struct counting {
	const struct request *request;
	struct workload workload;
	struct scope *scopes, *end;
	struct destination output;
	bool has_written;
	int timer;      /* for -I; otherwise -1 */
	double started; /* in seconds_now */
	double taken;   /* when the last interval ended, likewise */
	uint32_t run;   /* from 1 */
};

static double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void print_reports(FILE *out, const struct counting *counting)
{
	const struct request *request = counting->request;

	for (const struct scope *scope = counting->scopes; scope < counting->end; scope++) {
		if (request->json)
			print_as_json(out, &scope->report);
		else if (request->separator)
			print_as_columns(out, &scope->report);
		else
			print_as_text(out, &scope->report,
				      !request->interval && scope + 1 == counting->end);
	}
}

static int act_on_all(const struct counting *counting, int (*act)(const struct measures *measures))
{
	int status = 0;

	for (const struct scope *scope = counting->scopes; !status && scope < counting->end;
	     scope++)
		status = act(&scope->measures);
	return status;
}

/* The report goes to standard error if the output cannot take it. Returns 0 or the exit status. */
static int write_report(struct counting *counting)
{
	const bool replaces = !counting->has_written;
	char *text = NULL;
	size_t size;
	FILE *out = open_memstream(&text, &size);
	bool written;

	counting->has_written = true;
	for (struct scope *scope = counting->scopes; scope < counting->end; scope++)
		report_finish(&scope->report);
	if (out)
		print_reports(out, counting);
	written = out && !fclose(out) && write_totals_file(&counting->output, text, replaces);
	if (!written) {
		cannot_write(&counting->output, strerror(errno));
		print_reports(stderr, counting);
	}
	free(text);
	return written ? 0 : EXIT_TROUBLE;
}

/* Gather the counts since the start, or since the last interval ended. */
static int take_stock(struct counting *counting, double now)
{
	const struct request *request = counting->request;
	int status = act_on_all(counting, measures_hold);

	for (struct scope *scope = counting->scopes; !status && scope < counting->end; scope++) {
		struct report *report = &scope->report;

		report->times[ELAPSED].seconds = now - counting->taken;
		report->time_rows = 1;
		report->interval_end = now - counting->started;
		report->run = request->repeats && request->interval ? counting->run : 0;
		status = report_gather(report, &scope->measures);
	}
	counting->taken = now;
	return status;
}

static int end_interval(struct counting *counting)
{
	uint64_t ticks;
	int status;

	if (counting->timer < 0 || read(counting->timer, &ticks, sizeof(ticks)) < 0)
		return 0;
	status = take_stock(counting, seconds_now());
	if (!status)
		status = write_report(counting);
	return status ? status : act_on_all(counting, measures_reset);
}

/* The ticks keep to the start, however long each report takes. */
static int start_timer(struct counting *counting)
{
	const uint32_t ms = counting->request->interval;
	const struct timespec period = {ms / 1000, (long)(ms % 1000) * 1000000};

	if (!ms)
		return 0;
	if (counting->timer < 0)
		counting->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
	if (counting->timer < 0 ||
	    timerfd_settime(counting->timer, 0, &(struct itimerspec){period, period}, NULL))
		return say(EXIT_TROUBLE, "cannot time the intervals: %s", strerror(errno));
	return 0;
}

/* If the intervals cannot be written, a command still gets to finish its work. */
static int wait_for_end(struct counting *counting)
{
	struct workload *workload = &counting->workload;
	int status = 0;

	while ((!status || workload->child) &&
	       workload_wait(workload, status ? -1 : counting->timer))
		status = status ? status : end_interval(counting);
	return status;
}

/* Fills in the report. Returns 0 or the exit status; the command's own is left in the workload. */
static int run_once(struct counting *counting)
{
	const struct request *request = counting->request;
	struct workload *workload = &counting->workload;
	double ended;
	int status;

	/* The time is taken before both the start and the stop, so that their delays cancel. */
	counting->started = counting->taken = seconds_now();
	counting->run++;
	status = act_on_all(counting, measures_start);
	if (!status)
		status = start_timer(counting);
	if (!status)
		status = workload_start(workload, request);
	/* After Ctrl-C between two runs, the means of the earlier ones still need rows to go in. */
	if (status == EXIT_INTERRUPTED && counting->run > 1 && !request->interval)
		status = 0;
	else if (status)
		return status;
	else
		status = wait_for_end(counting);
	ended = seconds_now();
	for (const struct scope *scope = counting->scopes; scope < counting->end; scope++)
		measures_stop(&scope->measures);
	if (!status)
		status = take_stock(counting, ended);
	/* With -p, the command only says for how long. */
	if (status || !*request->operands || request->options.pid || request->interval)
		return status;
	for (struct scope *scope = counting->scopes; scope < counting->end; scope++)
		report_take_usage(&scope->report, workload->has_usage ? &workload->usage : NULL);
	return 0;
}

static int open_scopes(const struct counting *counting)
{
	int status = 0;

	for (struct scope *scope = counting->scopes; !status && scope < counting->end; scope++) {
		measures_close(&scope->measures);
		status = measures_open(&scope->measures, scope->report.request);
	}
	return status;
}

/* What a command leaves running keeps its events, and must not count towards the next run. */
static int start_afresh(const struct counting *counting)
{
	return counting->request->options.target == EVCC_TARGET_COMMAND
		       ? open_scopes(counting)
		       : act_on_all(counting, measures_reset);
}

/* A run that a signal cut short is left out of the means, unless it is the only one. */
static int add_to_means(const struct counting *counting)
{
	int status = 0;

	if (counting->run > 1 && workload_was_told_to_end(&counting->workload))
		return 0;
	for (struct scope *scope = counting->scopes; !status && scope < counting->end; scope++)
		status = repeats_add(&scope->repeats, &scope->report);
	return status;
}

/* With -I there are no means: each run has its own intervals. */
static int run_repeatedly(struct counting *counting)
{
	const bool has_means = !counting->request->interval;
	struct workload *workload = &counting->workload;
	int failure = 0;
	int status;

	for (;;) {
		status = run_once(counting);
		if (!status && has_means)
			status = add_to_means(counting);
		failure = workload->status ? workload->status : failure;
		if (status || counting->run == counting->request->runs ||
		    workload_was_told_to_end(workload))
			break;
		status = has_means ? 0 : write_report(counting);
		if (!status)
			status = start_afresh(counting);
		if (status)
			break;
	}
	for (struct scope *scope = counting->scopes; !status && has_means && scope < counting->end;
	     scope++)
		status = repeats_apply(&scope->repeats, &scope->report);
	workload->status = failure;
	return status;
}

static int count_and_report(struct counting *counting)
{
	const struct request *request = counting->request;
	int status = open_scopes(counting);

	if (status)
		return status;
	/* With --for-each-cgroup, all have the same events. */
	for (size_t i = 0; i < (request->for_each_cgroup ? 1 : request->scope_count); i++)
		say_what_is_measured(&counting->scopes[i].measures, &request->scopes[i]);
	status = request->repeats ? run_repeatedly(counting) : run_once(counting);
	return status ? status : write_report(counting);
}

int run_stat(const struct request *request)
{
	struct counting counting = {.request = request, .timer = -1};
	int status;

	counting.output.name = "standard error";
	counting.output.fd = STDERR_FILENO;
	if (request->output && !find_totals_file(&counting.output, request->output))
		return EXIT_TROUBLE;
	status = workload_prepare(&counting.workload);
	if (status)
		return status;
	counting.end = counting.scopes = calloc(request->scope_count, sizeof(*counting.scopes));
	if (!counting.scopes)
		return say(EXIT_TROUBLE, "out of memory");
	for (size_t i = 0; i < request->scope_count; i++)
		counting.end++->report.request = &request->scopes[i];
	status = count_and_report(&counting);
	for (struct scope *scope = counting.scopes; scope < counting.end; scope++) {
		report_release(&scope->report);
		measures_close(&scope->measures);
		free(scope->repeats.rows);
	}
	free(counting.scopes);
	return workload_finish(&counting.workload, status ? status : counting.workload.status);
}
