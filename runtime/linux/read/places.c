/* Which addends make up the total of each CPU, core, socket or thread. */
#include "linux/cpu_lists.h"
#include "linux/read/counters.h"

#include <errno.h>
#include <stdlib.h>

#define NO_ADDEND SIZE_MAX

/* Where an addend or one of the target's CPUs is. The fields that the split ignores are -1. */
struct located {
	struct evcc_place place;
	int32_t first_sibling; /* Arm's clusters may repeat a core's number */
	size_t addend;         /* its index in the whole; NO_ADDEND for a CPU */
};

static const struct located unlocated = {
	.place = {.socket = -1, .die = -1, .core = -1, .cpu = -1, .thread = -1},
	.first_sibling = -1,
};

static int32_t topology_number(const struct evcc_plan *plan, int cpu, const char *file,
			       int32_t otherwise)
{
	char text[24];

	return evcc_cpu_text(&plan->options, (uint64_t)cpu, file, text, sizeof(text)) &&
			       text[0] >= '0' && text[0] <= '9'
		       ? (int32_t)strtol(text, NULL, 10)
		       : otherwise;
}

/* Where the kernel does not know a CPU's package or die, there is taken to be only one. */
static int locate_cpu(const struct evcc_plan *plan, int cpu, struct located *found)
{
	struct evcc_place *place = &found->place;
	int32_t core;

	*found = unlocated;
	if (plan->options.split == EVCC_BY_CPU) {
		place->cpu = cpu;
		return 0;
	}
	core = topology_number(plan, cpu, "topology/core_id", -1);
	if (core < 0)
		return evcc_fail(plan->error, EVCC_CAUSE_OTHER, ENOENT, "",
				 "sysfs does not say which core CPU %d belongs to", cpu);
	place->socket = topology_number(plan, cpu, "topology/physical_package_id", 0);
	if (plan->options.split == EVCC_BY_SOCKET)
		return 0;
	place->die = topology_number(plan, cpu, "topology/die_id", 0);
	place->core = core;
	found->first_sibling = topology_number(plan, cpu, "topology/thread_siblings_list", -1);
	return 0;
}

/* One more than the highest CPU of the target or of an event. */
static size_t cpu_limit(const struct evcc_plan *plan, const struct evcc_addends *whole)
{
	struct evcc_cpu_walk walk = {plan->chosen, 0, 0};
	size_t limit = 0;

	while (evcc_next_cpu(&walk))
		limit = walk.cpu < limit ? limit : (size_t)walk.cpu + 1;
	for (size_t i = 0; i < whole->count; i++) {
		if (whole->items[i].channel->cpu >= (int)limit)
			limit = (size_t)whole->items[i].channel->cpu + 1;
	}
	return limit;
}

/* Times are in no place. `all` gets the other addends and the CPUs, and *count their number. */
static int locate_on_cpus(struct evcc_counters *counters, size_t limit, struct located *all,
			  size_t *count)
{
	struct evcc_plan *plan = &counters->session.plan;
	const struct evcc_addends *whole = &counters->whole;
	const struct located **last_on_cpu =
		evcc_keep(plan, limit * sizeof(const struct located *));
	struct evcc_cpu_walk walk = {plan->chosen, 0, 0};

	if (!last_on_cpu)
		return EVCC_SYSTEM;
	for (size_t i = 0; i < whole->count || evcc_next_cpu(&walk); i++) {
		const bool is_addend = i < whole->count;
		const int cpu = is_addend ? whole->items[i].channel->cpu : (int)walk.cpu;
		struct located *own = &all[*count];

		if (is_addend ? !whole->items[i].part->watches_cpus
			      : last_on_cpu[cpu] && last_on_cpu[cpu]->addend == NO_ADDEND)
			continue;
		if (last_on_cpu[cpu])
			*own = *last_on_cpu[cpu];
		else if (locate_cpu(plan, cpu, own))
			return EVCC_SYSTEM;
		last_on_cpu[cpu] = own;
		own->addend = is_addend ? i : NO_ADDEND;
		++*count;
	}
	return 0;
}

/* Times and the events that watch CPUs are in no place. Returns how many others there are. */
static size_t locate_on_threads(const struct evcc_addends *whole, struct located *all)
{
	size_t count = 0;

	for (size_t i = 0; i < whole->count; i++) {
		const struct evcc_addend *addend = &whole->items[i];

		if (evcc_part_is_tool(addend->part) || addend->part->watches_cpus)
			continue;
		all[count] = unlocated;
		all[count].place.thread = addend->channel->thread;
		all[count++].addend = i;
	}
	return count;
}

static int compare_places(const struct located *a, const struct located *b)
{
	const int32_t pairs[][2] = {
		{a->place.socket, b->place.socket}, {a->place.die, b->place.die},
		{a->place.core, b->place.core},     {a->first_sibling, b->first_sibling},
		{a->place.cpu, b->place.cpu},       {a->place.thread, b->place.thread}};

	for (size_t i = 0; i < sizeof(pairs) / sizeof(pairs[0]); i++) {
		if (pairs[i][0] != pairs[i][1])
			return pairs[i][0] < pairs[i][1] ? -1 : 1;
	}
	return 0;
}

/* Within a place, the addends stay in the order of their parts, and the CPUs follow. */
static int compare_located(const void *a, const void *b)
{
	const struct located *first = a;
	const struct located *second = b;
	const int order = compare_places(first, second);

	return order ? order : (first->addend > second->addend) - (first->addend < second->addend);
}

/* `all` is sorted, so each place is a run of it. */
static int gather_places(struct evcc_counters *counters, const struct located *all, size_t count)
{
	struct evcc_plan *plan = &counters->session.plan;
	struct evcc_addend *addends = evcc_keep(plan, count * sizeof(*addends));

	counters->places = evcc_keep(plan, count * sizeof(*counters->places));
	counters->of_place = evcc_keep(plan, count * sizeof(*counters->of_place));
	if (!addends || !counters->places || !counters->of_place)
		return EVCC_SYSTEM;
	for (const struct located *own = all, *first = NULL; own < all + count; own++) {
		if (!first || compare_places(first, own)) {
			/* A place with no event is left out. */
			if (own->addend == NO_ADDEND)
				continue;
			first = own;
			counters->places[counters->place_count] = own->place;
			counters->of_place[counters->place_count++].items = addends;
		}
		if (own->addend == NO_ADDEND) {
			counters->places[counters->place_count - 1].cpu_count++;
		} else {
			*addends++ = counters->whole.items[own->addend];
			counters->of_place[counters->place_count - 1].count++;
		}
	}
	return 0;
}

int evcc_make_places(struct evcc_counters *counters)
{
	struct evcc_plan *plan = &counters->session.plan;
	struct located *all;
	size_t count = 0;
	size_t limit;

	if (plan->options.split == EVCC_WHOLE)
		return 0;
	limit = plan->options.split == EVCC_BY_THREAD ? 0 : cpu_limit(plan, &counters->whole);
	all = evcc_keep(plan, (counters->whole.count + limit) * sizeof(*all));
	if (!all)
		return EVCC_SYSTEM;
	if (plan->options.split == EVCC_BY_THREAD)
		count = locate_on_threads(&counters->whole, all);
	else if (locate_on_cpus(counters, limit, all, &count))
		return EVCC_SYSTEM;
	qsort(all, count, sizeof(*all), compare_located);
	return gather_places(counters, all, count);
}

const struct evcc_place *evcc_counters_place(const struct evcc_counters *counters, size_t index)
{
	return counters && index < counters->place_count ? &counters->places[index] : NULL;
}
