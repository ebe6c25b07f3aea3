/*
 * Whether events can count at the same time. The kernel checks a group against an idle PMU only, so
 * it accepts some that never run beside the watchdog; those must not be formed.
 */
#include "core/allocate.h"
#include "core/tables.h"
#include "linux/metrics/meter.h"

#include <string.h>

#define FIXED_COUNTER(n) (UINT64_C(1) << (EVCC_FIRST_FIXED + (n)))
#define FULL_WEIGHT 24

/* The demands of one group on one kind of core, with those of the events that are always on. */
struct core_demands {
	const struct evcc_cpu *cpu;
	bool is_intel;
	size_t count;
	struct evcc_encoding encodings[EVCC_MAX_MEMBERS + 2];
	size_t response_count;
	uint64_t responses[EVCC_MAX_MEMBERS];
};

static const struct evcc_cpu *cpu_of_part(const struct evcc_plan *plan,
					  const struct evcc_part *part)
{
	for (size_t i = 1; i < plan->kind_count; i++) {
		if (!strcmp(plan->kinds[i].cpu.pmu, part->opened.pmu))
			return &plan->kinds[i].cpu;
	}
	return &plan->kinds->cpu;
}

/* Linux puts Intel's cycles and instructions on a fixed counter or any other, however spelt. */
static uint64_t counters_for(const struct evcc_cpu *cpu, bool is_intel,
			     const struct evcc_part *part)
{
	const uint64_t config = part->encoding.config;
	const bool is_generic = part->encoding.type == PERF_TYPE_HARDWARE;

	if (is_intel && config == (is_generic ? PERF_COUNT_HW_INSTRUCTIONS : 0xc0))
		return evcc_all_counters(cpu) | FIXED_COUNTER(0);
	if (is_intel && config == (is_generic ? PERF_COUNT_HW_CPU_CYCLES : 0x3c))
		return evcc_all_counters(cpu) | FIXED_COUNTER(1);
	if (is_intel && config == (is_generic ? PERF_COUNT_HW_REF_CPU_CYCLES : 0x300))
		return FIXED_COUNTER(2);
	return part->kind && part->encoding.counters ? part->encoding.counters
						     : evcc_all_counters(cpu);
}

static void start_demands(const struct evcc_meter *meter, const struct evcc_part *part,
			  struct core_demands *demands)
{
	demands->cpu = cpu_of_part(&meter->probe, part);
	demands->is_intel = evcc_is_intel(&meter->probe);
	demands->count = demands->response_count = 0;
}

static struct evcc_encoding *add_demand(struct core_demands *demands, uint64_t counters)
{
	struct evcc_encoding *encoding = &demands->encodings[demands->count++];

	memset(encoding, 0, sizeof(*encoding));
	encoding->counters = counters;
	return encoding;
}

/* Intel has two registers for offcore responses, and Linux uses whichever is free. */
static void take_offcore_response(struct core_demands *demands, struct evcc_encoding *encoding)
{
	const uint64_t code = encoding->config & 0xff;
	size_t at = 0;

	if (!encoding->config1 || (code != 0xb7 && code != 0xbb && code != 0x2a && code != 0x2b))
		return;
	while (at < demands->response_count && demands->responses[at] != encoding->config1)
		at++;
	demands->responses[at] = encoding->config1;
	demands->response_count += at == demands->response_count;
	encoding->config1 = 0;
}

static void add_part_demand(struct core_demands *demands, const struct evcc_part *part)
{
	struct evcc_encoding *encoding = &demands->encodings[demands->count++];

	*encoding = part->encoding;
	/* The kernel's table gives its events and sysfs's no counter, though they do take one. */
	encoding->marks &= ~(uint32_t)EVCC_NO_COUNTER;
	encoding->counters = counters_for(demands->cpu, demands->is_intel, part);
	if (demands->is_intel)
		take_offcore_response(demands, encoding);
}

/* The watchdog's cycles, and the reference that tells a task's time on one kind of core. */
static void add_pinned_demands(const struct evcc_meter *meter, struct core_demands *demands)
{
	const uint64_t all = evcc_all_counters(demands->cpu);

	if (meter->has_watchdog)
		add_demand(demands, demands->is_intel ? all | FIXED_COUNTER(1) : all);
	if (meter->probe.pmu_count > 1 && !evcc_targets_cpus(&meter->probe))
		add_demand(demands, demands->is_intel ? all | FIXED_COUNTER(0) : all);
}

/* See evcc_has_half_the_counters. The watchdog may have the fixed counter for cycles. */
static bool fits_in_two(const struct evcc_meter *meter, const struct core_demands *demands)
{
	uint64_t taken = meter->has_watchdog ? FIXED_COUNTER(1) : 0;
	size_t programmable = 0;

	for (size_t i = 0; i < demands->count; i++) {
		const uint64_t fixed = demands->encodings[i].counters & ~(uint64_t)UINT32_MAX;

		programmable += !(fixed & ~taken);
		taken |= fixed;
	}
	return programmable <= 2;
}

static const struct evcc_part *nth_part(const struct evcc_meter *meter, size_t event, size_t nth)
{
	return &meter->probe.parts[meter->events[event].first_part + nth];
}

static bool differ_in_modes(const struct evcc_encoding *a, const struct evcc_encoding *b)
{
	return a->exclude_kernel != b->exclude_kernel || a->exclude_user != b->exclude_user ||
	       a->options != b->options;
}

static bool fits_on_core(const struct evcc_meter *meter, const struct evcc_bundle *bundle,
			 size_t nth)
{
	const struct evcc_encoding *topdown = NULL;
	struct core_demands demands;

	start_demands(meter, nth_part(meter, bundle->events[0], nth), &demands);
	for (size_t i = 0; i < bundle->count; i++) {
		const struct evcc_part *part = nth_part(meter, bundle->events[i], nth);

		/* A group has one slots, whose shares take no counter and have its modes. */
		if (!meter->events[bundle->events[i]].is_topdown)
			add_part_demand(&demands, part);
		else if (topdown && differ_in_modes(topdown, &part->encoding))
			return false;
		else
			topdown = &part->encoding;
	}
	if (demands.response_count > 2 ||
	    (meter->has_half_the_counters && !fits_in_two(meter, &demands)))
		return false;
	add_pinned_demands(meter, &demands);
	return evcc_counters_suffice(demands.cpu, demands.encodings, demands.count);
}

/*
 * The tables do not say how many counters a box has. Intel's and AMD's mostly have four, and where
 * there are fewer, the driver refuses the group. Others may keep one of four for cycles.
 */
static size_t counters_of_box(const char *pmu)
{
	return !strncmp(pmu, "uncore_", 7) || !strncmp(pmu, "amd_", 4) ? 4 : 3;
}

bool evcc_bundle_fits(const struct evcc_meter *meter, const struct evcc_bundle *bundle)
{
	const struct evcc_needed *first = &meter->events[bundle->events[0]];
	const struct evcc_part *part = nth_part(meter, bundle->events[0], 0);

	if (bundle->count == 1 || !first->takes_counter || meter->forms_no_groups)
		return bundle->count == 1;
	if (part->is_outside_cores)
		return bundle->count <= counters_of_box(part->opened.pmu);
	for (size_t i = 0; i < first->part_count; i++) {
		if (!fits_on_core(meter, bundle, i))
			return false;
	}
	return true;
}

size_t evcc_room_beside(const struct evcc_meter *meter, size_t event)
{
	const struct evcc_part *part = nth_part(meter, event, 0);
	struct core_demands pinned;

	if (part->is_outside_cores)
		return counters_of_box(part->opened.pmu);
	if (meter->has_half_the_counters)
		return 2;
	start_demands(meter, part, &pinned);
	add_pinned_demands(meter, &pinned);
	/* Only Intel has fixed counters for those. */
	return pinned.is_intel || pinned.count > pinned.cpu->counters
		       ? pinned.cpu->counters
		       : pinned.cpu->counters - pinned.count;
}

int evcc_event_weight(const struct evcc_meter *meter, size_t event)
{
	const struct evcc_part *part = nth_part(meter, event, 0);
	uint64_t counters;

	if (meter->events[event].is_topdown || !meter->events[event].takes_counter)
		return 0;
	if (part->is_outside_cores)
		return FULL_WEIGHT / 4;
	counters =
		counters_for(cpu_of_part(&meter->probe, part), evcc_is_intel(&meter->probe), part);
	if (!counters || counters >> EVCC_FIRST_FIXED)
		return 0;
	return 3 + FULL_WEIGHT / __builtin_popcountll(counters);
}
