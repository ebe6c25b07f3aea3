/* evprof stat */
#include "evprof.h"
#include "metrics.h"
#include "output.h"
#include "workload.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* What is open. Either may be null. */
struct measures {
	struct evcc_counters *counters;
	struct evcc_meter *meter;
};

static const char *truth(bool value)
{
	return value ? "true" : "false";
}

static bool has_scale(const struct evcc_opened *event)
{
	return event->scale < 1 || event->scale > 1;
}

static void print_json(FILE *out, const struct request *request, const struct evcc_count *count)
{
	const struct evcc_opened *event = count->event;

	write_json(out, "{\"spec\":%s,\"name\":%s", event->text,
		   event->name[0] ? event->name : event->label);
	if (count->never_ran)
		fputs(",\"count\":null", out);
	else
		fprintf(out, ",\"count\":%" PRIu64, count->value);
	fprintf(out, ",\"raw\":%" PRIu64 ",\"enabled\":%" PRIu64 ",\"running\":%" PRIu64,
		count->raw, count->enabled, count->running);
	if (event->unit[0] || has_scale(event)) {
		write_json(out, ",\"unit\":%s", event->unit);
		fprintf(out, ",\"scale\":%.17g,\"value\":", event->scale);
		fprintf(out, count->never_ran ? "null" : "%.17g",
			(double)count->value * event->scale);
	}
	write_json(out, ",\"label\":%s", event->label);
	if (event->system_wide)
		fputs(",\"system_wide\":true", out);
	fprintf(out, ",\"scaled\":%s,\"user_only\":%s,\"partial\":%s,\"default\":%s}\n",
		truth(count->scaled), truth(event->user_only), truth(event->partial),
		truth(!request->spec_count));
}

/* What follows a total, after a '#': its unit, and how it differs from a plain count. */
static void print_remarks(FILE *out, const struct evcc_count *count)
{
	const struct evcc_opened *event = count->event;
	const bool is_clock = event->attr->type == PERF_TYPE_SOFTWARE &&
			      event->attr->config <= PERF_COUNT_SW_TASK_CLOCK;
	const char *separator = "  # ";

	if (event->unit[0] || is_clock) {
		fputs(separator, out);
		write_printable(out, is_clock ? "ns" : event->unit);
		separator = ", ";
	}
	if (event->system_wide) {
		fprintf(out, "%ssystem-wide", separator);
		separator = ", ";
	}
	if (count->scaled)
		fprintf(out, "%sscaled from %.2f%% of the time", separator,
			100.0 * (double)count->running / (double)count->enabled);
}

static void print_text(FILE *out, const struct evcc_count *count)
{
	const struct evcc_opened *event = count->event;

	if (count->never_ran) {
		fprintf(out, "%18s  %s  # never ran: %s\n", "<not counted>", event->label,
			!count->enabled             ? "the target was idle"
			: strcmp(event->unit, "ns") ? "it got no counter"
						    : "the process is gone");
		return;
	}
	if (has_scale(event))
		fprintf(out, "%18.2f  %s", (double)count->value * event->scale, event->label);
	else
		fprintf(out, "%18" PRIu64 "  %s", count->value, event->label);
	print_remarks(out, count);
	putc('\n', out);
}

static double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Totals in JSON start with a brace, so they can be written over. */
static bool is_event_file(const char *path)
{
	const char *name = basename(path);
	FILE *file = fnmatch("*.json", name, FNM_CASEFOLD) ? NULL : fopen(path, "re");
	char first;
	const bool is_array = file && fscanf(file, " %c", &first) == 1 && first == '[';

	if (file)
		fclose(file);
	return is_array || !strcasecmp(name, "events") || !strcasecmp(name, "unit_masks") ||
	       !strcasecmp(name, "event_mappings") || !strcasecmp(name, "cpu");
}

/* A file is only tried here, so that it stays as it is unless there are totals to put in it. */
static bool find_output(struct destination *output, const char *name)
{
	struct stat status;
	int fd;

	if (!destination_find(output, name))
		return false;
	if (output->fd >= 0)
		return true;
	if (stat(name, &status))
		return !access(output->directory, W_OK | X_OK) ||
		       cannot_write(output, strerror(errno));
	/* To empty the file behind one of these would lose what the command prints. */
	if (is_open_on(STDOUT_FILENO, &status))
		return destination_find(output, "/dev/stdout");
	if (is_open_on(STDERR_FILENO, &status))
		return destination_find(output, "/dev/stderr");
	if (is_event_file(name) || is_event_file(output->path))
		return cannot_write(output, "it is named like an event file");
	if (!(status.st_mode & 0222)) /* root could open it */
		return cannot_write(output, strerror(EACCES));
	fd = open(name, O_WRONLY | O_CLOEXEC);
	return (fd >= 0 && !close(fd)) || cannot_write(output, strerror(errno));
}

/*
 * A file is emptied only once the text has been seen to fit at its end. Unlike a rename, that keeps
 * its owner, mode and links, and needs no right to its directory.
 */
static bool write_output(const struct destination *output, const char *text)
{
	off_t old_size;
	bool written;
	int fd;

	if (output->fd >= 0)
		return dprintf(output->fd, "%s", text) >= 0 && !close(output->fd);
	destination_restore_directory(output);
	/* With O_APPEND, runs that end together do not write over each other's lines. */
	fd = open(output->name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	if (fd < 0)
		return false;
	old_size = lseek(fd, 0, SEEK_END);
	written = dprintf(fd, "%s", text) >= 0;
	if (old_size > 0)
		written = !ftruncate(fd, written ? 0 : old_size) && written &&
			  dprintf(fd, "%s", text) >= 0;
	return !close(fd) && written;
}

/* Returns 0 or the exit status. */
static int print_totals(FILE *out, const struct request *request, const struct measures *measures,
			double elapsed)
{
	struct evcc_count count;
	int status;

	for (size_t i = 0; !(status = evcc_counters_read(measures->counters, i, &count)); i++) {
		if (request->json)
			print_json(out, request, &count);
		else
			print_text(out, &count);
	}
	if (status == EVCC_SYSTEM || !print_metrics(out, request, measures->meter))
		return say(EXIT_REFUSED, "cannot read the counters: %s", strerror(errno));
	if (!request->json)
		fprintf(out, "%18.6f  seconds elapsed\n", elapsed);
	return 0;
}

/* The totals go to standard error if the output cannot take them. Returns 0 or the exit status. */
static int write_totals(const struct destination *output, const struct request *request,
			const struct measures *measures, double elapsed)
{
	char *text = NULL;
	size_t size;
	FILE *out = open_memstream(&text, &size);
	int status = out ? print_totals(out, request, measures, elapsed) : 0;

	if (!out || fclose(out) || (!status && !write_output(output, text))) {
		cannot_write(output, strerror(errno));
		print_totals(stderr, request, measures, elapsed);
		status = EXIT_TROUBLE;
	}
	free(text);
	return status;
}

static int count_workload(const struct request *request, struct workload *workload,
			  const struct measures *measures, const struct destination *output)
{
	struct evcc_counters *counters = measures->counters;
	/* Among JSON lines the caveats would be in the way, and the keys say the same. */
	const bool says_caveats = request->output || !request->json;
	const struct evcc_opened *event;
	double started;
	double elapsed;
	int status;

	for (size_t i = 0; says_caveats && (event = evcc_counters_event(counters, i)); i++)
		say_caveats(request, event);
	started = seconds_now();
	if ((measures->meter && evcc_meter_start(measures->meter)) ||
	    (counters && evcc_counters_start(counters)))
		return say(EXIT_REFUSED, "cannot start the counters: %s", strerror(errno));
	status = workload_start(workload, request->operands, request->options.pid);
	if (status)
		return status;
	while (workload_wait(workload, -1))
		continue;
	evcc_counters_stop(counters);
	evcc_meter_stop(measures->meter);
	elapsed = seconds_now() - started;
	status = request->output ? write_totals(output, request, measures, elapsed)
				 : print_totals(stderr, request, measures, elapsed);
	return status ? status : workload->status;
}

int run_stat(const struct request *request)
{
	struct measures measures = {NULL, NULL};
	struct destination output;
	struct workload workload;
	struct evcc_error error;
	int status;

	if (request->output && !find_output(&output, request->output))
		return EXIT_TROUBLE;
	status = workload_prepare(&workload);
	if (status)
		return status;
	status = open_metrics(request, 0, &measures.meter);
	if (!status && wants_events(request) &&
	    evcc_counters_open(evcc_tables(), request->specs, request->spec_count,
			       &request->options, &measures.counters, &error))
		status = say_refusal(&error);
	if (!status)
		status = count_workload(request, &workload, &measures, &output);
	evcc_counters_close(measures.counters);
	evcc_meter_close(measures.meter);
	return workload_finish(&workload, status);
}
