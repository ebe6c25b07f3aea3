/* Counting. */
#include "linux/open/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The kernel's answer to a read of a counter. */
struct reading {
	uint64_t value, enabled, running;
};

/* What is kept for each part. */
struct baseline {
	struct reading zero;   /* what is not to be counted, such as all before the last reset */
	struct reading frozen; /* at the last stop */
};

struct evcc_counters {
	struct evcc_session session;
	struct baseline *baselines;
	bool is_frozen; /* commands were stopped, which the kernel cannot do */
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
	if (!status) {
		(*counters)->baselines =
			calloc((*counters)->session.plan.part_count, sizeof(struct baseline));
		status = (*counters)->baselines ? 0 : evcc_fail_to(error, "allocate memory");
	}
	if (status) {
		evcc_counters_close(*counters);
		*counters = NULL;
	}
	return status;
}

static void add_reading(struct reading *sum, const struct reading *more, int sign)
{
	sum->value += (uint64_t)sign * more->value;
	sum->enabled += (uint64_t)sign * more->enabled;
	sum->running += (uint64_t)sign * more->running;
}

/* The sum over a part's channels, since the open. */
static int ask_kernel(const struct evcc_session *session, size_t part, struct reading *sum)
{
	const struct evcc_channels *own = &session->of_part[part];

	memset(sum, 0, sizeof(*sum));
	for (size_t i = own->first; i < own->first + own->count; i++) {
		struct reading one = {0, 0, 0};
		const ssize_t length = session->channels[i].fd < 0
					       ? 1
					       : read(session->channels[i].fd, &one, sizeof(one));

		/* A pinned event that found no counter reads as an empty file. */
		if (!length)
			errno = EBUSY;
		if (length <= 0)
			return EVCC_SYSTEM;
		add_reading(sum, &one, 1);
	}
	return 0;
}

static int read_part(const struct evcc_counters *counters, size_t part, struct reading *sum)
{
	*sum = counters->baselines[part].frozen;
	return counters->is_frozen ? 0 : ask_kernel(&counters->session, part, sum);
}

/* Commands go on counting, so what they count between a stop and a start is left out. */
static int switch_commands(struct evcc_counters *counters, bool on)
{
	for (size_t i = 0; counters->is_frozen == on && i < counters->session.plan.part_count;
	     i++) {
		struct baseline *baseline = &counters->baselines[i];
		struct reading now;

		if (ask_kernel(&counters->session, i, &now))
			return EVCC_SYSTEM;
		if (on) {
			add_reading(&baseline->zero, &now, 1);
			add_reading(&baseline->zero, &baseline->frozen, -1);
		}
		baseline->frozen = now;
	}
	counters->is_frozen = !on;
	return 0;
}

static int switch_counters(struct evcc_counters *counters, bool on)
{
	if (!counters)
		return EVCC_BAD_ARGUMENT;
	if (evcc_awaits_commands(&counters->session))
		return switch_commands(counters, on);
	return evcc_session_switch(&counters->session, on);
}

int evcc_counters_start(struct evcc_counters *counters)
{
	return switch_counters(counters, true);
}

int evcc_counters_stop(struct evcc_counters *counters)
{
	return switch_counters(counters, false);
}

/* The kernel's own reset leaves the times, and the counts of children that have ended. */
int evcc_counters_reset(struct evcc_counters *counters)
{
	int status = counters ? 0 : EVCC_BAD_ARGUMENT;

	for (size_t i = 0; !status && i < counters->session.plan.part_count; i++)
		status = read_part(counters, i, &counters->baselines[i].zero);
	return status;
}

static int read_since_reset(const struct evcc_counters *counters, const struct evcc_part *part,
			    struct reading *reading)
{
	const size_t index = (size_t)(part - counters->session.plan.parts);
	const int status = read_part(counters, index, reading);

	add_reading(reading, &counters->baselines[index].zero, -1);
	return status;
}

static int add_part_to_count(const struct evcc_counters *counters, const struct evcc_part *part,
			     struct evcc_count *count)
{
	const struct evcc_part *reference =
		part->opened.partial ? evcc_reference_on(&counters->session.plan, part->opened.pmu)
				     : NULL;
	struct reading on_kind;
	struct reading reading;

	/* The reference is read first, so that a running event is not taken to have waited. */
	if ((reference && read_since_reset(counters, reference, &on_kind)) ||
	    read_since_reset(counters, part, &reading))
		return EVCC_SYSTEM;
	count->raw += reading.value;
	count->running += reading.running;
	if (reference)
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
	if (count->enabled < count->running)
		count->enabled = count->running;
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
	const struct evcc_plan *plan;

	if (!counters || !count)
		return EVCC_BAD_ARGUMENT;
	plan = &counters->session.plan;
	memset(count, 0, sizeof(*count));
	if (spec >= plan->spec_count)
		return EVCC_BAD_ARGUMENT;
	/* Each spec has at least one part, so its first is no earlier than this. */
	for (size_t i = spec; i < plan->part_count && plan->parts[i].opened.spec <= spec; i++) {
		if (plan->parts[i].opened.spec == spec &&
		    add_part_to_count(counters, &plan->parts[i], count))
			return EVCC_SYSTEM;
	}
	scale_count(count);
	return 0;
}

const struct evcc_opened *evcc_counters_event(const struct evcc_counters *counters, size_t index)
{
	return counters ? evcc_plan_event(&counters->session.plan, index) : NULL;
}

void evcc_counters_close(struct evcc_counters *counters)
{
	if (!counters)
		return;
	evcc_session_close(&counters->session);
	free(counters->baselines);
	free(counters);
}
