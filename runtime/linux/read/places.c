/* Which addends make up the total of each CPU, core, socket or thread. */
#include "linux/read/counters.h"

#include <errno.h>
#include <stdlib.h>

/* Where an addend is counted. The fields that the split does not tell apart are -1. */
struct located {
	struct evcc_place place;
	int32_t first_sibling; /* Arm's clusters may repeat a core's number */
	size_t addend;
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

	*place = (struct evcc_place){.socket = -1, .die = -1, .core = -1, .cpu = cpu, .thread = -1};
	found->first_sibling = -1;
	if (plan->options.split == EVCC_BY_CPU)
		return 0;
	place->core = topology_number(plan, cpu, "topology/core_id", -1);
	if (place->core < 0)
		return evcc_fail(plan->error, EVCC_CAUSE_OTHER, ENOENT, "",
				 "sysfs does not say which core CPU %d belongs to", cpu);
	place->socket = topology_number(plan, cpu, "topology/physical_package_id", 0);
	place->die = topology_number(plan, cpu, "topology/die_id", 0);
	found->first_sibling = topology_number(plan, cpu, "topology/thread_siblings_list", -1);
	return 0;
}

/* How far two agree: 0 not at all, then the socket, the die, the core, and 4 the CPU or thread. */
static unsigned likeness(const struct located *a, const struct located *b, int *order)
{
	const int32_t pairs[][2] = {
		{a->place.socket, b->place.socket}, {a->place.die, b->place.die},
		{a->place.core, b->place.core},     {a->first_sibling, b->first_sibling},
		{a->place.cpu, b->place.cpu},       {a->place.thread, b->place.thread}};
	static const unsigned levels[] = {0, 1, 2, 2, 3, 3, 4};
	size_t i = 0;

	while (i < 6 && pairs[i][0] == pairs[i][1])
		i++;
	*order = i == 6 ? 0 : pairs[i][0] < pairs[i][1] ? -1 : 1;
	return levels[i];
}

static int compare_located(const void *a, const void *b)
{
	int order;

	likeness(a, b, &order);
	return order;
}

static int compare_addends(const void *a, const void *b)
{
	const struct evcc_part *first = ((const struct evcc_addend *)a)->part;
	const struct evcc_part *second = ((const struct evcc_addend *)b)->part;

	return first < second ? -1 : first > second;
}

/* Times, and under a split by thread the events that watch CPUs, are in no place. */
static int locate_addends(struct evcc_counters *counters, struct located *all, size_t *count)
{
	struct evcc_plan *plan = &counters->session.plan;
	const bool by_thread = plan->options.split == EVCC_BY_THREAD;
	struct located *by_cpu;
	int highest = 0;

	for (size_t i = 0; i < counters->whole.count; i++) {
		if (highest < counters->whole.items[i].channel->cpu)
			highest = counters->whole.items[i].channel->cpu;
	}
	by_cpu = evcc_keep(plan, ((size_t)highest + 1) * sizeof(*by_cpu));
	for (size_t i = 0; by_cpu && i < counters->whole.count; i++) {
		const struct evcc_addend *addend = &counters->whole.items[i];
		const struct evcc_channel *channel = addend->channel;
		struct located own = {{-1, -1, -1, -1, channel->thread, 0, {0}}, -1, i};

		if (evcc_part_is_tool(addend->part) || addend->part->watches_cpus == by_thread)
			continue;
		if (!by_thread) {
			/* Once it has been filled in, its thread is -1. */
			if (!by_cpu[channel->cpu].place.thread &&
			    locate_cpu(plan, channel->cpu, &by_cpu[channel->cpu]))
				return EVCC_SYSTEM;
			own = by_cpu[channel->cpu];
			own.addend = i;
		}
		all[(*count)++] = own;
	}
	return by_cpu ? 0 : EVCC_SYSTEM;
}

static void start_place(struct evcc_counters *counters, const struct located *first,
			struct evcc_addend *addends)
{
	const enum evcc_split split = counters->session.plan.options.split;
	struct evcc_place *place = &counters->places[counters->place_count];

	*place = first->place;
	if (split == EVCC_BY_SOCKET)
		place->die = place->core = -1;
	if (split != EVCC_BY_CPU)
		place->cpu = -1;
	counters->of_place[counters->place_count++].items = addends;
}

/* `all` is sorted, so each place is a run of it. */
static int gather_places(struct evcc_counters *counters, const struct located *all, size_t count)
{
	struct evcc_plan *plan = &counters->session.plan;
	const enum evcc_split split = plan->options.split;
	const unsigned same_place = split == EVCC_BY_SOCKET ? 1 : split == EVCC_BY_CORE ? 3 : 4;
	struct evcc_addend *addends = evcc_keep(plan, count * sizeof(*addends));

	counters->places = evcc_keep(plan, count * sizeof(*counters->places));
	counters->of_place = evcc_keep(plan, count * sizeof(*counters->of_place));
	if (!addends || !counters->places || !counters->of_place)
		return EVCC_SYSTEM;
	for (size_t i = 0; i < count; i++) {
		int order;
		const unsigned like = i ? likeness(&all[i - 1], &all[i], &order) : 0;

		if (like < same_place)
			start_place(counters, &all[i], &addends[i]);
		addends[i] = counters->whole.items[all[i].addend];
		counters->of_place[counters->place_count - 1].count++;
		counters->places[counters->place_count - 1].cpu_count +=
			like < 4 && split != EVCC_BY_THREAD;
	}
	for (size_t i = 0; i < counters->place_count; i++)
		qsort(counters->of_place[i].items, counters->of_place[i].count, sizeof(*addends),
		      compare_addends);
	return 0;
}

static int find_lone_addends(struct evcc_counters *counters)
{
	struct evcc_plan *plan = &counters->session.plan;
	const struct evcc_addend *first = counters->whole.items;
	const struct evcc_addend *end = first + counters->whole.count;

	counters->lone = evcc_keep(plan, plan->spec_count * sizeof(const struct evcc_addend *));
	for (const struct evcc_addend *addend = first; counters->lone && addend < end; addend++) {
		const struct evcc_part *part = addend->part;
		const size_t spec = part->opened.spec;

		if (spec < plan->spec_count && !part->is_level && !part->opened.partial &&
		    (addend == first || addend[-1].part->opened.spec != spec) &&
		    (addend + 1 == end || addend[1].part->opened.spec != spec))
			counters->lone[spec] = addend;
	}
	return counters->lone ? 0 : EVCC_SYSTEM;
}

int evcc_make_places(struct evcc_counters *counters)
{
	struct evcc_plan *plan = &counters->session.plan;
	const int status = find_lone_addends(counters);
	struct located *all;
	size_t count = 0;

	if (status || plan->options.split == EVCC_WHOLE)
		return status;
	all = evcc_keep(plan, counters->whole.count * sizeof(*all));
	if (!all || locate_addends(counters, all, &count))
		return EVCC_SYSTEM;
	qsort(all, count, sizeof(*all), compare_located);
	return gather_places(counters, all, count);
}

const struct evcc_place *evcc_counters_place(const struct evcc_counters *counters, size_t index)
{
	return counters && index < counters->place_count ? &counters->places[index] : NULL;
}
