/* A map file's rows: which machines use which table. The first row that matches wins. */
#ifndef MACHINES_MAP_ROWS_H
#define MACHINES_MAP_ROWS_H

#include "ir/job.h"
#include "machines/id_patterns.h"

/* A kind of core that a hybrid may have. A new one is one row in core_kinds.c. */
struct core_kind {
	const char *pmu;  /* in sysfs, and in an event's "Unit" */
	const char *role; /* in the last column of perfmon's map file */

	/* From CPUID leaf 0x1a. With native model 0, a kind has those that no other kind has. */
	unsigned core_type, native_model;

	/* How the cores' names end, for a perfmon file with no map row. The last match wins. */
	const char *codenames[2];
};

/* It ends with a row of zeros. */
extern const struct core_kind core_kinds[];

/* The kind with this PMU or this role, in any case; or null. */
const struct core_kind *core_kind_of_pmu(struct text pmu);
const struct core_kind *core_kind_of_role(struct text role);

struct map_row {
	struct text id, path_at;
	const char *path; /* from the map file's directory; "/", which no file has, if faulty */
	bool is_core;
	bool has_names; /* its file lists uncore events or metrics */
	bool has_metrics;
	const struct core_kind *kind; /* perfmon's core role, or null */
	struct pattern_sets sets;
	const struct machines *guess; /* if the id is unreadable, all that it may be meant for */

	/* For the loader to fill in. */
	bool is_present;
	const struct cpu *cpu;               /* its compiled table; or else, in Linux's tree: */
	const struct model *hybrid;          /* with a compiled table for some kind of core */
	const struct core_kind *narrow_kind; /* one that takes some cores of another kind's type */
};

struct mapfile {
	const struct source *source;
	bool has_ids; /* false for an architecture that detection does not know */
	enum evcc_id_kind kind;
	bool pads_models; /* as FreeBSD does: AuthenticAMD-25-01 */
	bool is_faulty;   /* it has a fatal finding, so a row may be missing */
	LIST(struct map_row) rows;
};

/* Set the guess of a row whose id is unreadable from its sound start, as "GenuineIntel-6-". */
void map_row_guess(struct arena *arena, struct mapfile *map, struct map_row *row);

/* Keep a set to one value of a hybrid's field, and to 0, with which an id asks for every core. */
void add_core_test(struct arena *arena, struct machines *set, size_t field, uint64_t value);

/* Add the machines of the compiled rows, and of other rows that stand in front of them. */
void mapfile_add_machines(struct job *job, const struct mapfile *map);

/* Warn of rows that earlier rows leave no machine for. */
void mapfile_check_order(struct job *job, const struct mapfile *map);

#endif
