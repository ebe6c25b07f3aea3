/* The groups that are not the planner's choice: those in braces, and those that slots must lead. */
#include "linux/plan/steps.h"

#include <string.h>

/* The kernel takes these only from a group's leader. */
#define LEADER_OPTIONS (EVCC_OPTION_PINNED | EVCC_OPTION_EXCLUSIVE | EVCC_OPTION_GROUP_READ)
#define FILTER_OPTIONS \
	(EVCC_OPTION_HYPERVISOR | EVCC_OPTION_GUEST | EVCC_OPTION_HOST | EVCC_OPTION_NOT_IDLE)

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

static bool is_raw_on_core(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return !part->is_outside_cores && !strcmp(plan->core.id.name, "GenuineIntel") &&
	       (part->encoding.type == PERF_TYPE_RAW || part->encoding.type == EVCC_NO_TYPE);
}

static bool is_slots(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return is_raw_on_core(plan, part) && part->encoding.config == EVCC_SLOTS_CONFIG;
}

/* The kernel accepts these only in a group that slots leads (intel_pmu_hw_config). */
static bool is_topdown(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return is_raw_on_core(plan, part) &&
	       (part->encoding.config & ~UINT64_C(0x700)) == EVCC_TOPDOWN_CONFIG;
}

bool evcc_belongs_to_slots(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return is_slots(plan, part) || is_topdown(plan, part);
}

/* They are shares of what slots counts, so they have its modes, whatever their own attrs say. */
static bool have_same_modes(const struct evcc_part *a, const struct evcc_part *b)
{
	return a->encoding.exclude_kernel == b->encoding.exclude_kernel &&
	       a->encoding.exclude_user == b->encoding.exclude_user &&
	       !((a->encoding.options ^ b->encoding.options) & FILTER_OPTIONS);
}

static void join(struct evcc_plan *plan, size_t member, size_t leader)
{
	struct evcc_part *part = &plan->parts[member];

	part->opened.leader = leader;
	part->is_placed = plan->parts[leader].is_placed = true;
	part->must_join = !(part->encoding.options & EVCC_OPTION_WEAK) || is_topdown(plan, part);
	plan->parts[leader].encoding.options |= part->encoding.options & LEADER_OPTIONS;
}

/* Add slots beside a top-down event. Its index is then the last. */
static int add_slots(struct evcc_plan *plan, size_t member)
{
	const struct evcc_part like = plan->parts[member];
	struct evcc_part *slots = evcc_add_part(plan, plan->spec_count, &like.encoding);

	if (!slots)
		return EVCC_SYSTEM;
	slots->encoding.config = EVCC_SLOTS_CONFIG;
	slots->encoding.name = slots->stem = "slots";
	slots->opened.pmu = like.opened.pmu;
	return 0;
}

/* Of the parts from `first` to `end` that share the first's home, the one to lead them. */
static int choose_leader(struct evcc_plan *plan, size_t first, size_t end, size_t *leader)
{
	size_t topdown = end;
	size_t slots = end;

	for (size_t i = end; i-- > first;) {
		if (strcmp(home_of(&plan->parts[i]), home_of(&plan->parts[first])) != 0)
			continue;
		topdown = is_topdown(plan, &plan->parts[i]) ? i : topdown;
		slots = is_slots(plan, &plan->parts[i]) ? i : slots;
	}
	*leader = topdown == end ? first : slots < end ? slots : plan->part_count;
	return topdown < end && slots == end ? add_slots(plan, topdown) : 0;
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
		for (size_t j = i; j < end; j++) {
			const struct evcc_part *part = &plan->parts[j];

			if (evcc_part_is_tool(part) ||
			    strcmp(home_of(part), home_of(&plan->parts[i])) != 0)
				continue;
			if (is_topdown(plan, part) && !have_same_modes(part, &plan->parts[leader]))
				return evcc_refuse_event(
					plan, part->opened.spec, EVCC_CONFLICT,
					"put the modifier after the closing brace",
					"it is a share of slots, so it needs the modes of slots");
			join(plan, j, leader);
		}
	}
	return 0;
}

/* Whether a part outside braces is a slots that could take this member: each share fits once. */
static bool could_lead(const struct evcc_plan *plan, size_t leader, const struct evcc_part *member)
{
	const struct evcc_part *slots = &plan->parts[leader];

	if (!is_slots(plan, slots) || group_of(plan, slots) != EVCC_NO_GROUP ||
	    !have_same_modes(slots, member) || strcmp(home_of(slots), home_of(member)) != 0)
		return false;
	for (const struct evcc_part *part = plan->parts; part < plan->parts + plan->part_count;
	     part++) {
		if (part->opened.leader == leader &&
		    (part->encoding.config == member->encoding.config ||
		     group_of(plan, part) != EVCC_NO_GROUP))
			return false;
	}
	return true;
}

/* The search for slots starts at *from, and moves it past a leader that has no room. */
static int place_topdown(struct evcc_plan *plan, size_t member, size_t *from)
{
	size_t leader = *from;
	int status = 0;

	while (leader < plan->part_count && !could_lead(plan, leader, &plan->parts[member]))
		leader++;
	if (leader == plan->part_count) {
		status = add_slots(plan, member);
		*from = plan->part_count > 64 ? leader : 0;
	}
	if (!status)
		join(plan, member, leader);
	return status;
}

/* Without the driver's support, the codes of top-down events open and count nothing. */
static int check_topdown(const struct evcc_plan *plan, const struct evcc_part *part)
{
	const char *pmu =
		part->opened.pmu[0] ? part->opened.pmu : evcc_pmu_of_kind(plan, plan->kinds);
	char text[64];

	if (plan->sampling && group_of(plan, part) == EVCC_NO_GROUP)
		return evcc_refuse_event(plan, part->opened.spec, EVCC_BAD_SPEC,
					 "count it, or read it with another's samples: "
					 "{slots,cycles,topdown-retiring}:S",
					 "a top-down event cannot be sampled");
	if (evcc_pmu_text(&plan->options, pmu, "events/topdown-retiring", text, sizeof(text)) &&
	    evcc_pmu_text(&plan->options, pmu, "events/slots", text, sizeof(text)))
		return 0;
	evcc_fail(plan->error, EVCC_CAUSE_UNSUPPORTED, 0, "a virtual machine often hides them",
		  "cannot open %.200s: the kernel's %s PMU has no top-down events",
		  evcc_spec_text(plan, part), pmu);
	return EVCC_UNAVAILABLE;
}

int evcc_place_in_groups(struct evcc_plan *plan)
{
	const size_t count = plan->part_count;
	size_t from = 0;
	int status = 0;

	for (size_t i = 0; !status && i < count; i++) {
		if (is_topdown(plan, &plan->parts[i]))
			status = check_topdown(plan, &plan->parts[i]);
	}
	for (size_t i = 0, end; !status && i < count; i = end) {
		struct evcc_part *part = &plan->parts[i];

		end = end_of_group(plan, i);
		if (group_of(plan, part) != EVCC_NO_GROUP)
			status = place_braces(plan, i, end);
		else if (is_topdown(plan, part))
			status = place_topdown(plan, i, &from);
		else
			part->is_placed |=
				(part->encoding.options & (LEADER_OPTIONS | EVCC_OPTION_INHERIT |
							   EVCC_OPTION_NO_INHERIT)) != 0;
	}
	return status;
}
