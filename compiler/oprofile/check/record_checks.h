/* Warnings that need OProfile's records or text, which the IR no longer shows. */
#ifndef OPROFILE_CHECK_RECORD_CHECKS_H
#define OPROFILE_CHECK_RECORD_CHECKS_H

#include "oprofile/read/gather.h"

struct kept_mask {
	const struct mask_record *mask;
	bool is_unused; /* for certain */
};

/* What is kept of a CPU's records. */
struct reviewed_cpu {
	const struct cpu *cpu;
	bool has_descriptor;
	struct text unmatched; /* its own descriptor, if that should match machines and does not */
	const struct parsed_file *own_masks; /* or null */
	LIST(struct text) included_events;   /* a place in each such file */
	LIST(struct kept_mask) masks;
};

struct match_line {
	const struct setting *setting;
	const struct cpu *cpu;
};

/* What has to wait until the whole tree has been read. */
struct tree_review {
	struct oprofile_tree *from;
	size_t first_source;
	struct map included; /* the directories that some CPU includes */
	LIST(struct reviewed_cpu) cpus;
	LIST(struct match_line) matches; /* the first that matches a machine wins */
};

/* Call this for each CPU, and then check_tree. They warn only if the job wants warnings. */
void check_records(struct tree_review *review, const struct gathered *gathered,
		   const struct cpu *cpu, struct arena *scratch);
void check_tree(struct tree_review *review);

/* The rest is shared among the files of this folder. */

/* event_lines.c */
void check_definitions(struct findings *findings, const struct gathered *gathered,
		       const struct cpu *cpu, struct arena *scratch);
void check_orphan_mappings(struct findings *findings, const struct gathered *gathered,
			   const struct cpu *cpu, struct arena *scratch);

/* mask_lines.c */
void check_mask(struct findings *findings, const struct mask_record *mask, struct arena *scratch);
void check_joined_masks(struct findings *findings, const struct gathered *gathered,
			const struct event_record *record);

/* match_lines.c: the first for each CPU, and the second once all have been read. */
void check_match_lines(struct tree_review *review, const struct gathered *gathered,
		       const struct cpu *cpu);
void check_overlaps(struct tree_review *review);

/* libop_syntax.c: what evcc reads and OProfile's parser does not. */
void check_forms(struct findings *findings, const struct source *source, enum file_kind kind);

/* OProfile's parser has room for this many entries in a mask. */
#define OPROFILE_MOST_ENTRIES 64

#endif
