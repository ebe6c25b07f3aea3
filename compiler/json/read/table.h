/* The entries of one CPU while its files are being read. */
#ifndef READ_JSON_TABLE_H
#define READ_JSON_TABLE_H

#include "base/buffer.h"
#include "json/read/fields.h"

/* What else there is to know about a code that is the whole config. */
enum code_layout {
	LAYOUT_PLAIN,
	LAYOUT_POWER,
	LAYOUT_RISCV,
	LAYOUT_UNKNOWN /* a file alone that does not show its architecture */
};

/* What is known of a PMU without reading its events. */
struct pmu_facts {
	enum evcc_scheme scheme;
	uint8_t counters; /* where the files do not say */
	uint8_t flags;
	enum code_layout layout;
};

/* Start it zeroed. */
struct table {
	struct buffer entries; /* struct entry, in the order read */
	uint8_t counters;      /* as the files state it, or 0 */
	struct field fixed_count;
	uint8_t fixed_counters;
	bool masks_choose_register; /* one code serves both off-core registers, as on an Atom */

	/* The last counter list, which the next event is likely to repeat. */
	struct text last_list;
	uint32_t last_counters;
};

static inline size_t table_size(const struct table *table)
{
	return table->entries.length / sizeof(struct entry);
}

/* Add the event that a record with a name describes. */
void table_add_event(struct job *job, struct table *table, const struct pmu_facts *pmu,
		     struct record *record);

/* Fill in the fields that x86 has beside the code, which is given as a list. */
void read_x86_fields(struct job *job, struct table *table, enum evcc_scheme scheme,
		     struct record *record, const struct numbers *codes, struct entry *entry);

/* Find Intel's events that use an extra register and give no value, or the wrong mask, for it. */
void settle_extra_registers(const struct table *table, struct cpu *cpu);

/* Read "Counter", once the rest of the entry is known. */
void read_counters(struct job *job, struct table *table, enum evcc_scheme scheme,
		   struct record *record, struct entry *entry);

/* Give a CPU the table's entries, its counters and its default event. */
void table_finish(struct job *job, const struct table *table, const struct pmu_facts *pmu,
		  struct cpu *cpu);

#endif
