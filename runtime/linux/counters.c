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
	return evcc_session_switch(&counters->session, true);
}

int evcc_counters_stop(struct evcc_counters *counters)
{
	return evcc_session_switch(&counters->session, false);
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
	struct evcc_session *session = &counters->session;
	int status = 0;

	for (size_t i = 0; !status && i < session->part_count; i++)
		status = read_part(session, &session->parts[i], &session->parts[i].zero);
	return status;
}

/*
 * The kernel does not tell time without a counter from time on another kind of core. So an event
 * that some kinds lack is never scaled: that would invent counts for the others.
 */
static void scale_count(struct evcc_count *count)
{
	count->value = count->raw;
	count->never_ran = !count->running;
	count->scaled = count->running && count->running < count->enabled && !count->event->partial;
	if (count->scaled) {
		const double estimate =
			(double)count->raw * (double)count->enabled / (double)count->running + 0.5;

		count->value = estimate < (double)UINT64_MAX ? (uint64_t)estimate : UINT64_MAX;
	}
}

int evcc_counters_read(const struct evcc_counters *counters, size_t spec, struct evcc_count *count)
{
	const struct evcc_session *session = &counters->session;

	memset(count, 0, sizeof(*count));
	/* Each spec has at least one part, so its first is no earlier than this. */
	for (size_t i = spec; i < session->part_count && session->parts[i].opened.spec <= spec;
	     i++) {
		const struct evcc_part *part = &session->parts[i];
		struct evcc_reading reading;

		if (part->opened.spec < spec)
			continue;
		if (read_part(session, part, &reading))
			return EVCC_SYSTEM;
		/* Every kind of core is enabled all along, but the target runs on one at a time. */
		count->raw += reading.value - part->zero.value;
		count->running += reading.running - part->zero.running;
		if (!count->event || reading.enabled - part->zero.enabled < count->enabled)
			count->enabled = reading.enabled - part->zero.enabled;
		if (!count->event)
			count->event = &part->opened;
	}
	if (!count->event)
		return EVCC_BAD_ARGUMENT;
	if (count->enabled < count->running)
		count->enabled = count->running;
	scale_count(count);
	return 0;
}

const struct evcc_opened *evcc_counters_event(const struct evcc_counters *counters, size_t index)
{
	return evcc_session_event(&counters->session, index);
}

void evcc_counters_close(struct evcc_counters *counters)
{
	if (counters)
		evcc_session_close(&counters->session);
	free(counters);
}
