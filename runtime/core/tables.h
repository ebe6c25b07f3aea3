/* Reading the tables. */
#ifndef EVCC_CORE_TABLES_H
#define EVCC_CORE_TABLES_H

#include "core/libc.h"
#include "core/terms.h"

#include <evcc/format.h>

/* The implementer in MIDR whose cores have a PMU of their own design. */
#define EVCC_APPLE 0x61

/* The longest "EVENT.mask". */
#define EVCC_NAME_MAX EVCC_SLOT_LENGTH

#define EVCC_ARRAY(type, db, member) \
	((const type *)(const void *)((const char *)(db) + (db)->member))

static inline const char *evcc_name_of(const struct evcc_cpu *cpu, uint32_t row)
{
	return cpu->names + cpu->rows[row].name;
}

static inline const struct evcc_properties *evcc_properties_of(const struct evcc_cpu *cpu,
							       uint32_t row)
{
	return EVCC_ARRAY(struct evcc_properties, cpu->db, properties) + cpu->rows[row].properties;
}

static inline uint32_t evcc_mask_of(const struct evcc_cpu *cpu, uint32_t row)
{
	return evcc_properties_of(cpu, row)->mask_high | cpu->rows[row].mask;
}

static inline bool evcc_is_missing(const struct evcc_cpu *cpu,
				   const struct evcc_properties *properties)
{
	return properties->filter && cpu->missing >> (properties->filter - 1) & 1;
}

/* Arm's common events, which each core reports: 0x00 to 0x3f, and 0x4000 to 0x403f. */
static inline bool evcc_is_common_code(uint64_t code)
{
	return !(code & ~UINT64_C(0x403f));
}

/* Whether a code is one of those that the core lacks. */
static inline bool evcc_lacks_common(const struct evcc_cpu *cpu, uint64_t code)
{
	return evcc_is_common_code(code) && cpu->missing_common[code >> 14] >> (code & 0x3f) & 1;
}

static inline uint32_t evcc_all_counters(const struct evcc_cpu *cpu)
{
	return cpu->counters < 32 ? (UINT32_C(1) << cpu->counters) - 1 : UINT32_MAX;
}

static inline uint64_t evcc_counters_of(const struct evcc_cpu *cpu,
					const struct evcc_properties *properties)
{
	if (properties->fixed)
		return UINT64_C(1) << (EVCC_FIRST_FIXED + properties->fixed - 1);
	return properties->counters & evcc_all_counters(cpu);
}

/* The lowest of a set of counters, or -1. */
static inline int8_t evcc_lowest_counter(uint64_t counters)
{
	int8_t counter = 0;

	if (!counters)
		return -1;
	for (; !(counters & 1); counters >>= 1)
		counter++;
	return counter;
}

/* The event that a mask or an alternative belongs to. */
static inline uint32_t evcc_event_of(const struct evcc_cpu *cpu, uint32_t row)
{
	while (cpu->rows[row].kind != EVCC_EVENT)
		row--;
	return row;
}

static inline struct evcc_terms evcc_terms_of(const struct evcc_cpu *cpu, uint32_t row)
{
	const struct evcc_properties *properties = evcc_properties_of(cpu, row);
	struct evcc_terms terms;

	terms.code = cpu->rows[row].code;
	terms.config1 = terms.config2 = 0;
	if (properties->marks & EVCC_LARGE) {
		const struct evcc_large_values *large =
			EVCC_ARRAY(struct evcc_large_values, cpu->db, large) + terms.code;

		terms.code = (uint64_t)properties->code_high << 32 | large->code;
		terms.config1 = (uint64_t)large->config1_high << 32 | large->config1_low;
		terms.config2 = properties->config2;
	}
	terms.mask = evcc_mask_of(cpu, row);
	terms.marks = properties->marks & ~(EVCC_LARGE | EVCC_NAME_WITHHELD | EVCC_NAMED_DEFAULT);
	terms.cmask = properties->cmask;
	terms.fixed = properties->fixed;
	return terms;
}

/* The POWER group that a row lies in, or null. */
EVCC_INTERNAL const struct evcc_group *evcc_group_of(const struct evcc_cpu *cpu, uint32_t row);

/*
 * Whether a row is one of the event's masks. In vendor tables these are events in their own
 * right, whose names start with the stem (the first `length` bytes of the event's) and a dot.
 */
EVCC_INTERNAL bool evcc_in_family(const struct evcc_cpu *cpu, uint32_t event, size_t length,
				  uint32_t row);

/* Find the row for a name. Returns 0, EVCC_UNKNOWN_EVENT or EVCC_AMBIGUOUS. */
EVCC_INTERNAL int evcc_lookup(const struct evcc_cpu *cpu, const char *name, size_t length,
			      uint32_t *row);

/*
 * Step through the rows whose name is this one in some case. Start with *cursor 0. The result is
 * EVCC_NONE after the last.
 */
EVCC_INTERNAL uint32_t evcc_spelling_next(const struct evcc_cpu *cpu, const char *name,
					  size_t length, uint32_t *cursor);

/* Whether two texts of this length are equal but for the case of ASCII letters. */
EVCC_INTERNAL bool evcc_same_letters(const char *a, const char *b, size_t length);

/* As evcc_is_text, in any case. */
static inline bool evcc_is_name(const char *text, size_t length, const char *wanted)
{
	return strlen(wanted) == length && evcc_same_letters(wanted, text, length);
}

/* The hash of a name; see core/hash.h. */
EVCC_INTERNAL uint64_t evcc_hash_name(const char *name, size_t length);

/* What stands for a name that was left out: most of its hash, and whether it is a metric. */
static inline uint32_t evcc_skipped_word(const char *name, size_t length, bool metric)
{
	return (uint32_t)evcc_hash_name(name, length) << 1 | metric;
}

#endif
