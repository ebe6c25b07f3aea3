/* Counting. */
#include "linux/open/session.h"
#include "linux/read/times.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The kernel's answer to a read of a counter. */
struct reading {
	uint64_t value, enabled, running;
};

/* What is kept for each channel. */
struct baseline {
	struct reading zero;   /* what is not to be counted, such as all before the last reset */
	struct reading frozen; /* at the last stop */
	bool is_frozen; /* it is stopped, but goes on counting, since it cannot be switched */
	bool is_lost;   /* it had no value at a stop or a reset, so has none since */
};

struct evcc_counters {
	struct evcc_session session;
	struct evcc_timer timer;
	struct baseline *baselines;
};

/* A status: there is no value, though nothing has failed. */
#define NO_VALUE 1

static const struct evcc_part *part_of(const struct evcc_counters *counters, size_t channel)
{
	return &counters->session.plan.parts[counters->session.channels[channel].part];
}

static int make_baselines(struct evcc_counters *counters, struct evcc_error *error)
{
	const size_t count = counters->session.channel_count;

	counters->baselines = calloc(count + 1, sizeof(*counters->baselines));
	if (!counters->baselines)
		return evcc_fail_to(error, "allocate memory");
	for (size_t i = 0; i < count; i++) {
		counters->baselines[i].is_frozen = evcc_part_is_tool(part_of(counters, i));
		if (counters->baselines[i].is_frozen)
			evcc_timer_start(&counters->timer, &counters->session.plan);
	}
	return 0;
}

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
	if (!status)
		status = make_baselines(*counters, error);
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

/* A channel's total since the open. Returns 0, NO_VALUE or EVCC_SYSTEM. */
static int ask_source(const struct evcc_counters *counters, size_t channel, struct reading *reading)
{
	const struct evcc_part *part = part_of(counters, channel);
	const struct evcc_channel *own = &counters->session.channels[channel];
	ssize_t length = 1;

	memset(reading, 0, sizeof(*reading));
	if (evcc_part_is_tool(part)) {
		evcc_timer_read(&counters->timer, EVCC_DURATION_TIME, &reading->enabled);
		reading->value = reading->running = reading->enabled;
		return part->encoding.config == EVCC_DURATION_TIME ||
				       evcc_timer_read(&counters->timer,
						       (enum evcc_tool_event)part->encoding.config,
						       &reading->value)
			       ? 0
			       : NO_VALUE;
	}
	/* A pinned event that has lost its counter reads as empty, and its members just stop. */
	if (own->leader_fd >= 0 && counters->session.plan.parts[part->opened.leader].attr.pinned)
		length = read(own->leader_fd, reading, sizeof(*reading));
	if (own->fd >= 0 && length > 0)
		length = read(own->fd, reading, sizeof(*reading));
	if (!length && part->role != EVCC_REFERENCE)
		return NO_VALUE;
	if (!length)
		errno = EBUSY;
	return length > 0 ? 0 : EVCC_SYSTEM;
}

static int read_channel(const struct evcc_counters *counters, size_t channel,
			struct reading *reading)
{
	const struct baseline *baseline = &counters->baselines[channel];

	*reading = baseline->frozen;
	if (baseline->is_lost)
		return NO_VALUE;
	return baseline->is_frozen ? 0 : ask_source(counters, channel, reading);
}

/* What a channel counts between a stop and a start is left out. */
static int freeze_or_thaw(struct evcc_counters *counters, size_t channel, bool on)
{
	struct baseline *baseline = &counters->baselines[channel];
	struct reading now;
	int status;

	if (baseline->is_frozen != on)
		return 0;
	status = ask_source(counters, channel, &now);
	if (status == EVCC_SYSTEM)
		return status;
	if (on) {
		add_reading(&baseline->zero, &now, 1);
		add_reading(&baseline->zero, &baseline->frozen, -1);
	}
	baseline->frozen = now;
	baseline->is_frozen = !on;
	baseline->is_lost |= status == NO_VALUE;
	return 0;
}

/* The kernel cannot switch the events that commands inherit, and knows nothing of a tool's. */
static int switch_counters(struct evcc_counters *counters, bool on)
{
	bool awaits;
	int status;

	if (!counters)
		return EVCC_BAD_ARGUMENT;
	awaits = evcc_awaits_commands(&counters->session);
	status = evcc_session_switch(&counters->session, on, awaits);
	for (size_t i = 0; !status && i < counters->session.channel_count; i++) {
		const struct evcc_part *part = part_of(counters, i);

		if (evcc_part_is_tool(part) || (awaits && !part->watches_cpus))
			status = freeze_or_thaw(counters, i, on);
	}
	return status;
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
	if (!counters)
		return EVCC_BAD_ARGUMENT;
	for (size_t i = 0; i < counters->session.channel_count; i++) {
		const int status = read_channel(counters, i, &counters->baselines[i].zero);

		if (status == EVCC_SYSTEM)
			return status;
		counters->baselines[i].is_lost |= status == NO_VALUE;
	}
	return 0;
}

static int read_since_reset(const struct evcc_counters *counters, size_t channel,
			    struct reading *reading)
{
	struct reading zero = counters->baselines[channel].zero;
	const int status = read_channel(counters, channel, reading);

	zero.value = part_of(counters, channel)->is_level ? 0 : zero.value;
	add_reading(reading, &zero, -1);
	return status;
}

/* What a count would have been, had it run for all the time that it was enabled. */
static uint64_t estimate(uint64_t value, uint64_t enabled, uint64_t running)
{
	const double scaled = running ? (double)value * (double)enabled / (double)running + 0.5 : 0;

	if (running >= enabled || !running)
		return value;
	return scaled < (double)UINT64_MAX ? (uint64_t)scaled : UINT64_MAX;
}

/* The sum over a part's channels, and beside it the sum of their estimates. */
struct sums {
	struct reading plain;
	uint64_t estimates;
	uint64_t estimated_time; /* for which those that ran at all were enabled */
};

static int add_channels(const struct evcc_counters *counters, const struct evcc_part *part,
			struct sums *sums)
{
	const struct evcc_channels *own =
		&counters->session.of_part[part - counters->session.plan.parts];

	for (size_t i = own->first; i < own->first + own->count; i++) {
		struct reading one;
		const int status = read_since_reset(counters, i, &one);
		uint64_t more;

		if (status)
			return status;
		more = part->is_level ? one.value : estimate(one.value, one.enabled, one.running);
		add_reading(&sums->plain, &one, 1);
		sums->estimates +=
			more < UINT64_MAX - sums->estimates ? more : UINT64_MAX - sums->estimates;
		sums->estimated_time += one.running ? one.enabled : 0;
	}
	return 0;
}

/* Each CPU and box shares its own counters, so each is scaled by its own time. */
static int count_on_cpus(const struct evcc_counters *counters, const struct evcc_part *part,
			 const struct evcc_part *end, struct evcc_count *count)
{
	struct sums sums = {{0, 0, 0}, 0, 0};
	int status = 0;

	for (; !status && part < end; part++)
		status = add_channels(counters, part, &sums);
	count->raw = sums.plain.value;
	count->enabled = sums.plain.enabled;
	count->running = sums.plain.running;
	/* One that never ran is taken to be like the others, not to have seen nothing. */
	count->value = estimate(sums.estimates, count->enabled, sums.estimated_time);
	return status;
}

/* A task is on one kind of core at a time, so its parts are scaled together. */
static int count_on_tasks(const struct evcc_counters *counters, const struct evcc_part *first,
			  const struct evcc_part *end, struct evcc_count *count)
{
	for (const struct evcc_part *part = first; part < end; part++) {
		const struct evcc_part *reference =
			part->opened.partial
				? evcc_reference_on(&counters->session.plan, part->opened.pmu)
				: NULL;
		struct sums on_kind = {{0, 0, 0}, 0, 0};
		struct sums own = on_kind;
		/* The reference is read first, so that a running event is not taken to have waited.
		 */
		int status = reference ? add_channels(counters, reference, &on_kind) : 0;

		if (!status)
			status = add_channels(counters, part, &own);
		if (status)
			return status;
		count->raw += own.plain.value;
		count->running += own.plain.running;
		if (reference)
			count->enabled += on_kind.plain.running;
		/* Every kind of core is enabled all along. */
		else if (part == first || own.plain.enabled < count->enabled)
			count->enabled = own.plain.enabled;
	}
	/* Boxes that can follow a task all run at once. */
	if (first->is_outside_cores)
		count->enabled *= (uint64_t)(end - first);
	count->value =
		first->is_level ? count->raw : estimate(count->raw, count->enabled, count->running);
	return 0;
}

int evcc_counters_read(const struct evcc_counters *counters, size_t spec, struct evcc_count *count)
{
	const struct evcc_plan *plan;
	const struct evcc_part *first;
	const struct evcc_part *end;
	int status;

	if (!counters || !count)
		return EVCC_BAD_ARGUMENT;
	plan = &counters->session.plan;
	memset(count, 0, sizeof(*count));
	if (spec >= plan->spec_count)
		return EVCC_BAD_ARGUMENT;
	first = &plan->parts[plan->wanted[spec].first_part];
	for (end = first; end < plan->parts + plan->part_count && end->opened.spec == spec;)
		end++;
	status =
		(first->watches_cpus ? count_on_cpus : count_on_tasks)(counters, first, end, count);
	if (status == EVCC_SYSTEM)
		return status;
	if (status == NO_VALUE)
		*count = (struct evcc_count){.enabled = 1};
	if (count->enabled < count->running)
		count->enabled = count->running;
	count->event = &first->opened;
	count->never_ran = !count->running;
	count->scaled = count->running && count->running < count->enabled;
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
