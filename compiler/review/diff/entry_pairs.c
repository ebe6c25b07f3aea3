#include "review/diff/entry_pairs.h"
#include "review/diff/long_texts.h"

#include <inttypes.h>

/* The fields that belong to an event as a whole, and so cannot tell its masks apart. */
#define EVENT_FIELDS                                                                \
	(EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(CONFIG2) | \
	 EVCC_FIELD_BIT(FIXED))

/* Write what an entry is known by. Writing nothing leaves it out. */
typedef void entry_key(struct buffer *key, const struct compared_cpu *side,
		       const struct entry *entry);

struct pairing {
	const struct compared_cpu *sides;
	entry_key *key_of;
};

static void put_key(struct buffer *key, void *context, enum side side, size_t index)
{
	const struct pairing *pairing = context;
	const struct entry *entry = &pairing->sides[side].cpu->entries[index];

	if (entry->kind != EVCC_ALTERNATIVE)
		pairing->key_of(key, &pairing->sides[side], entry);
}

static void put_name(struct buffer *key, const struct compared_cpu *side, const struct entry *entry)
{
	const struct text name = entry->name.length ? entry->name : entry->event_at->name;

	(void)side;
	put_bytes(key, name.at, name.length);
	if (!entry->name.length) {
		put(key, ":");
		put_hex(key, entry->terms.mask);
	}
}

/* For a name that is defined twice. */
static void put_name_and_mask(struct buffer *key, const struct compared_cpu *side,
			      const struct entry *entry)
{
	put_name(key, side, entry);
	put_terms(key, &entry->terms, ~EVENT_FIELDS);
}

static void put_name_in_any_format(struct buffer *key, const struct compared_cpu *side,
				   const struct entry *entry)
{
	const struct text name = plain_name(&side->version->job->arena, entry->name, '_');

	put_bytes(key, name.at, name.length);
}

static void put_description(struct buffer *key, const struct compared_cpu *side,
			    const struct entry *entry)
{
	const struct text text = text_key(side->version->long_texts, entry->description);

	put(key, " ");
	put_bytes(key, text.at, text.length);
}

/* A mask that has only a number is still the same one if its description is. */
static void put_unnamed_description(struct buffer *key, const struct compared_cpu *side,
				    const struct entry *entry)
{
	if (entry->name.length)
		return;
	put_bytes(key, entry->event_at->name.at, entry->event_at->name.length);
	put_description(key, side, entry);
}

/* Several such masks may have one description. */
static void put_unnamed_whole(struct buffer *key, const struct compared_cpu *side,
			      const struct entry *entry)
{
	put_unnamed_description(key, side, entry);
	if (key->length)
		put_name_and_mask(key, side, entry);
}

static void put_encoding(struct buffer *key, const struct compared_cpu *side,
			 const struct entry *entry)
{
	/* Outside x86, one of OProfile's codes may mean another event on another counter. */
	const bool counters_matter = side->cpu->format == FORMAT_OPROFILE &&
				     !cpu_is(side->cpu, EVCC_X86_SELECT) &&
				     entry->counters != UINT32_MAX;

	put_format(key, "%d %d %s %" PRIx32, has_masks(side->cpu, entry), !entry->name.length,
		   entry_encoding(side, entry, false), counters_matter ? entry->counters : 0);
}

static void put_encoding_and_description(struct buffer *key, const struct compared_cpu *side,
					 const struct entry *entry)
{
	put_encoding(key, side, entry);
	put_description(key, side, entry);
}

/* Most entries stay where they were, and need no key. */
static void pair_in_place(struct matching *matching, const struct compared_cpu *sides)
{
	const struct cpu *old = sides[OLD].cpu;
	const struct cpu *new = sides[NEW].cpu;

	for (size_t i = 0; i < old->entry_count && i < new->entry_count; i++) {
		const struct entry *a = &old->entries[i];
		const struct entry *b = &new->entries[i];

		if (a->kind == b->kind && a->kind != EVCC_ALTERNATIVE &&
		    text_equal(a->name, b->name) && same_terms(&a->terms, &b->terms) &&
		    (a->name.length ||
		     (text_equal(a->event_at->name, b->event_at->name) &&
		      same_text(sides->version->long_texts, a->description, b->description))))
			match_up(matching, i, i);
	}
}

struct matching pair_entries(struct arena *scratch, const struct compared_cpu sides[2])
{
	static entry_key *const keys[] = {
		put_unnamed_whole,      put_unnamed_description,      put_name_and_mask, put_name,
		put_name_in_any_format, put_encoding_and_description, put_encoding};
	struct pairing *pairing = NEW(scratch, struct pairing);
	struct matching matching = matching_start(scratch, pairing, sides[OLD].cpu->entry_count,
						  sides[NEW].cpu->entry_count);

	pairing->sides = sides;
	pair_in_place(&matching, sides);
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		pairing->key_of = keys[i];
		match_by(&matching, put_key);
	}
	return matching;
}
