/* From the records of one OProfile CPU to its entries. */
#ifndef RESOLVE_RESOLVER_H
#define RESOLVE_RESOLVER_H

#include "read/oprofile/gather.h"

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
	struct map defaults;    /* a mask's name to struct mask_default */
	LIST(struct entry) entries;
	bool full; /* the limit on names has been reported */
};

/* described.c: what the descriptor says about the CPU and about single entries. */
void describe_cpu(struct resolver *resolver, struct database *database);
void correct_entry(struct resolver *resolver, struct entry *entry);
void check_corrections(struct resolver *resolver);

/* masks.c */

/* Report the masks that a record names and the CPU lacks. Returns whether all can be used. */
bool masks_are_sound(struct resolver *resolver, const struct event_record *record);

/* The entry for a record with its default mask. */
struct entry entry_with_default(struct resolver *resolver, const struct event_record *record);

/* Add the record's masks to those of the event at `event`, the last one so far. */
void add_masks(struct resolver *resolver, size_t event, const struct event_record *record);

/* Add an entry, unless the CPU is at its limit. */
void add_entry(struct resolver *resolver, const struct entry *entry);

/* mappings.c: give each entry of a grouped POWER CPU its group and registers. */
void attach_mappings(struct resolver *resolver);

#endif
