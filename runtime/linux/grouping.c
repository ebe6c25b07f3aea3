/*
 * Putting parts into groups. Events of a group run at the same times, so their ratios are exact
 * even when multiplexed. The kernel checks a group against an idle PMU only, so it accepts some
 * that it can never run; those must not be formed.
 */
#include "core/schemes/scheme.h"
#include "linux/session.h"

#include <stdlib.h>
#include <string.h>

/* Some of the parts that one table encoded, to be put to it again together. */
struct batch {
	size_t count;
	size_t pinned; /* how many of the first specs stand for events that are not parts */
	struct evcc_part *parts[EVCC_MAX_ALLOCATION];
	const char *specs[EVCC_MAX_ALLOCATION];
	struct evcc_encoding encodings[EVCC_MAX_ALLOCATION];
};

static void batch_add(const struct evcc_session *session, struct batch *batch,
		      struct evcc_part *part)
{
	batch->parts[batch->count] = part;
	batch->specs[batch->count++] = session->specs[part->opened.spec];
}

static void batch_accept(const struct batch *batch)
{
	for (size_t i = batch->pinned; i < batch->count; i++)
		batch->parts[i]->encoding = batch->encodings[i];
}

/* On POWER, names without _GRPn get a group that holds them all if there is one. */
static void choose_power_group(struct evcc_session *session, const struct evcc_kind *kind,
			       struct batch *batch)
{
	batch->count = batch->pinned = 0;
	for (size_t i = 0; i < session->part_count && batch->count < EVCC_MAX_ALLOCATION; i++) {
		if (session->parts[i].kind == kind && session->parts[i].encoding.group)
			batch_add(session, batch, &session->parts[i]);
	}
	if (batch->count > 1 && !evcc_encode_all(&kind->cpu, batch->specs, batch->count,
						 evcc_spec_form(session), batch->encodings, NULL))
		batch_accept(batch);
}

/* Keep room for events that are always on: the NMI watchdog's cycles, and a reference. */
static void allow_for_pinned(const struct evcc_session *session, const struct evcc_kind *kind,
			     struct evcc_cpu *cpu, struct batch *batch)
{
	unsigned pinned = evcc_sysctl(&session->options, "nmi_watchdog", 0) != 0;
	struct evcc_encoding *cycles = batch->encodings;

	batch->pinned = 0;
	/* AMD's family 15h counts cycles on three of its counters only, as its table says. */
	if (pinned && cpu->row->scheme == EVCC_SCHEME_AMD &&
	    !evcc_encode(cpu, cpu->default_event, EVCC_COUNTING, cycles) &&
	    cycles->config == 0x76) {
		batch->specs[batch->pinned++] = cpu->default_event;
		pinned = 0;
	}
	pinned += evcc_reference_on(session, kind->cpu.pmu) != NULL;
	cpu->counters -= cpu->counters > pinned ? pinned : 0;
}

/* The kernel decides this as it boots, so threads that were switched off later still count. */
static bool booted_with_smt(const struct evcc_session *session)
{
	char active[4];
	char control[16];

	evcc_file_text(&session->options, "/sys/devices/system/cpu/smt/active", active,
		       sizeof(active));
	evcc_file_text(&session->options, "/sys/devices/system/cpu/smt/control", control,
		       sizeof(control));
	return session->core.counters < 8 && (active[0] != '0' || !strcmp(control, "off"));
}

/*
 * From Sandy Bridge to Haswell, events 0xd0 to 0xd3 spoil the sibling thread's counts. While one is
 * in use, the kernel lets a thread have two of its four counters (x86_schedule_events in
 * arch/x86/events/core.c).
 */
static bool has_half_the_counters(const struct evcc_session *session)
{
	static const uint8_t models[] = {0x2a, 0x2d, 0x3a, 0x3e, 0x3c, 0x3f, 0x45, 0x46};
	const struct evcc_id *id = &session->core.id;

	if (strcmp(id->name, "GenuineIntel") != 0 || id->fields[EVCC_X86_FAMILY] != 6 ||
	    !memchr(models, (int)id->fields[EVCC_X86_MODEL], sizeof(models)))
		return false;
	for (size_t i = 0; i < session->part_count; i++) {
		const struct evcc_encoding *encoding = &session->parts[i].encoding;

		if (encoding->type == PERF_TYPE_RAW && (encoding->config & 0xfc) == 0xd0)
			return booted_with_smt(session);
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

static void form_groups(struct evcc_session *session, const struct evcc_kind *kind,
			struct batch *batch)
{
	const bool halved = has_half_the_counters(session);
	struct evcc_cpu cpu = kind->cpu;

	allow_for_pinned(session, kind, &cpu, batch);
	batch->count = batch->pinned;
	for (size_t i = 0; i < session->part_count; i++) {
		struct evcc_part *part = &session->parts[i];

		if (part->kind != kind || part->encoding.marks & EVCC_NO_COUNTER)
			continue;
		if (batch->count == EVCC_MAX_ALLOCATION)
			batch->count = batch->pinned;
		batch_add(session, batch, part);
		if (batch->count == batch->pinned + 1)
			continue;
		if (evcc_allocate(&cpu, batch->specs, batch->count, EVCC_COUNTING, batch->encodings,
				  NULL) ||
		    (halved && !fits_in_half(batch))) {
			batch->count = batch->pinned;
			batch_add(session, batch, part);
		} else {
			batch_accept(batch);
			part->leader = batch->parts[batch->pinned]->leader;
		}
	}
}

int evcc_group_parts(struct evcc_session *session)
{
	struct batch *batch = malloc(sizeof(*batch));

	if (!batch)
		return evcc_fail_to(session->error, "allocate memory");
	for (size_t i = 0; i < session->kind_count; i++) {
		choose_power_group(session, &session->kinds[i], batch);
		if (!session->sampling)
			form_groups(session, &session->kinds[i], batch);
	}
	free(batch);
	return 0;
}
