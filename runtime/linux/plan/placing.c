/* The groups that are not the planner's choice: those in braces, and those that slots must lead. */
#include "linux/plan/steps.h"
#include "linux/plan/topdown.h"

#include <string.h>

/* The kernel takes these only from a group's leader. */
#define LEADER_OPTIONS (EVCC_OPTION_PINNED | EVCC_OPTION_EXCLUSIVE | EVCC_OPTION_GROUP_READ)

/* How far back a top-down event looks for a slots with room, so that the search stays linear. */
#define SLOTS_WINDOW 64

/* A group lives on one box or one kind of core. Whatever can go anywhere has no such home. */
static const char *home_of(const struct evcc_part *part)
{
	return part->is_outside_cores && !part->cpumask ? "" : part->opened.pmu;
}

static size_t group_of(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return part->opened.spec < plan->spec_count ? plan->wanted[part->opened.spec].group
						    : EVCC_NO_GROUP;
}

/* The parts of one pair of braces are next to each other, from `first` on. */
static size_t end_of_group(const struct evcc_plan *plan, size_t first)
{
	const size_t group = group_of(plan, &plan->parts[first]);
	size_t end = first + 1;

	while (group != EVCC_NO_GROUP && end < plan->part_count &&
	       group_of(plan, &plan->parts[end]) == group)
		end++;
	return end;
}

static void join(struct evcc_plan *plan, size_t member, size_t leader)
{
	struct evcc_part *part = &plan->parts[member];

	part->opened.leader = leader;
	part->is_placed = plan->parts[leader].is_placed = true;
	part->must_join =
		!(part->encoding.options & EVCC_OPTION_WEAK) || evcc_is_topdown(plan, part);
	plan->parts[leader].encoding.options |= part->encoding.options & LEADER_OPTIONS;
	if (evcc_is_topdown(plan, part))
		plan->parts[leader].shares |= (uint8_t)(1U << evcc_share_of(part));
}

/* Of the parts from `first` to `end` that share the first's home, the one to lead them. */
static int choose_leader(struct evcc_plan *plan, size_t first, size_t end, size_t *leader)
{
	size_t topdown = end;
	size_t slots = end;

	for (size_t i = end; i-- > first;) {
		if (strcmp(home_of(&plan->parts[i]), home_of(&plan->parts[first])) != 0)
			continue;
		topdown = evcc_is_topdown(plan, &plan->parts[i]) ? i : topdown;
		slots = evcc_is_slots(plan, &plan->parts[i]) ? i : slots;
	}
	*leader = topdown == end ? first : slots;
	if (*leader < end)
		return 0;
	*leader = plan->part_count;
	return evcc_add_slots(plan, topdown);
}

/* Braces give one group for each home. Events of different homes cannot share one. */
static int place_braces(struct evcc_plan *plan, size_t first, size_t end)
{
	for (size_t i = first; i < end; i++) {
		size_t leader;
		int status;

		if (plan->parts[i].is_placed || evcc_part_is_tool(&plan->parts[i]))
			continue;
		status = choose_leader(plan, i, end, &leader);
		if (status)
			return status;
		plan->parts[leader].is_in_braces = true;
		for (size_t j = i; j < end; j++) {
			const struct evcc_part *part = &plan->parts[j];

			if (evcc_part_is_tool(part) ||
			    strcmp(home_of(part), home_of(&plan->parts[i])) != 0)
				continue;
			if (evcc_is_topdown(plan, part) &&
			    !evcc_have_same_modes(part, &plan->parts[leader]))
				return evcc_refuse_event(
					plan, part->opened.spec, EVCC_CONFLICT,
					"put the modifier after the closing brace",
					"it is a share of slots, so it needs the modes of slots");
			join(plan, j, leader);
		}
	}
	return 0;
}

/* Whether a part is a slots outside braces that could take this member: each share fits once. */
static bool could_lead(const struct evcc_plan *plan, const struct evcc_part *slots,
		       const struct evcc_part *member)
{
	return evcc_is_slots(plan, slots) && !slots->is_in_braces &&
	       !(slots->shares >> evcc_share_of(member) & 1) &&
	       evcc_have_same_modes(slots, member) && !strcmp(home_of(slots), home_of(member));
}

/* The search for slots starts at *from, which is then moved to within SLOTS_WINDOW of the find. */
static int place_topdown(struct evcc_plan *plan, size_t member, size_t *from)
{
	size_t leader = *from;

	while (leader < plan->part_count &&
	       !could_lead(plan, &plan->parts[leader], &plan->parts[member]))
		leader++;
	if (leader == plan->part_count && evcc_add_slots(plan, member))
		return EVCC_SYSTEM;
	if (leader > *from + SLOTS_WINDOW)
		*from = leader - SLOTS_WINDOW;
	join(plan, member, leader);
	return 0;
}

/* With :S, the first event that can sample does so for its group. Top-down events cannot. */
static int choose_samplers(struct evcc_plan *plan)
{
	for (struct evcc_part *part = plan->parts; part < plan->parts + plan->part_count; part++) {
		struct evcc_part *leader = &plan->parts[part->opened.leader];
		const bool can_sample =
			!evcc_is_topdown(plan, part) && !(leader->shares && part == leader);

		if (!(leader->encoding.options & EVCC_OPTION_GROUP_READ))
			continue;
		part->is_only_read = !can_sample || leader->has_sampler;
		leader->has_sampler |= can_sample;
	}
	for (const struct evcc_part *part = plan->parts; part < plan->parts + plan->part_count;
	     part++) {
		if (evcc_is_topdown(plan, part) && !plan->parts[part->opened.leader].has_sampler)
			return evcc_refuse_event(plan, part->opened.spec, EVCC_BAD_SPEC,
						 "count it, or read it with another event's "
						 "samples: {slots,cycles,topdown-retiring}:S",
						 "a top-down event cannot be sampled");
	}
	return 0;
}

int evcc_place_in_groups(struct evcc_plan *plan)
{
	const size_t count = plan->part_count;
	size_t from[EVCC_SHARES] = {0};
	int status = 0;

	for (size_t i = 0; !status && i < count; i++) {
		plan->parts[i].is_in_braces = group_of(plan, &plan->parts[i]) != EVCC_NO_GROUP;
		if (evcc_is_topdown(plan, &plan->parts[i]))
			status = evcc_check_topdown(plan, &plan->parts[i]);
	}
	for (size_t i = 0, end; !status && i < count; i = end) {
		struct evcc_part *part = &plan->parts[i];

		end = end_of_group(plan, i);
		if (group_of(plan, part) != EVCC_NO_GROUP)
			status = place_braces(plan, i, end);
		else if (evcc_is_topdown(plan, part))
			status = place_topdown(plan, i, &from[evcc_share_of(part)]);
		else
			part->is_placed |=
				(part->encoding.options & (LEADER_OPTIONS | EVCC_OPTION_INHERIT |
							   EVCC_OPTION_NO_INHERIT)) != 0;
	}
	return status || !plan->sampling ? status : choose_samplers(plan);
}
