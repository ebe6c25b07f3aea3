/*
 * Putting parts into groups. Events of a group run at the same times, so their ratios are exact
 * even when multiplexed. The kernel checks a group against an idle PMU only, so it accepts some
 * that it can never run; those must not be formed.
 */
#include "core/allocate.h"
#include "core/dispatch.h"
#include "core/encode.h"
#include "core/together.h"
#include "linux/plan/steps.h"

#include <stdlib.h>
#include <string.h>

/* The kernel goes over a whole group for each member that joins it. */
#define MOST_SOFTWARE_MEMBERS 64

/* Parts from one table that are being tried as one group. */
struct batch {
	size_t count;
	size_t pinned; /* how many of the first stand for events that are not parts */
	struct evcc_part *parts[EVCC_MAX_ALLOCATION];
	struct evcc_encoding chosen[EVCC_MAX_ALLOCATION];    /* as each would be alone */
	struct evcc_encoding encodings[EVCC_MAX_ALLOCATION]; /* as they are together */
};

static void batch_add(struct batch *batch, struct evcc_part *part)
{
	batch->parts[batch->count] = part;
	batch->chosen[batch->count++] = part->encoding;
}

/* On POWER, names without _GRPn get a group that holds them all if there is one. */
static void choose_power_group(struct evcc_plan *plan, const struct evcc_kind *kind,
			       struct batch *batch)
{
	const struct evcc_group *group;

	batch->count = 0;
	for (size_t i = 0; i < plan->part_count && batch->count < EVCC_MAX_ALLOCATION; i++) {
		if (plan->parts[i].kind == kind && plan->parts[i].encoding.group)
			batch_add(batch, &plan->parts[i]);
	}
	group = batch->count > 1 ? evcc_common_group(&kind->cpu, batch->chosen, batch->count, NULL)
				 : NULL;
	for (size_t i = 0; group && i < batch->count; i++) {
		if (!evcc_move_to_group(&kind->cpu, evcc_spec_form(plan), group, &batch->chosen[i]))
			batch->parts[i]->encoding = batch->chosen[i];
	}
}

/* Keep room for events that are always on: the NMI watchdog's cycles, and a reference. */
static void allow_for_pinned(const struct evcc_plan *plan, const struct evcc_kind *kind,
			     struct evcc_cpu *cpu, struct batch *batch)
{
	unsigned pinned = evcc_sysctl(&plan->options, "nmi_watchdog", 0) != 0;
	struct evcc_encoding *cycles = batch->chosen;

	batch->pinned = 0;
	/* AMD's family 15h counts cycles on three of its counters only, as its table says. */
	if (pinned && evcc_scheme_is(cpu, EVCC_X86_SELECT) &&
	    !evcc_encode(cpu, cpu->default_event, EVCC_COUNTING, cycles) &&
	    cycles->config == 0x76) {
		batch->pinned = 1;
		pinned = 0;
	}
	pinned += evcc_reference_on(plan, kind->cpu.pmu) != NULL;
	cpu->counters -= cpu->counters > pinned ? pinned : 0;
}

/* The kernel decides this as it boots, so threads that were switched off later still count. */
static bool booted_with_smt(const struct evcc_plan *plan)
{
	char active[4];
	char control[16];

	evcc_file_text(&plan->options, "/sys/devices/system/cpu/smt/active", active,
		       sizeof(active));
	evcc_file_text(&plan->options, "/sys/devices/system/cpu/smt/control", control,
		       sizeof(control));
	return plan->core.counters < 8 && (active[0] != '0' || !strcmp(control, "off"));
}

/*
 * From Sandy Bridge to Haswell, events 0xd0 to 0xd3 spoil the sibling thread's counts. While one is
 * in use, the kernel lets a thread have two of its four counters (x86_schedule_events in
 * arch/x86/events/core.c).
 */
bool evcc_has_half_the_counters(const struct evcc_plan *plan)
{
	static const uint8_t models[] = {0x2a, 0x2d, 0x3a, 0x3e, 0x3c, 0x3f, 0x45, 0x46};
	const struct evcc_id *id = &plan->core.id;

	if (!evcc_is_intel(plan) || id->fields[EVCC_X86_FAMILY] != 6 ||
	    !memchr(models, (int)id->fields[EVCC_X86_MODEL], sizeof(models)))
		return false;
	for (size_t i = 0; i < plan->part_count; i++) {
		const struct evcc_encoding *encoding = &plan->parts[i].encoding;

		if (evcc_is_raw_on_core(&plan->parts[i]) && (encoding->config & 0xfc) == 0xd0)
			return booted_with_smt(plan);
	}
	return false;
}

/* Cycles count as on a programmable counter, since the watchdog may have their fixed one. */
static bool fits_in_half(const struct batch *batch)
{
	unsigned programmable = 0;

	for (size_t i = 0; i < batch->count; i++)
		programmable += batch->encodings[i].counter < EVCC_FIRST_FIXED ||
				(batch->encodings[i].config & 0xffff) == 0x3c;
	return programmable <= 2;
}

static bool batch_fits(const struct evcc_cpu *cpu, struct batch *batch, bool halved)
{
	uint64_t culprits;

	for (size_t i = 0; i < batch->count; i++) {
		/* `cpu` may have fewer counters than the one that the parts were encoded for. */
		batch->encodings[i] = batch->chosen[i];
		evcc_move_encoding(cpu, EVCC_COUNTING, batch->chosen[i].index, -1,
				   &batch->encodings[i]);
	}
	return !evcc_assign_counters(cpu, EVCC_COUNTING, batch->encodings, batch->count,
				     &culprits) &&
	       (!halved || fits_in_half(batch));
}

static void form_groups(struct evcc_plan *plan, const struct evcc_kind *kind, struct batch *batch)
{
	const bool halved = evcc_has_half_the_counters(plan);
	struct evcc_cpu cpu = kind->cpu;

	allow_for_pinned(plan, kind, &cpu, batch);
	batch->count = batch->pinned;
	for (size_t i = 0; i < plan->part_count; i++) {
		struct evcc_part *part = &plan->parts[i];

		if (part->kind != kind || part->is_placed || part->encoding.marks & EVCC_NO_COUNTER)
			continue;
		if (batch->count == EVCC_MAX_ALLOCATION)
			batch->count = batch->pinned;
		batch_add(batch, part);
		if (batch->count == batch->pinned + 1)
			continue;
		if (!batch_fits(&cpu, batch, halved)) {
			batch->count = batch->pinned;
			batch_add(batch, part);
			continue;
		}
		part->opened.leader = batch->parts[batch->pinned]->opened.leader;
		for (size_t j = batch->pinned; j < batch->count; j++)
			batch->parts[j]->encoding = batch->encodings[j];
	}
}

/* Software events wait for no counter, so a group costs nothing, and one read serves them all. */
static void group_software(struct evcc_plan *plan)
{
	size_t leader = 0;
	size_t size = 0;

	for (size_t i = 0; i < plan->part_count; i++) {
		struct evcc_part *part = &plan->parts[i];

		if (part->encoding.type != PERF_TYPE_SOFTWARE || part->is_placed ||
		    part->is_outside_cores || part->kept_to)
			continue;
		if (size++ % MOST_SOFTWARE_MEMBERS == 0)
			leader = i;
		part->opened.leader = leader;
	}
}

int evcc_group_parts(struct evcc_plan *plan)
{
	struct batch *batch = malloc(sizeof(*batch));

	if (!batch)
		return evcc_fail_to(plan->error, "allocate memory");
	for (size_t i = 0; i < plan->kind_count; i++) {
		choose_power_group(plan, &plan->kinds[i], batch);
		if (!plan->sampling)
			form_groups(plan, &plan->kinds[i], batch);
	}
	free(batch);
	if (!plan->sampling)
		group_software(plan);
	return 0;
}
