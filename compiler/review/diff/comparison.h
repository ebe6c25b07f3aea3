/* Two versions of one model, or of one table that belongs to no CPU, while they are compared. */
#ifndef REVIEW_DIFF_COMPARISON_H
#define REVIEW_DIFF_COMPARISON_H

#include "review/diff/long_texts.h"
#include "review/diff/matching.h"
#include "review/diff/records/fields.h"
#include "review/meaning.h"

struct comparison {
	struct changes *changes;
	struct long_texts *long_texts;
	struct arena scratch;
	const char *name;
	const struct model *models[2]; /* null where the files are no model's */
	struct table *tables[2];       /* both empty for OProfile's files, and across formats */
	bool across_formats;
	bool is_narrowed; /* --cpu or --exclude-cpu may have left out some kinds of core */

	/* Numbers, from 1, for the distinct values in the formulas compared so far. */
	struct map values;
	uint32_t value_count;

	/* These are of the new version, and are made when first needed. */
	struct users *users;
	struct event_names *event_names;
};

/* The changes of one entry while they are found. Start it zeroed. */
struct entry_changes {
	struct change of[CHANGE_KINDS];
};

/* core_entries.c: the entries of one of the model's CPUs. */
void diff_core_entries(struct comparison *comparison, const struct compared_cpu sides[2]);

/* power_groups.c: which group a name without _GRPn takes. */
void diff_group_order(struct comparison *comparison, const struct compared_cpu sides[2],
		      const struct matching *entries);

/* uncore_entries.c */
void diff_uncore_entries(struct comparison *comparison);

/* other_records.c: metrics, groups, and every record that no entry of the IR stands for. */
void diff_other_records(struct comparison *comparison);

#endif
