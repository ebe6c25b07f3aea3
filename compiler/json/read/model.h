/* One model's files in the dialect of Linux and perfmon: a CPU, or one for each kind of core. */
#ifndef READ_JSON_MODEL_H
#define READ_JSON_MODEL_H

#include "machines/map_rows.h"
#include "json/read/table.h"

/* The PMU's name in sysfs and in "Unit"; null for CORE_ANY. */
extern const char *const core_pmus[CORE_KINDS];

struct model_reading {
	/* The caller sets these, and zeroes the rest. */
	struct json_reader *reader;
	const char *name;
	enum input_format format;
	struct pmu_facts pmu;
	const struct map *standard; /* null where there are no standard events */
	bool is_chosen;             /* whatever --cpu says */
	bool is_partial;            /* only one of its files is read */

	struct table tables[CORE_KINDS];
	bool has_kind[CORE_KINDS];
	bool wants_kind[CORE_KINDS];
	bool only_skips;
	struct text
		last_unit; /* of another PMU, and no near miss; the next is likely to repeat it */
	LIST(struct skipped) skipped;
	struct text where, title;
	struct cpu *cpus[CORE_KINDS]; /* those that model_finish added */
};

/* Whether --cpu could choose the model or one of its kinds of core. No glob is marked. */
bool model_may_be_wanted(struct job *job, const char *name);

/* The opposite, for a model that is known to exist: its globs are marked if it is left out. */
bool model_is_left_out(struct job *job, const char *name);

void model_read(struct model_reading *model, const struct source *source);

/* Note the names in a file of uncore events or metrics. */
void model_skip(struct model_reading *model, const struct source *source);

/* Add the CPUs that --cpu chooses, and release the rest. */
void model_finish(struct model_reading *model);

/* Add the CPU of one of Arm's files, and the machines that it names. */
void arm_read(struct json_reader *reader, const struct source *source, const char *name);

#endif
