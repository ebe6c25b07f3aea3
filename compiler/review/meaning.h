/* What entries mean, as the runtime encodes them and as text, and which CPUs to compare. */
#ifndef REVIEW_MEANING_H
#define REVIEW_MEANING_H

#include "base/buffer.h"
#include "ir/job.h"

/* The marks that a diff shows as part of the description. */
#define DESCRIPTION_MARKS (EVCC_DEPRECATED | EVCC_ERRATA)

/* One side of a comparison. Start it as {job}. */
struct version {
	struct job *job;
	const struct evcc_db *db;      /* built when first needed */
	bool too_large;                /* its tables cannot be built, and the user has been told */
	struct long_texts *long_texts; /* shared by the two sides of a diff */
};

/* A CPU, with the version that it belongs to and its index there. */
struct compared_cpu {
	struct version *version;
	const struct cpu *cpu;
	size_t index;
};

static inline struct compared_cpu compared_cpu_at(struct version *version, size_t index)
{
	return (struct compared_cpu){version, version->job->database.cpus.items[index], index};
}

/* The runtime's tables. Null if they cannot be built. */
const struct evcc_db *version_tables(struct version *version);

/* Run the CPU's scheme on an entry, withheld or not, with these marks added. */
struct evcc_encoding encode_entry(const struct compared_cpu *side, const struct entry *entry,
				  uint32_t marks);

/* Write " name=0x1" for each of these fields that is not 0, or " name" for a one-bit field. */
void put_terms(struct buffer *out, const struct evcc_terms *terms, uint32_t fields);

/* Whether every field is equal, and every mark but DESCRIPTION_MARKS. */
bool same_terms(const struct evcc_terms *a, const struct evcc_terms *b);

/* An encoding as text: "0x1c3", and whatever else is programmed. */
const char *encoding_text(struct arena *arena, const struct evcc_encoding *encoding);

/* The same for an entry, with its registers, whether it is withheld, and its alternatives. */
const char *entry_encoding(const struct compared_cpu *side, const struct entry *entry,
			   bool with_precision);

/* "precise", "may-be-precise" or "not-precise". Only some formats can tell the last two apart. */
const char *entry_precision(const struct compared_cpu *side, const struct entry *entry,
			    bool across_formats);

/* Where and how it may be used. `across_formats` leaves out what only some formats can say. */
const char *entry_constraints(const struct compared_cpu *side, const struct entry *entry,
			      bool across_formats);

/* "EVENT", "EVENT.mask" or, for a mask that has only a number, "EVENT:0x4". */
struct text entry_label(struct arena *arena, const struct entry *entry);

/* A name in lower case, with `dot` for each dot: formats differ in both. */
struct text plain_name(struct arena *arena, struct text name, char dot);

/* How many entries the name has: this one, and the alternatives that follow it. */
size_t count_ways(const struct cpu *cpu, const struct entry *entry);

/* Whether an event has masks of its own, as opposed to being one encoding. */
bool has_masks(const struct cpu *cpu, const struct entry *entry);

struct partners {
	size_t *items; /* indexes of the other version's CPUs */
	size_t count, capacity;
};

/*
 * For each CPU of `ours`, those of `theirs` that stand for the same hardware: the only one if each
 * has one, else the one with its name, else those that some machine would be detected as too.
 */
struct partners *find_partners(struct version *ours, struct version *theirs);

#endif
