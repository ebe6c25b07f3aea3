/* From the records of one OProfile CPU to its entries. */
#ifndef OPROFILE_RESOLVE_RESOLVER_H
#define OPROFILE_RESOLVE_RESOLVER_H

#include "oprofile/read/gather.h"

/* Add the CPU to the job's database. */
struct cpu *resolve_cpu(struct job *job, const struct gathered *gathered, struct arena *scratch);

/* The rest is shared among the files of this folder. */

struct resolver {
	struct findings *findings;
	struct arena *arena;   /* the job's */
	struct arena *scratch; /* released after this CPU */
	const struct gathered *gathered;
	struct cpu *cpu;
	struct map corrections; /* a name to struct correction */
	struct map mask_names;  /* "EVENT.mask" to its index in entries, plus one */
	struct map mask_uses;   /* a mask's name to struct mask_use */
	const struct mask_list *last_masks;
	LIST(struct entry) entries; /* in the job's arena */
	size_t dropped;             /* repeats, which count towards the limit too */
	bool full;                  /* the limit on names has been reported */
};

/* apply_descriptor.c: what the descriptor says about the CPU and about single entries. */
void describe_cpu(struct resolver *resolver, struct database *database);
void correct_entry(struct resolver *resolver, struct entry *entry);
void check_corrections(struct resolver *resolver);

/* event_masks.c */

/* A mask with its default worked out. */
struct mask_use {
	const struct mask_record *mask;
	const struct mask_entry *item; /* where the default comes from; null if nowhere */
	const struct finding *defect;  /* in the default */
};

/* What follows um:. */
struct mask_list {
	struct text text;
	LIST(const struct mask_use *) uses;
	size_t entry_count; /* about how many entries they make */
};

/* A record's masks, or null if one is broken or, which is reported, undefined. */
const struct mask_list *find_masks(struct resolver *resolver, const struct event_record *record);

/* The entry for a record with its default mask. */
struct entry entry_with_default(struct resolver *resolver, const struct event_record *record,
				const struct mask_list *masks);

/* Add the record's masks to those of the event at `event`, the last one so far. */
void add_masks(struct resolver *resolver, size_t event, const struct event_record *record,
	       const struct mask_list *masks);

/* Add an entry, unless the CPU is at its limit. */
void add_entry(struct resolver *resolver, const struct entry *entry);

/* event_mappings.c: give each entry of a grouped POWER CPU its group and registers. */
void attach_mappings(struct resolver *resolver);

#endif
