/* Building the minimal perfect hash of names that runtime/core/hash.h reads. */
#ifndef TABLES_NAME_HASH_H
#define TABLES_NAME_HASH_H

#include "ir/ir.h"

#include <stdint.h>

struct hash_key {
	uint64_t hash;
	uint32_t slot; /* what its slot is to hold; not 0 */
};

struct perfect_hash {
	uint32_t *words; /* the pilots, then the slots, then the spilled slots */
	uint32_t bucket_count, slot_count, spill_count;
};

/*
 * This cannot fail, and takes linear time on any keys. One that cannot have a slot to itself, as
 * when two hash alike, is spilled, and the slot that it leads to is marked EVCC_SLOT_CAREFUL.
 */
struct perfect_hash perfect_hash_build(struct arena *arena, const struct hash_key *keys,
				       uint32_t count);

/* A name without its _GRPn, or else up to its first dot. */
struct text entry_stem(const struct entry *entry);

/*
 * The hash, in the arena, from a name to its index in `rows`. Stems are keys too: in vendor JSON
 * one leads to the names that continue it, and on POWER it stands for the event in any group.
 */
struct perfect_hash hash_names(struct arena *arena, const struct cpu *cpu,
			       const struct entry *const *rows, uint32_t count);

/* The same for a model's settled uncore events. A name leads to the first event that has it. */
struct perfect_hash hash_uncore_names(struct arena *arena, const struct entry *entries,
				      uint32_t count);

#endif
