/* Which CPUs each part is opened on. To count a task takes none; to sample one, all. */
#include "linux/plan/steps.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static int read_online(struct evcc_plan *plan)
{
	char online[EVCC_FILE_SIZE];

	if (plan->online)
		return 0;
	if (!evcc_file_text(&plan->options, EVCC_ONLINE_FILE, online, sizeof(online)))
		return evcc_fail_to(plan->error, "read " EVCC_ONLINE_FILE);
	if (!evcc_is_cpu_list(online))
		return evcc_fail(plan->error, EVCC_CAUSE_OTHER, EINVAL, "",
				 EVCC_ONLINE_FILE " is malformed: '%.100s'", online);
	plan->chosen = plan->online = evcc_keep_text(plan, online, strlen(online));
	return plan->online ? 0 : EVCC_SYSTEM;
}

int evcc_choose_target(struct evcc_plan *plan)
{
	const char *list = plan->options.cpus;
	int status = evcc_targets_cpus(plan) ? read_online(plan) : 0;
	int64_t offline;

	if (!status && plan->options.cgroup)
		status = evcc_find_cgroup(plan);
	if (status || !list)
		return status;
	if (!list[0] || !evcc_is_cpu_list(list))
		return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0,
				 "write numbers and ranges, as in 0-3,8",
				 "'%.100s' is no list of CPUs", list);
	plan->chosen = evcc_keep_text(plan, list, strlen(list));
	offline = evcc_first_cpu_where(list, plan->online, false);
	if (offline >= 0)
		return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "CPU %" PRId64 " is not online; these are: %.200s", offline,
				 plan->online);
	return plan->chosen ? 0 : EVCC_SYSTEM;
}

/* The CPUs that share something with one, from a core up to a package. */
static const char neighbourhoods[][32] = {"topology/core_cpus_list", "topology/cluster_cpus_list",
					  "cache/index3/shared_cpu_list", "topology/die_cpus_list",
					  "topology/package_cpus_list"};

#define DIE_NEIGHBOURS 3

static bool read_neighbours(const struct evcc_plan *plan, uint64_t cpu, size_t level,
			    char list[EVCC_FILE_SIZE])
{
	return evcc_cpu_text(&plan->options, cpu, neighbourhoods[level], list, EVCC_FILE_SIZE);
}

static size_t count_common(const char *list, const char *other)
{
	size_t count = 0;

	for (struct evcc_cpu_walk walk = {.rest = list}; evcc_next_cpu(&walk);)
		count += evcc_list_has(other, walk.cpu);
	return count;
}

/* A CPU in a cpumask stands for the widest neighbourhood in which it is the only one. */
static bool stands_for_chosen(const struct evcc_plan *plan, const char *cpumask, uint64_t cpu)
{
	char list[EVCC_FILE_SIZE];
	bool stands = evcc_list_has(plan->chosen, cpu);

	for (size_t level = 0; !stands && level < EVCC_COUNT_OF(neighbourhoods); level++)
		stands = read_neighbours(plan, cpu, level, list) && evcc_is_cpu_list(list) &&
			 count_common(list, cpumask) == 1 && evcc_lists_meet(list, plan->chosen);
	return stands;
}

static bool serves_chosen(const struct evcc_plan *plan, const struct evcc_part *part)
{
	for (struct evcc_cpu_walk walk = {.rest = part->cpumask}; evcc_next_cpu(&walk);) {
		if (stands_for_chosen(plan, part->cpumask, walk.cpu))
			return true;
	}
	return false;
}

void evcc_drop_far_boxes(struct evcc_plan *plan, size_t first)
{
	size_t kept = first;

	if (!plan->options.cpus || plan->cgroup || !plan->parts[first].cpumask)
		return;
	for (size_t i = first; i < plan->part_count; i++) {
		if (!serves_chosen(plan, &plan->parts[i]))
			continue;
		plan->parts[kept] = plan->parts[i];
		plan->parts[kept].opened.leader = plan->parts[kept].source = kept;
		kept++;
	}
	if (kept > first) {
		plan->part_count = kept;
		return;
	}
	for (size_t i = first; i < plan->part_count; i++)
		plan->parts[i].opened.system_wide = true;
}

/* Whether an earlier chosen CPU is on the same die, and so gives the same count. */
static bool repeats_die(const struct evcc_plan *plan, uint64_t cpu)
{
	char list[EVCC_FILE_SIZE];

	if (!read_neighbours(plan, cpu, DIE_NEIGHBOURS, list))
		read_neighbours(plan, cpu, DIE_NEIGHBOURS + 1, list);
	for (struct evcc_cpu_walk walk = {.rest = list}; evcc_next_cpu(&walk) && walk.cpu < cpu;) {
		if (evcc_list_has(plan->chosen, walk.cpu))
			return true;
	}
	return false;
}

static bool is_opened_on(const struct evcc_plan *plan, const struct evcc_part *part, uint64_t cpu)
{
	const char *served =
		part->kept_to ? part->kept_to : evcc_cpus_of_pmu(plan, part->opened.pmu);

	if (part->cpumask)
		return evcc_list_has(part->cpumask, cpu) &&
		       (!plan->options.cpus || part->opened.system_wide ||
			stands_for_chosen(plan, part->cpumask, cpu));
	return evcc_list_has(plan->chosen, cpu) && (!served || evcc_list_has(served, cpu)) &&
	       !(part->is_per_package && part->watches_cpus && repeats_die(plan, cpu));
}

/* It walks the online CPUs, for which `cpus` has room, so one that a list repeats comes once. */
static size_t list_cpus(const struct evcc_plan *plan, const struct evcc_part *part, int *cpus)
{
	size_t count = 0;

	for (struct evcc_cpu_walk walk = {.rest = plan->online}; evcc_next_cpu(&walk);) {
		if (is_opened_on(plan, part, walk.cpu))
			cpus[count++] = (int)walk.cpu;
	}
	return count;
}

static int choose_for_part(struct evcc_plan *plan, struct evcc_part *part, int *room)
{
	const size_t count = list_cpus(plan, part, room);
	int *cpus;

	if (!count)
		return evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, ENODEV, "",
				 "cannot open %.200s: none of its CPUs is online",
				 evcc_spec_text(plan, part));
	cpus = evcc_keep(plan, count * sizeof(*cpus));
	if (!cpus)
		return EVCC_SYSTEM;
	part->opened.cpus = memcpy(cpus, room, count * sizeof(*cpus));
	part->opened.cpu_count = count;
	return 0;
}

int evcc_choose_cpus(struct evcc_plan *plan)
{
	int *room = NULL;
	int status = 0;

	for (struct evcc_part *part = plan->parts; !status && part < plan->parts + plan->part_count;
	     part++) {
		part->watches_cpus =
			(part->cpumask || evcc_targets_cpus(plan)) && !evcc_part_is_tool(part);
		part->opened.system_wide |=
			part->cpumask && (!evcc_targets_cpus(plan) || plan->cgroup);
		if (!part->watches_cpus && !plan->sampling)
			continue;
		status = read_online(plan);
		if (!status && !room)
			room = evcc_keep(plan,
					 count_common(plan->online, plan->online) * sizeof(*room));
		if (!status)
			status = room ? choose_for_part(plan, part, room) : EVCC_SYSTEM;
	}
	return status;
}
