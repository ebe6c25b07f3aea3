/* The database in the layout of <evcc/format.h>, ready to be written as C or used in memory. */
#ifndef TABLES_TABLES_H
#define TABLES_TABLES_H

#include "base/buffer.h"
#include "ir/job.h"

/* In the order that they are laid out: what every lookup needs comes first, and prose last. */
enum part {
	PART_CPUS,
	PART_MATCHES,
	PART_RANGES,
	PART_PROPERTIES,
	PART_NAMES,
	PART_LARGE,
	PART_GROUPS,
	PART_WORDS,
	PART_ROWS,
	PART_DESCRIPTIONS,
	PART_PAIRS,
	PART_TEXTS,
	PART_COUNT
};

struct tables {
	struct buffer parts[PART_COUNT]; /* each the bytes of an array */
	bool has_descriptions;
};

#define PART_ITEMS(tables, part, type) ((const type *)(const void *)(tables)->parts[part].bytes)
#define PART_LENGTH(tables, part, type) ((uint32_t)((tables)->parts[part].length / sizeof(type)))

/*
 * With descriptions, a CPU's rows are its entries, index for index. Returns false, after saying
 * so, if the offsets of the format cannot span the tables.
 */
bool tables_build(const struct database *database, bool with_descriptions, struct tables *tables);
void tables_release(struct tables *tables);

/* The tables as the runtime reads them. */
const struct evcc_db *tables_image(const struct tables *tables, struct arena *arena);

/*
 * Keep the events of which some name is chosen, with their masks; with no such globs, all. Then
 * drop each excluded name. An event takes its masks with it.
 */
void select_events(struct database *database, const struct globs *chosen,
		   const struct globs *excluded);

/* For tables.c: add a CPU's hash to the words, and fill in those fields of its row. */
void add_cpu_hash(struct tables *tables, const struct cpu *cpu, const struct entry *const *rows,
		  struct evcc_cpu_row *row, struct arena *scratch);

#endif
