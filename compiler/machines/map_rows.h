/* A map file's rows: which machines use which table. The first row that matches wins. */
#ifndef MACHINES_MAP_ROWS_H
#define MACHINES_MAP_ROWS_H

#include "ir/job.h"
#include "machines/id_patterns.h"

enum core_kind {
	CORE_ANY, /* an event that names no kind; the only table of a CPU that is not a hybrid */
	CORE_ATOM,
	CORE_BIG,
	CORE_LOW_POWER,
	CORE_KINDS
};

struct map_row {
	struct text id, path_at;
	const char *path; /* from the map file's directory; "/", which no file has, if faulty */
	bool is_core;
	bool has_names;      /* its file lists uncore events or metrics */
	enum core_kind kind; /* perfmon's core role */
	struct pattern_sets sets;
	const struct machines *guess; /* if the id is unreadable, all that it may be meant for */

	/* For the loader to fill in. */
	bool is_present;
	bool has_low_power;                 /* that kind of core, compiled or not */
	const struct cpu *cpus[CORE_KINDS]; /* the compiled tables */
};

struct mapfile {
	const struct source *source;
	bool has_ids; /* false for an architecture that detection does not know */
	enum evcc_id_kind kind;
	bool pads_models; /* as FreeBSD does: AuthenticAMD-25-01 */
	bool is_faulty;   /* it has a fatal finding, so a row may be missing */
	LIST(struct map_row) rows;
};

/* For a row whose id is unreadable: set its guess from the sound start, such as "GenuineIntel-6-".
 */
void map_row_guess(struct arena *arena, struct mapfile *map, struct map_row *row);

/* Keep a set to one value of a hybrid's field, and to 0, with which an id asks for every core. */
void add_core_test(struct arena *arena, struct machines *set, size_t field, uint64_t value);

/* Add the machines of the compiled rows, and of other rows that stand in front of them. */
void mapfile_add_machines(struct job *job, const struct mapfile *map);

/* Warn of rows that earlier rows leave no machine for. */
void mapfile_check_order(struct job *job, const struct mapfile *map);

#endif
