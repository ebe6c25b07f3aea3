#include "machines/sets.h"
#include "json/load/loaders.h"

#include <inttypes.h>

static void take_event(void *draft, struct json_record *record)
{
	if (!record_has(record, KEY_NAME) && record_has(record, KEY_CODE)) {
		struct json_field name = record->fields[KEY_CODE];

		name.value = text_of(format_string(&record->job->arena, "EVENT_0x%02" PRIX64,
						   field_number(record, KEY_CODE, 64)));
		record_set(record, KEY_NAME, &name);
	}
	check_extra_keys(VOCABULARY_ARM_EVENT, record, true);
	/* With neither, it is a signal on the event bus that no counter can select. */
	if (record_has(record, KEY_NAME))
		draft_add_event(draft, record);
}

/* The id is MIDR's implementer, then its part number. */
static void take_id(struct job *job, uint64_t id, struct cpu *cpu)
{
	const uint64_t part = id & 0xfff;
	struct machines *machines;

	if (!id)
		return;
	/* Of the cores before v8, Linux filters modes on these alone (drivers/perf/arm_v7_pmu.c).
	 */
	if (part == 0xc07 || (part >= 0xc0d && part <= 0xc0f))
		cpu->flags &= (uint8_t)~EVCC_NO_MODES;
	machines = LIST_ADD(&job->arena, &job->database.machines);
	*machines = machines_of_arm_part(&job->arena, id >> 12, part);
	machines->cpu = cpu;
}

void load_arm_file(struct json_reader *reader, const struct source *source, const char *name)
{
	struct job *job = reader->job;
	/* The version may follow the events, which are read alike for all versions. */
	struct draft draft = {.pmu = pmu_of_arm(text_of("armv8"))};
	struct json_file file = {.source = source,
				 .vocabulary = VOCABULARY_ARM_EVENT,
				 .take = take_event,
				 .context = &draft,
				 .list_help = "make 'events' an array"};
	struct json_record *header = &file.header;
	struct cpu *cpu;

	file.kept = job_keep_file(job, name, source, KEPT_LIST);
	json_read(reader, &file);
	draft.pmu = pmu_of_arm(record_text(header, KEY_ARCHITECTURE));
	cpu = job_add_cpu(job, NULL, name, source_start(source), FORMAT_ARM, draft.pmu->scheme);
	if (record_text(header, KEY_TITLE).length)
		cpu->title = text_tidy(&job->arena, record_text(header, KEY_TITLE));
	draft.counters = (uint8_t)field_number(header, KEY_COUNTER_COUNT, 5);
	/* A file with no id is a list of common events, and one with no version could be v6. */
	if (record_has(header, KEY_CPUID) && record_has(header, KEY_ARCHITECTURE))
		add_required_events(job, &draft, NULL, cpu->where);
	draft_finish(job, &draft, cpu);
	take_id(job, field_number(header, KEY_CPUID, 20), cpu);
	buffer_release(&draft.events);
}
