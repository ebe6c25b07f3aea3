/* A core PMU while its files are being read. */
#ifndef JSON_READ_DRAFT_H
#define JSON_READ_DRAFT_H

#include "base/buffer.h"
#include "json/read/values.h"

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

#endif
