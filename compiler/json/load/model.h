/* A model's files and the map file, of Linux or perfmon. Each record goes to its unit's PMU. */
#ifndef JSON_LOAD_MODEL_H
#define JSON_LOAD_MODEL_H

#include "machines/map_rows.h"
#include "json/core/draft.h"
#include "json/uncore/uncore_entry.h"

/* The events for one kind of core, or those that name no kind. */
struct core_events {
	const struct core_kind *kind;
	struct draft draft;
	bool exists;            /* some event names the kind, and spells it right */
	bool is_wanted;         /* by --cpu; known once it exists */
	struct text first_name; /* the place of that event's name */
	struct core_events *next;
};

struct model_reading {
	/* The caller sets these, and zeroes the rest. */
	struct json_reader *reader;
	const char *name; /* the CPU's; where units name kinds of core, each adds "/PMU" */
	enum input_format format;
	const struct pmu_facts *pmu;
	struct text title;
	const struct map *standard; /* null where there are no standard events */
	struct model *model; /* the hybrid that the files are part of; null for a new model */
	const struct core_kind *file_kind; /* the kind of core of the whole CPU, or null */
	const char *metric_pmu; /* the kind of core that perfmon's next metrics are for, or null */
	bool is_chosen;         /* whatever --cpu says */
	bool is_partial;        /* only one of its files is read */
	bool is_system;         /* it is a sys/ directory, and has no CPU */
	bool reads_no_core;     /* the next files have no core events, "Unit" or not */

	struct core_events common;   /* the kinds of core follow it, by name */
	struct text last_other_unit; /* no core's, nor a misspelling of one */
	struct uncore_reading uncore;
	struct text where;

	/* What model_finish found, beside the model's CPUs. */
	struct cpu *only_cpu;                /* null if units name kinds of core */
	const struct core_kind *narrow_kind; /* one with a native model, compiled or not */
};

/* Whether --cpu could choose the model or one of its kinds of core. */
bool model_is_wanted(struct job *job, const char *name, enum choice choice);

/* The opposite, for a model that is known to exist: its globs are marked if it is left out. */
bool model_is_left_out(struct job *job, const char *name);

void model_read(struct model_reading *reading, const struct source *source);

/* Add the CPUs that --cpu chooses, and release the rest. */
void model_finish(struct model_reading *reading);

/* For a census, in place of the two above: add one CPU with no events. */
void model_stand_in(struct model_reading *reading);

/* Read the rows of map->source. The caller has set has_ids and kind too. */
void mapfile_read(struct job *job, struct mapfile *map);

/* Whether one of perfmon's files is named as a CPU's core events are. */
bool is_core_file(const char *path);

#endif
