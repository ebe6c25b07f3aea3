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

struct counting {
	const struct request *request;
	struct workload workload;
	struct measures measures;
	struct report report;
	struct destination output;
	bool has_written;
	int timer;      /* for -I; otherwise -1 */
	double started; /* in seconds_now */
};

static double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void print_report(FILE *out, const struct report *report)
{
	if (report->request->json)
		print_as_json(out, report);
	else if (report->request->separator)
		print_as_columns(out, report);
	else
		print_as_text(out, report);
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
	report_finish(&counting->report);
	if (out)
		print_report(out, &counting->report);
	written = out && !fclose(out) && write_totals_file(&counting->output, text, replaces);
	if (!written) {
		cannot_write(&counting->output, strerror(errno));
		print_report(stderr, &counting->report);
	}
	free(text);
	return written ? 0 : EXIT_TROUBLE;
}

/* Gather the counts since the start, or since the last interval ended. */
static int take_stock(struct counting *counting, double now)
{
	struct report *report = &counting->report;
	const int status = measures_hold(&counting->measures);

	report->times[ELAPSED].seconds = now - counting->started - report->interval_end;
	report->time_rows = 1;
	if (counting->request->interval)
		report->interval_end = now - counting->started;
	return status ? status : report_gather(report, &counting->measures);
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
	return status ? status : measures_reset(&counting->measures);
}

/* The ticks keep to the start, however long each report takes. */
static int start_timer(struct counting *counting)
{
	const uint32_t ms = counting->request->interval;
	const struct timespec period = {ms / 1000, (long)(ms % 1000) * 1000000};

	if (!ms)
		return 0;
	counting->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
	if (counting->timer < 0 ||
	    timerfd_settime(counting->timer, 0, &(struct itimerspec){period, period}, NULL))
		return say(EXIT_TROUBLE, "cannot time the intervals: %s", strerror(errno));
	return 0;
}

static double seconds_of(struct timeval time)
{
	return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Fills in the report. Returns 0 or the exit status; the command's own is left in the workload. */
static int run_once(struct counting *counting)
{
	const struct request *request = counting->request;
	struct workload *workload = &counting->workload;
	struct report *report = &counting->report;
	double ended;
	int status;

	/*
	 * Each time is taken just before the switch, so that it lasts as long as each counter runs.
	 */
	counting->started = seconds_now();
	status = measures_start(&counting->measures);
	if (!status)
		status = start_timer(counting);
	if (!status)
		status = workload_start(workload, request->operands, request->options.pid);
	if (status)
		return status;
	/* If the intervals cannot be written, a command still gets to finish its work. */
	while ((!status || workload->child) &&
	       workload_wait(workload, status ? -1 : counting->timer))
		status = status ? status : end_interval(counting);
	ended = seconds_now();
	measures_stop(&counting->measures);
	if (!status)
		status = take_stock(counting, ended);
	/* With -p, the command only says for how long. */
	if (*request->operands && !request->options.pid && !request->interval) {
		report->times[USER_TIME].seconds = seconds_of(workload->usage.ru_utime);
		report->times[SYSTEM_TIME].seconds = seconds_of(workload->usage.ru_stime);
		report->time_rows = TIME_KINDS;
	}
	return status;
}

/* What a command leaves running keeps its events, and must not count towards the next run. */
static int start_afresh(struct counting *counting)
{
	if (counting->request->options.target != EVCC_TARGET_COMMAND)
		return measures_reset(&counting->measures);
	measures_close(&counting->measures);
	return measures_open(&counting->measures, counting->request);
}

/* A run that a signal cut short is left out of the means, unless it is the only one. */
static int run_repeatedly(struct counting *counting)
{
	struct workload *workload = &counting->workload;
	struct repeats repeats = {0};
	int failure = 0;
	int status;

	for (;;) {
		status = run_once(counting);
		if (!status && (!repeats.runs || !workload_was_told_to_end(workload)))
			status = repeats_add(&repeats, &counting->report);
		failure = workload->status ? workload->status : failure;
		if (status || repeats.runs == counting->request->runs ||
		    workload_was_told_to_end(workload))
			break;
		status = start_afresh(counting);
		if (status)
			break;
	}
	if (!status)
		status = repeats_apply(&repeats, &counting->report);
	workload->status = failure;
	free(repeats.rows);
	return status;
}

int run_stat(const struct request *request)
{
	struct counting counting = {.request = request, .report.request = request, .timer = -1};
	int status;

	counting.output.name = "standard error";
	counting.output.fd = STDERR_FILENO;
	if (request->output && !find_totals_file(&counting.output, request->output))
		return EXIT_TROUBLE;
	status = workload_prepare(&counting.workload);
	if (status)
		return status;
	status = measures_open(&counting.measures, request);
	if (!status) {
		say_what_is_measured(&counting.measures, request);
		status = request->repeats ? run_repeatedly(&counting) : run_once(&counting);
	}
	if (!status)
		status = write_report(&counting);
	report_release(&counting.report);
	measures_close(&counting.measures);
	return workload_finish(&counting.workload, status ? status : counting.workload.status);
}
