/* Counting. */
#include "linux/session.h"

#include <stdlib.h>
#include <string.h>

struct evcc_counters {
	struct evcc_session session;
};

int evcc_counters_open(const struct evcc_db *db, const char *const *specs, size_t count,
		       const struct evcc_options *options, struct evcc_counters **counters,
		       struct evcc_error *error)
{
	int status;

	if (!counters)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "there is no place for the handle");
	*counters = calloc(1, sizeof(**counters));
	if (!*counters)
		return evcc_fail_to(error, "allocate memory");
	status = evcc_session_open(&(*counters)->session, db, specs, count, options, error);
	if (status) {
		evcc_counters_close(*counters);
		*counters = NULL;
	}
	return status;
}

int evcc_counters_start(struct evcc_counters *counters)
{
	return counters ? evcc_session_switch(&counters->session, true) : EVCC_BAD_ARGUMENT;
}

int evcc_counters_stop(struct evcc_counters *counters)
{
	return counters ? evcc_session_switch(&counters->session, false) : EVCC_BAD_ARGUMENT;
}

/* The sum over the part's threads, since the open. */
static int read_part(const struct evcc_session *session, const struct evcc_part *part,
		     struct evcc_reading *sum)
{
	memset(sum, 0, sizeof(*sum));
	for (size_t i = 0; i < part->channel_count; i++) {
		const int fd = session->channels[part->first_channel + i].fd;
		struct evcc_reading one = {0, 0, 0};

		/* An event that the kernel has put in its error state reads as an empty file. */
		if (fd >= 0 && read(fd, &one, sizeof(one)) < 0)
			return EVCC_SYSTEM;
		sum->value += one.value;
		sum->enabled += one.enabled;
		sum->running += one.running;
	}
	return 0;
}

/* The kernel's own reset leaves the times, and the counts of children that have ended. */
int evcc_counters_reset(struct evcc_counters *counters)
{
	int status = counters ? 0 : EVCC_BAD_ARGUMENT;

	for (size_t i = 0; !status && i < counters->session.part_count; i++) {
		struct evcc_part *part = &counters->session.parts[i];

		status = read_part(&counters->session, part, &part->zero);
	}
	return status;
}

static int read_since_reset(const struct evcc_session *session, const struct evcc_part *part,
			    struct evcc_reading *reading)
{
	const int status = read_part(session, part, reading);

	reading->value -= part->zero.value;
	reading->enabled -= part->zero.enabled;
	reading->running -= part->zero.running;
	return status;
}

static int add_part_to_count(const struct evcc_session *session, const struct evcc_part *part,
			     struct evcc_count *count)
{
	struct evcc_reading on_kind = {0, 0, 0};
	struct evcc_reading reading;

	/* The reference is read first, so that a running event is not taken to have waited. */
	if (part->opened.partial &&
	    read_since_reset(session, evcc_reference_on(session, part->opened.pmu), &on_kind))
		return EVCC_SYSTEM;
	if (read_since_reset(session, part, &reading))
		return EVCC_SYSTEM;
	count->raw += reading.value;
	count->running += reading.running;
	if (part->opened.partial)
		count->enabled += on_kind.running;
	/* Every kind of core is enabled all along, but the target runs on one at a time. */
	else if (!count->event || reading.enabled < count->enabled)
		count->enabled = reading.enabled;
	if (!count->event)
		count->event = &part->opened;
	return 0;
}

static void scale_count(struct evcc_count *count)
{
	count->value = count->raw;
	count->never_ran = !count->running;
	count->scaled = count->running && count->running < count->enabled;
	if (count->scaled) {
		const double estimate =
			(double)count->raw * (double)count->enabled / (double)count->running + 0.5;

		count->value = estimate < (double)UINT64_MAX ? (uint64_t)estimate : UINT64_MAX;
	}
}

int evcc_counters_read(const struct evcc_counters *counters, size_t spec, struct evcc_count *count)
{
	const struct evcc_session *session;

	if (!counters || !count)
		return EVCC_BAD_ARGUMENT;
	session = &counters->session;
	memset(count, 0, sizeof(*count));
	if (spec >= session->spec_count)
		return EVCC_BAD_ARGUMENT;
	/* Each spec has at least one part, so its first is no earlier than this. */
	for (size_t i = spec; i < session->part_count && session->parts[i].opened.spec <= spec;
	     i++) {
		if (session->parts[i].opened.spec == spec &&
		    add_part_to_count(session, &session->parts[i], count))
			return EVCC_SYSTEM;
	}
	if (count->enabled < count->running)
		count->enabled = count->running;
	scale_count(count);
	return 0;
}

const struct evcc_opened *evcc_counters_event(const struct evcc_counters *counters, size_t index)
{
	return counters ? evcc_session_event(&counters->session, index) : NULL;
}

void evcc_counters_close(struct evcc_counters *counters)
{
	if (counters)
		evcc_session_close(&counters->session);
	free(counters);
}
