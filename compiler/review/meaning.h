/* What entries mean, as the runtime encodes them and as text that can be compared and shown. */
#ifndef REVIEW_MEANING_H
#define REVIEW_MEANING_H

#include "ir/job.h"

/* One side of a comparison. Start it as {job}. */
struct version {
	struct job *job;
	const struct evcc_db *db;      /* built when first needed */
	bool too_large;                /* for tables, which has been said */
	struct long_texts *long_texts; /* see diff_texts.h */
};

/* A CPU of one. */
struct compared_cpu {
	struct version *version;
	const struct cpu *cpu;
	size_t index;
};

static inline struct compared_cpu model_at(struct version *version, size_t index)
{
	return (struct compared_cpu){version, version->job->database.cpus.items[index], index};
}

/* The runtime's tables. Null if they cannot be built. */
const struct evcc_db *version_tables(struct version *version);

/* Run the CPU's scheme on an entry, withheld or not, with these marks added. */
struct evcc_encoding encode_entry(const struct compared_cpu *model, const struct entry *entry,
				  uint32_t marks);

/* An encoding as text: "0x1c3", and whatever else is programmed. */
const char *encoding_text(struct arena *arena, const struct evcc_encoding *encoding);

/* The same for an entry, with its registers, whether it is withheld, and its alternatives. */
const char *entry_encoding(const struct compared_cpu *model, const struct entry *entry);

/* Where and how it may be used. `across_formats` leaves out what only some formats can say. */
const char *entry_constraints(const struct compared_cpu *model, const struct entry *entry,
			      bool across_formats);

/* "EVENT", "EVENT.mask" or, for a mask that has only a number, "EVENT:0x4". */
struct text entry_label(struct arena *arena, const struct entry *entry);

/* Whether an event has masks of its own, as opposed to being one encoding. */
bool has_masks(const struct cpu *cpu, const struct entry *entry);

#endif
