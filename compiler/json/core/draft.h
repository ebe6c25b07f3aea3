/* A core PMU while its files are being read, and the steps from records to a CPU. */
#ifndef JSON_CORE_DRAFT_H
#define JSON_CORE_DRAFT_H

#include "base/buffer.h"
#include "json/records/parser.h"

/* What else there is to know about a code that is the whole config. */
enum code_layout {
	LAYOUT_PLAIN,
	LAYOUT_POWER,
	LAYOUT_RISCV,
	LAYOUT_UNKNOWN /* a file alone that does not show its architecture */
};

/* What is known of a PMU without reading its events. load/architectures.c has the values. */
struct pmu_facts {
	enum evcc_scheme scheme;
	uint8_t counters; /* where the files do not say */
	uint8_t flags;    /* enum evcc_cpu_flag */
	enum code_layout layout;
	bool has_second_mask;    /* a second byte of it, as Intel's newer cores have */
	uint8_t required_events; /* how many of required.c's, from the first, every core has */
	uint8_t cycles_code;     /* for Arm's own files, where an event may lack its usual name */
};

struct draft_event {
	struct entry entry;
	bool lists_second_register; /* of Intel's two for off-core responses, and not the first */
};

/* Start it as {pmu}. */
struct draft {
	const struct pmu_facts *pmu;
	struct buffer events; /* struct draft_event, in the order read */
	uint8_t counters;     /* as the files state it, or 0 */
	uint8_t fixed_counters;
	struct text fixed_counters_at; /* absent unless the files state it */
	bool masks_choose_register;    /* one code serves both off-core registers, as on an Atom */
};

static inline const struct draft_event *draft_events(const struct draft *draft)
{
	return (const void *)draft->events.bytes;
}

static inline size_t draft_size(const struct draft *draft)
{
	return draft->events.length / sizeof(struct draft_event);
}

/* Make a core event of a record, which must have a name. */
void draft_add_event(struct draft *draft, struct json_record *record);

/* These two serve uncore events too. */
void read_description(const struct json_record *record, struct entry *entry);
const struct event_places *record_places(struct arena *arena, const struct json_record *record);

/* The fields of Intel's and AMD's event select, and the MSR that config1 fills. */
void read_event_select(struct draft *draft, struct json_record *record, struct draft_event *event);

/* Mark Intel's events that use an extra register and give no value for it. */
void find_missing_config1(struct cpu *cpu);

/* Mark the x86 entries whose masks may be combined. Call it after find_missing_config1. */
void find_bit_masks(struct cpu *cpu);

/* Read "Counter", once the entry has its name, code and mask, which may imply a fixed counter. */
void read_counters(const struct pmu_facts *pmu, struct json_record *record, struct entry *entry);

#define PMUV3_REQUIRED_EVENTS 7

/*
 * Add the events that Arm's architecture requires and whose name and code the draft lacks, placed
 * at `where`. With `standard`, each is that standard event, and one that is not there is left out.
 */
void add_required_events(struct job *job, struct draft *draft, const struct map *standard,
			 struct text where);

/* Give the CPU its entries in order, each name once, with counters and a default event. */
void draft_finish(struct job *job, const struct draft *draft, struct cpu *cpu);

#endif
