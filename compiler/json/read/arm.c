/* Arm's own files: one CPU each, with its id inside. */
#include "machines/sets.h"
#include "json/read/model.h"
#include "json/read/required.h"

#include <inttypes.h>
#include <strings.h>

struct reading {
	struct job *job;
	struct table table;
};

static void take_event(void *context, struct record *record)
{
	static const struct pmu_facts any_arm = {.scheme = EVCC_SCHEME_ARMV8};
	struct reading *reading = context;
	struct job *job = reading->job;

	if (!record_field(record, KEY_NAME) && record_field(record, KEY_CODE)) {
		struct field name = record->fields[KEY_CODE];

		name.value = text_of(format_string(&job->arena, "EVENT_0x%02" PRIX64,
						   field_number(job, record, KEY_CODE, 64)));
		record_set(record, KEY_NAME, &name);
	}
	settle_strays(job, VOCABULARY_ARM_EVENT, record, true);
	/* With neither, it is a signal on the event bus that no counter can select. */
	if (record_field(record, KEY_NAME))
		table_add_event(job, &reading->table, &any_arm, record);
}

/* The counters are the fewest that an application core of that version has. */
static struct pmu_facts facts_of(struct text architecture)
{
	const bool is_named = architecture.length > 4 && !strncasecmp(architecture.at, "armv", 4);
	struct pmu_facts pmu = {EVCC_SCHEME_ARMV8, 6, EVCC_ASK_COUNTERS, LAYOUT_PLAIN};

	if (is_named && (architecture.at[4] == '6' || architecture.at[4] == '7')) {
		pmu.scheme = architecture.at[4] == '6' ? EVCC_SCHEME_ARMV6 : EVCC_SCHEME_ARMV7;
		pmu.counters = 2;
	}
	return pmu;
}

/* The id is MIDR's implementer, then its part number. */
static void add_machines(struct job *job, struct record *header, const struct cpu *cpu)
{
	const uint64_t id = field_number(job, header, KEY_CPUID, 20);
	struct machines *machines;

	if (!id)
		return;
	machines = LIST_ADD(&job->arena, &job->database.machines);
	*machines = machines_of_arm_part(&job->arena, id >> 12, id & 0xfff);
	machines->cpu = cpu;
}

/* Of the cores before v8, Linux filters modes on these alone (drivers/perf/arm_v7_pmu.c). */
static bool has_mode_filter(struct job *job, struct record *header, const struct cpu *cpu)
{
	const uint64_t part = field_number(job, header, KEY_CPUID, 20) & 0xfff;

	return cpu->scheme == EVCC_SCHEME_ARMV8 || part == 0xc07 ||
	       (part >= 0xc0d && part <= 0xc0f);
}

void arm_read(struct json_reader *reader, const struct source *source, const char *name)
{
	struct job *job = reader->job;
	struct reading reading = {.job = job};
	struct json_file file = {.source = source,
				 .vocabulary = VOCABULARY_ARM_EVENT,
				 .take = take_event,
				 .context = &reading};
	const bool is_whole = json_read(reader, &file);
	const struct pmu_facts pmu = facts_of(record_text(&file.header, KEY_ARCHITECTURE));
	struct cpu *cpu = job_add_cpu(job, name, source_start(source), FORMAT_ARM, pmu.scheme);

	if (is_whole && !file.has_list)
		finding_help(&job->findings,
			     report(&job->findings, RULE_SYNTAX, cpu->where, NO_SUBJECT,
				    "the file has no list of events"),
			     "make 'events' an array");
	if (record_text(&file.header, KEY_TITLE).length)
		cpu->title = text_tidy(&job->arena, record_text(&file.header, KEY_TITLE));
	reading.table.counters = (uint8_t)field_number(job, &file.header, KEY_COUNTER_COUNT, 5);
	/* A file with no id is a list of common events, and one with no version could be v6. */
	if (record_field(&file.header, KEY_CPUID) && record_field(&file.header, KEY_ARCHITECTURE))
		add_required_events(job, &reading.table, &pmu, NULL, cpu->where);
	table_finish(job, &reading.table, &pmu, cpu);
	if (!has_mode_filter(job, &file.header, cpu))
		cpu->flags |= EVCC_NO_MODES;
	add_machines(job, &file.header, cpu);
	buffer_release(&reading.table.entries);
}
