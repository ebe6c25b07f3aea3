/* Opening, switching and closing counters. */
#include "linux/read/counters.h"

#include <stdlib.h>

/* The kernel cannot switch the events that commands inherit, and knows nothing of a tool's. */
static bool needs_freezing(const struct evcc_counters *counters, const struct evcc_part *part)
{
	return evcc_part_is_tool(part) ||
	       (evcc_awaits_commands(&counters->session) && !part->watches_cpus);
}

static void prepare_freezing(struct evcc_counters *counters)
{
	for (size_t i = 0; i < counters->whole.count; i++) {
		const struct evcc_addend *addend = &counters->whole.items[i];

		counters->can_freeze |= needs_freezing(counters, addend->part);
		addend->group->has_value = !addend->part->opened.refusal;
		addend->group->is_frozen = evcc_part_is_tool(addend->part);
		if (addend->group->is_frozen)
			evcc_timer_start(&counters->timer, &counters->session);
	}
}

static int prepare_reading(struct evcc_counters *counters, struct evcc_error *error)
{
	int status;

	counters->session.plan.error = error;
	status = evcc_make_groups(counters);
	if (!status)
		status = evcc_find_lone_addends(counters);
	if (!status)
		status = evcc_make_places(counters);
	if (!status) {
		prepare_freezing(counters);
		evcc_map_counters(counters);
	}
	counters->session.plan.error = NULL;
	return status;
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
	(*counters)->session.adjust = evcc_ask_for_user_reads;
	status = evcc_session_open(&(*counters)->session, db, specs, count, options, error);
	if (!status)
		status = prepare_reading(*counters, error);
	if (status) {
		evcc_counters_close(*counters);
		*counters = NULL;
	}
	return status;
}

/* What a group counts while it is frozen is added to its zero, and so left out. */
static int freeze_or_thaw(const struct evcc_counters *counters, struct evcc_open_group *group,
			  bool on)
{
	int status;

	if (group->is_frozen != on)
		return 0;
	for (size_t i = 0; on && i < group->word_count; i++)
		group->zero[i] -= group->now[i];
	status = evcc_ask_kernel(counters, group);
	for (size_t i = 0; on && i < group->word_count; i++)
		group->zero[i] += group->now[i];
	group->is_frozen = !on;
	group->has_gap |= !group->has_value;
	return status;
}

static int freeze_or_thaw_all(const struct evcc_counters *counters, bool on)
{
	int status = 0;

	for (size_t i = 0; !status && i < counters->whole.count; i++) {
		const struct evcc_addend *addend = &counters->whole.items[i];

		if (needs_freezing(counters, addend->part))
			status = freeze_or_thaw(counters, addend->group, on);
	}
	return status;
}

/*
 * A pinned event that cannot have a counter stops, and so do its times. To enable it again hides
 * that (_perf_event_enable in kernel/events/core.c), so this is the last chance to find out.
 */
static void note_lost_counters(const struct evcc_counters *counters)
{
	for (size_t i = 0; i < counters->group_count; i++) {
		struct evcc_open_group *group = &counters->groups[i];

		if (group->is_pinned && !group->is_frozen)
			group->has_gap |= evcc_ask_kernel(counters, group) || !group->has_value;
	}
}

static int switch_counters(struct evcc_counters *counters, bool on)
{
	int status;

	if (!counters)
		return EVCC_BAD_ARGUMENT;
	counters->is_held = false;
	if (on && counters->has_pinned)
		note_lost_counters(counters);
	if (!counters->can_freeze)
		return evcc_session_switch(&counters->session, on, false);
	status = evcc_session_switch(&counters->session, on,
				     evcc_awaits_commands(&counters->session));
	return status ? status : freeze_or_thaw_all(counters, on);
}

int evcc_counters_start(struct evcc_counters *counters)
{
	return switch_counters(counters, true);
}

int evcc_counters_stop(struct evcc_counters *counters)
{
	return switch_counters(counters, false);
}

/* A reset may follow, so this takes the kernel's own times, not those that user reads work out. */
int evcc_counters_hold(struct evcc_counters *counters)
{
	int status = 0;

	if (!counters)
		return EVCC_BAD_ARGUMENT;
	for (size_t i = counters->group_count; !status && i--;) {
		if (!counters->groups[i].is_frozen)
			status = evcc_ask_kernel(counters, &counters->groups[i]);
	}
	counters->is_held = !status;
	return status;
}

/* The kernel's own reset leaves the times, and the counts of children that have ended. */
int evcc_counters_reset(struct evcc_counters *counters)
{
	const int status = counters && counters->is_held ? 0 : evcc_counters_hold(counters);

	if (status)
		return status;
	for (size_t i = 0; i < counters->group_count; i++) {
		struct evcc_open_group *group = &counters->groups[i];

		memcpy(group->zero, group->now, group->word_count * sizeof(*group->now));
		group->has_gap = !group->has_value;
	}
	counters->is_held = false;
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
	evcc_unmap_counters(counters);
	evcc_close_groups(counters);
	evcc_session_close(&counters->session);
	free(counters);
}
