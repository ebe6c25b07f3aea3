/* mapfile.csv, of Linux or of perfmon: which machines use which table. */
#ifndef READ_JSON_MAPFILE_H
#define READ_JSON_MAPFILE_H

#include "ir/job.h"
#include "machines/ids.h"
#include "json/read/core_kinds.h"
#include "json/read/vocabulary.h"

struct map_row {
	struct text id, path_at;
	const char *path; /* from the map file's directory; "/", which nothing has, if the row is
			     faulty */
	bool is_core;
	bool has_names;               /* its file lists uncore events or metrics */
	const struct core_kind *kind; /* perfmon's core role, or null */
	struct id_sets sets;
	struct id_sets guess; /* if the id is unreadable, one set: all that it may be meant for */

	/* For the loader to fill in. */
	bool is_present;
	const struct cpu *cpu;               /* its compiled table; or else, in Linux's tree: */
	const struct model *hybrid;          /* with a compiled table for some kind of core */
	const struct core_kind *narrow_kind; /* as in struct model_reading */
};

struct mapfile {
	const struct source *source;
	bool has_ids; /* false for an architecture that detection does not know */
	enum evcc_id_kind kind;
	bool pads_models; /* as FreeBSD does: AuthenticAMD-25-01 */
	bool is_faulty;   /* it has a fatal finding, so a row may be missing */
	LIST(struct map_row) rows;
};

/* Read the rows of map->source. The caller has set has_ids and kind too. */
void mapfile_read(struct job *job, struct mapfile *map);

/* Whether one of perfmon's files is named as a CPU's core events are. */
bool is_core_file(const char *path);

/* Add the machines of the compiled rows, and of other rows that stand in front of them. */
void mapfile_add_machines(struct job *job, const struct mapfile *map);

/* Warn of rows that earlier rows leave no machine for. */
void mapfile_check_order(struct job *job, const struct mapfile *map);

#endif
