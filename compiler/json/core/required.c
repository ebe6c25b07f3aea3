/* The events that Arm's architecture requires, which some CPUs' files take for granted. */
#include "json/core/draft.h"

/*
 * What PMUv3 requires of a core with a data cache and a branch predictor. The codes are those of
 * Linux's include/linux/perf/arm_pmuv3.h. Before v8, only the first is certain.
 */
static const struct required {
	const char *name;
	uint64_t code;
	const char *description;
} required[PMUV3_REQUIRED_EVENTS] = {
	{"CPU_CYCLES", 0x11, "Clock cycles of the core"},
	{"SW_INCR", 0x00, "Increments that software asks for"},
	{"L1D_CACHE_REFILL", 0x03, "Lines brought into the first-level data cache"},
	{"L1D_CACHE", 0x04, "Accesses to the first-level data cache"},
	{"INST_RETIRED", 0x08, "Instructions retired"},
	{"BR_MIS_PRED", 0x10, "Branches that were predicted wrongly or not at all"},
	{"BR_PRED", 0x12, "Branches that could be predicted"},
};

static bool draft_has(const struct draft *draft, const struct required *event)
{
	for (size_t i = 0; i < draft_size(draft); i++) {
		const struct entry *entry = &draft_events(draft)[i].entry;

		if (text_is(entry->name, event->name) ||
		    (entry->terms.code == event->code && !entry->defect))
			return true;
	}
	return false;
}

static void set_field(struct json_record *record, enum key_id id, const char *value)
{
	static const struct json_key key = {
		.name = {"required event", sizeof("required event") - 1}};

	record_set(record, id, &(struct json_field){&key, text_of(value), record->where});
}

void add_required_events(struct job *job, struct draft *draft, const struct map *standard,
			 struct text where)
{
	const size_t count = draft->pmu->required_events;

	for (const struct required *event = required; event < required + count; event++) {
		struct json_record record = {.job = job, .where = where};

		if (draft_has(draft, event) ||
		    (standard && !standard_find(standard, text_of(event->name))))
			continue;
		if (standard) {
			set_field(&record, KEY_STANDARD, event->name);
			standard_inherit(standard, &record);
		} else {
			set_field(&record, KEY_NAME, event->name);
			set_field(&record, KEY_CODE,
				  format_string(&job->arena, "%u", (unsigned)event->code));
			set_field(&record, KEY_BRIEF, event->description);
		}
		draft_add_event(draft, &record);
	}
}
