/*
 * A thread reading its own counters with no system call, by the protocol in the comments of struct
 * perf_event_mmap_page (linux/perf_event.h) and in Linux's Documentation/arch/arm64/perf.rst.
 */
#include "linux/plan/topdown.h"
#include "linux/read/counters.h"
#include "linux/read/registers.h"

#include <sys/mman.h>

/* Arm's bits of config1. The driver may refuse a 64-bit counter with user access. */
#define ARM_LONG_COUNTER 1
#define ARM_USER_ACCESS 2

/* In perf_event_mmap_page.capabilities. Headers before Linux 5.9 lack the last. */
#define CAN_READ_COUNTER (1 << 2)
#define CAN_READ_TIME (1 << 3)
#define HAS_SHORT_CLOCK (1 << 5)

/*
 * The counters of other threads are in other CPUs' registers. On a hybrid, a move to another kind
 * of core in the middle of a read would fault. Top-down events are worked out by the kernel.
 */
static bool may_read_in_user_mode(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return EVCC_HAS_USER_READS && plan->options.target == EVCC_TARGET_THREAD &&
	       !plan->options.pid && !part->attr.inherit && plan->pmu_count <= 1 &&
	       plan->kind_count == 1 && evcc_needs_core_counter(part) &&
	       !evcc_belongs_to_slots(plan, part);
}

void evcc_ask_for_user_reads(struct evcc_plan *plan)
{
	long is_allowed = -1;

	if (plan->core.id.kind != EVCC_ID_ARM)
		return;
	for (struct evcc_part *part = plan->parts; part < plan->parts + plan->part_count; part++) {
		if (!may_read_in_user_mode(plan, part) || part->attr.config1 & ARM_LONG_COUNTER)
			continue;
		if (is_allowed < 0)
			is_allowed = evcc_sysctl(&plan->options, "perf_user_access", 0) == 1;
		part->attr.config1 |= is_allowed ? ARM_USER_ACCESS : 0;
	}
}

static void unmap_group(struct evcc_open_group *group)
{
	for (size_t i = 0; group->pages && i < group->size && group->pages[i]; i++)
		munmap(group->pages[i], (size_t)sysconf(_SC_PAGESIZE));
	group->pages = NULL;
}

/* A group is read in one way or the other, so every member needs a page that allows it. */
static bool map_group(struct evcc_plan *plan, struct evcc_open_group *group)
{
	for (size_t i = 0; i < group->size; i++) {
		if (!may_read_in_user_mode(plan, &plan->parts[group->members[i]->part]))
			return false;
	}
	group->pages = evcc_keep(plan, group->size * sizeof(struct perf_event_mmap_page *));
	for (size_t i = 0; group->pages && i < group->size; i++) {
		void *page = mmap(NULL, (size_t)sysconf(_SC_PAGESIZE), PROT_READ, MAP_SHARED,
				  group->members[i]->fd, 0);

		if (page == MAP_FAILED)
			return false;
		group->pages[i] = page;
		if (!(group->pages[i]->capabilities & CAN_READ_COUNTER))
			return false;
	}
	return group->pages;
}

void evcc_map_counters(struct evcc_counters *counters)
{
	struct evcc_fork_guard *guard = &counters->guard;

	counters->owner = pthread_self();
	for (size_t i = 0; i < counters->group_count; i++) {
		struct evcc_open_group *group = &counters->groups[i];

		if (!map_group(&counters->session.plan, group) ||
		    (!guard->in_parent && !evcc_guard_start(guard)) || !guard->works)
			unmap_group(group);
	}
}

void evcc_unmap_counters(const struct evcc_counters *counters)
{
	const bool *in_parent = counters->guard.in_parent;

	for (size_t i = 0; in_parent && *in_parent && i < counters->group_count; i++)
		unmap_group(&counters->groups[i]);
	evcc_guard_end(&counters->guard);
}

/* The ns since the kernel wrote the page's times. Rounding may make that a little negative. */
static uint64_t time_since_update(const volatile struct perf_event_mmap_page *page)
{
	const unsigned shift = page->time_shift;
	const uint64_t factor = page->time_mult;
	uint64_t cycles = evcc_read_clock_register();
	uint64_t time;

	if (page->capabilities & HAS_SHORT_CLOCK) {
		/* time_cycles and time_mask, which older headers do not name. */
		const volatile __u64 *start = &page->time_zero + 2;

		cycles = start[0] + ((cycles - start[0]) & start[1]);
	}
	time = page->time_offset + (cycles >> shift) * factor +
	       ((cycles & ((UINT64_C(1) << shift) - 1)) * factor >> shift);
	return time > INT64_MAX ? 0 : time;
}

/* The counter starts below 0 and counts up, so its top bit is a sign. */
static uint64_t extend_sign(uint64_t value, unsigned width)
{
	const uint64_t sign = UINT64_C(1) << ((width - 1) & 63);

	return ((value & (sign | (sign - 1))) ^ sign) - sign;
}

/*
 * One event's value and, unless `words` is null, its times. False if it is not on a counter just
 * now. The kernel changes `lock` whenever it rewrites the page, as it does when the thread is
 * switched.
 */
static bool read_page(const volatile struct perf_event_mmap_page *page, uint64_t *value,
		      uint64_t *words)
{
	const uint64_t needed = CAN_READ_COUNTER | CAN_READ_TIME;
	uint32_t lock;

	do {
		uint32_t index;

		lock = page->lock;
		index = page->index;
		if (!index || (page->capabilities & needed) != needed)
			return false;
		*value = (uint64_t)page->offset +
			 extend_sign(evcc_read_counter_register(index - 1), page->pmc_width);
		if (words) {
			const uint64_t time = time_since_update(page);

			words[EVCC_TIME_ENABLED] = page->time_enabled + time;
			words[EVCC_TIME_RUNNING] = page->time_running + time;
		}
	} while (page->lock != lock);
	return true;
}

bool evcc_read_in_user_mode(const struct evcc_counters *counters,
			    const struct evcc_open_group *group)
{
	if (!*counters->guard.in_parent || !pthread_equal(pthread_self(), counters->owner) ||
	    !group->has_value)
		return false;
	for (size_t i = 0; i < group->size; i++) {
		if (!read_page(group->pages[i], &group->now[group->first_value + i],
			       i ? NULL : group->now))
			return false;
	}
	/* Just after a reset, this estimate may lag the kernel's time, and the difference would
	 * wrap. */
	return group->now[EVCC_TIME_RUNNING] > group->zero[EVCC_TIME_RUNNING];
}
