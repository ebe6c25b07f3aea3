/* From readings to each event's total, scaled for the time in which it had no counter. */
#include "linux/read/counters.h"

/* Those of the addends whose parts are from `first` up to `end`. */
static struct evcc_addends addends_between(const struct evcc_addends *all,
					   const struct evcc_part *first,
					   const struct evcc_part *end)
{
	size_t low = 0;
	size_t high = all->count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (all->items[middle].part < first)
			low = middle + 1;
		else
			high = middle;
	}
	while (high < all->count && all->items[high].part < end)
		high++;
	return (struct evcc_addends){all->items + low, high - low};
}

static struct evcc_addends addends_of_spec(const struct evcc_plan *plan,
					   const struct evcc_addends *all, size_t spec)
{
	const struct evcc_part *first = &plan->parts[plan->wanted[spec].first_part];
	const struct evcc_part *end = first;

	while (end < plan->parts + plan->part_count && end->opened.spec == spec)
		end++;
	return addends_between(all, first, end);
}

/* The reference's addends, if the part needs one. */
static struct evcc_addends addends_of_reference(const struct evcc_plan *plan,
						const struct evcc_addends *all,
						const struct evcc_part *part)
{
	const struct evcc_part *reference =
		part->opened.partial ? evcc_reference_on(plan, part->opened.pmu) : NULL;

	return reference ? addends_between(all, reference, reference + 1)
			 : (struct evcc_addends){NULL, 0};
}

static uint64_t since_zero(const struct evcc_addend *addend, size_t word)
{
	return addend->group->now[word] - addend->group->zero[word];
}

static bool has_total(const struct evcc_open_group *group)
{
	return group->has_value && !group->has_gap;
}

static bool all_have_totals(struct evcc_addends addends)
{
	bool have = true;

	for (size_t i = 0; i < addends.count; i++)
		have &= has_total(addends.items[i].group);
	return have;
}

/* Any time enabled tells the caller that the cause is not an idle target. */
static void leave_uncounted(struct evcc_count *count)
{
	*count = (struct evcc_count){.event = count->event, .enabled = !count->event->refusal};
}

/* What a count would have been, had it run for all the time that it was enabled. */
static uint64_t estimate(uint64_t value, uint64_t enabled, uint64_t running)
{
	double scaled;

	if (running >= enabled || !running)
		return value;
	scaled = (double)value * (double)enabled / (double)running + 0.5;
	return scaled < (double)UINT64_MAX ? (uint64_t)scaled : UINT64_MAX;
}

/* The plain sums over some addends, and beside them the sum of their estimates. */
struct sums {
	uint64_t raw, enabled, running;
	uint64_t estimates;
	uint64_t estimated_time; /* for which those that ran at all were enabled */
};

static struct sums sums_of(struct evcc_addends addends)
{
	struct sums sums = {0, 0, 0, 0, 0};

	for (size_t i = 0; i < addends.count; i++) {
		const struct evcc_addend *addend = &addends.items[i];
		const bool is_level = addend->part->is_level;
		const uint64_t enabled = since_zero(addend, EVCC_TIME_ENABLED);
		const uint64_t running = since_zero(addend, EVCC_TIME_RUNNING);
		const uint64_t raw = is_level ? addend->group->now[addend->word]
					      : since_zero(addend, addend->word);
		const uint64_t more = is_level ? raw : estimate(raw, enabled, running);

		sums.raw += raw;
		sums.enabled += enabled;
		sums.running += running;
		sums.estimates +=
			more < UINT64_MAX - sums.estimates ? more : UINT64_MAX - sums.estimates;
		sums.estimated_time += running ? enabled : 0;
	}
	return sums;
}

/* Each CPU and box shares its own counters, so each is scaled by its own time. */
static void count_on_cpus(struct evcc_addends own, struct evcc_count *count)
{
	const struct sums sums = sums_of(own);

	count->raw = sums.raw;
	count->enabled = sums.enabled;
	count->running = sums.running;
	/* One that never ran is taken to be like the others, not to have seen nothing. */
	count->value = estimate(sums.estimates, count->enabled, sums.estimated_time);
}

/* A task is on one kind of core at a time, so its parts are scaled together. */
static void count_on_tasks(const struct evcc_plan *plan, const struct evcc_addends *all,
			   struct evcc_addends own, struct evcc_count *count)
{
	const struct evcc_part *first = own.items->part;
	const struct evcc_part *end = own.items[own.count - 1].part + 1;

	for (const struct evcc_part *part = first; part < end; part++) {
		const struct evcc_addends reference = addends_of_reference(plan, all, part);
		const struct sums sums = sums_of(addends_between(&own, part, part + 1));

		if (!all_have_totals(reference)) {
			leave_uncounted(count);
			return;
		}
		count->raw += sums.raw;
		count->running += sums.running;
		if (reference.count)
			count->enabled += sums_of(reference).running;
		/* Every kind of core is enabled all along. */
		else if (part == first || sums.enabled < count->enabled)
			count->enabled = sums.enabled;
	}
	/* Boxes that can follow a task all run at once. */
	if (first->is_outside_cores)
		count->enabled *= (uint64_t)(end - first);
	count->value =
		first->is_level ? count->raw : estimate(count->raw, count->enabled, count->running);
}

static void set_flags(struct evcc_count *count)
{
	if (count->enabled < count->running)
		count->enabled = count->running;
	/* Some kernels count for a cgroup at once, but start its clock only at the next switch. */
	count->never_ran = !count->running && !count->raw;
	count->scaled = count->running && count->running < count->enabled;
}

void evcc_add_up(const struct evcc_counters *counters, const struct evcc_addends *addends,
		 size_t spec, struct evcc_count *count)
{
	const struct evcc_plan *plan = &counters->session.plan;
	const struct evcc_addends own = addends_of_spec(plan, addends, spec);

	*count = (struct evcc_count){.event = &plan->parts[plan->wanted[spec].first_part].opened};
	if (!own.count)
		count->elsewhere = true;
	else if (!all_have_totals(own))
		leave_uncounted(count);
	else if (own.items->part->watches_cpus)
		count_on_cpus(own, count);
	else
		count_on_tasks(plan, addends, own, count);
	set_flags(count);
}

int evcc_find_lone_addends(struct evcc_counters *counters)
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

/* A short cut for evcc_add_up where a total has one addend, as when a thread counts itself. */
static void take_lone_addend(const struct evcc_addend *addend, struct evcc_count *count)
{
	*count = (struct evcc_count){
		.event = &addend->part->opened,
		.raw = since_zero(addend, addend->word),
		.enabled = since_zero(addend, EVCC_TIME_ENABLED),
		.running = since_zero(addend, EVCC_TIME_RUNNING),
	};
	count->value = estimate(count->raw, count->enabled, count->running);
	set_flags(count);
}

size_t evcc_counters_size(const struct evcc_counters *counters)
{
	return counters ? counters->session.plan.spec_count : 0;
}

int evcc_counters_read_all(const struct evcc_counters *counters, struct evcc_count *counts,
			   size_t capacity)
{
	const size_t size = evcc_counters_size(counters);

	if (!counters || !counts || capacity < size)
		return EVCC_BAD_ARGUMENT;
	if (evcc_renew_all(counters))
		return EVCC_SYSTEM;
	for (size_t i = 0; i < size; i++) {
		const struct evcc_addend *lone = counters->lone[i];

		if (lone && has_total(lone->group))
			take_lone_addend(lone, &counts[i]);
		else
			evcc_add_up(counters, &counters->whole, i, &counts[i]);
	}
	return 0;
}

static int renew_groups_of(const struct evcc_counters *counters, struct evcc_addends addends)
{
	int status = 0;

	for (size_t i = 0; !status && i < addends.count; i++)
		status = evcc_renew(counters, addends.items[i].group);
	return status;
}

int evcc_counters_read(const struct evcc_counters *counters, size_t spec, struct evcc_count *count)
{
	const struct evcc_plan *plan;
	struct evcc_addends own;
	int status = 0;

	if (!counters || !count)
		return EVCC_BAD_ARGUMENT;
	plan = &counters->session.plan;
	memset(count, 0, sizeof(*count));
	if (spec >= plan->spec_count)
		return EVCC_BAD_ARGUMENT;
	own = addends_of_spec(plan, &counters->whole, spec);
	for (const struct evcc_part *part = own.items->part;
	     !status && part <= own.items[own.count - 1].part; part++)
		status = renew_groups_of(counters,
					 addends_of_reference(plan, &counters->whole, part));
	if (!status)
		status = renew_groups_of(counters, own);
	if (!status)
		evcc_add_up(counters, &counters->whole, spec, count);
	return status;
}

int evcc_counters_read_place(const struct evcc_counters *counters, size_t place,
			     struct evcc_count *counts, size_t capacity)
{
	const size_t size = evcc_counters_size(counters);
	const struct evcc_addends *addends;

	if (!evcc_counters_place(counters, place) || !counts || capacity < size)
		return EVCC_BAD_ARGUMENT;
	addends = &counters->of_place[place];
	for (size_t i = addends->count; i--;) {
		const struct evcc_addend *addend = &addends->items[i];

		if (addend->channel == addend->group->members[0] &&
		    evcc_renew(counters, addend->group))
			return EVCC_SYSTEM;
	}
	for (size_t i = 0; i < size; i++)
		evcc_add_up(counters, addends, i, &counts[i]);
	return 0;
}
