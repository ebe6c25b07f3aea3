#include "review/diff.h"

#include <inttypes.h>

/* The fields that belong to an event as a whole, and so cannot tell its masks apart. */
#define EVENT_FIELDS                                                                \
	(EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(CONFIG2) | \
	 EVCC_FIELD_BIT(FIXED))

/* Write what an entry is known by. Writing nothing leaves it out. */
typedef void key_function(struct buffer *key, const struct compared_cpu *side,
			  const struct entry *entry);

static void pair_up(struct pairing *pairing, size_t first, size_t second)
{
	pairing->partners[0][first] = &pairing->sides[1].cpu->entries[second];
	pairing->partners[1][second] = &pairing->sides[0].cpu->entries[first];
}

static bool make_key(const struct pairing *pairing, int which, size_t index, key_function *key_of,
		     struct buffer *key)
{
	const struct entry *entry = &pairing->sides[which].cpu->entries[index];

	key->length = 0;
	if (!pairing->partners[which][index] && entry->kind != EVCC_ALTERNATIVE)
		key_of(key, &pairing->sides[which], entry);
	return key->length;
}

/* Pair the entries that are still single and have equal keys, in their order. */
static void pair_by(struct pairing *pairing, key_function *key_of)
{
	const size_t count = pairing->sides[0].cpu->entry_count;
	struct map waiting = {pairing->scratch, NULL}; /* a key to its first index, plus one */
	struct buffer key = {0};
	size_t *next = NEW_ARRAY(pairing->scratch, size_t, count);

	for (size_t i = count; i--;) {
		union map_value *slot = make_key(pairing, 0, i, key_of, &key)
						? map_slot_copy(&waiting, key.bytes, key.length)
						: NULL;

		if (slot) {
			next[i] = slot->number;
			slot->number = i + 1;
		}
	}
	for (size_t i = 0; waiting.nodes && i < pairing->sides[1].cpu->entry_count; i++) {
		union map_value *slot = make_key(pairing, 1, i, key_of, &key)
						? map_find(&waiting, buffer_text(&key))
						: NULL;

		if (slot && slot->number) {
			pair_up(pairing, slot->number - 1, i);
			slot->number = next[slot->number - 1];
		}
	}
	buffer_release(&key);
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
	const struct text text = text_key(side, entry->description);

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
		   entry_encoding(side, entry), counters_matter ? entry->counters : 0);
}

static void put_encoding_and_description(struct buffer *key, const struct compared_cpu *side,
					 const struct entry *entry)
{
	put_encoding(key, side, entry);
	put_description(key, side, entry);
}

/* Most entries stay where they were, and need no key. */
static void pair_in_place(struct pairing *pairing)
{
	const struct cpu *old = pairing->sides[0].cpu;
	const struct cpu *new = pairing->sides[1].cpu;

	for (size_t i = 0; i < old->entry_count && i < new->entry_count; i++) {
		const struct entry *a = &old->entries[i];
		const struct entry *b = &new->entries[i];

		if (a->kind == b->kind && a->kind != EVCC_ALTERNATIVE &&
		    text_equal(a->name, b->name) && same_terms(&a->terms, &b->terms) &&
		    (a->name.length ||
		     (text_equal(a->event_at->name, b->event_at->name) &&
		      same_text(&pairing->sides[1], a->description, b->description))))
			pair_up(pairing, i, i);
	}
}

struct pairing pair_entries(struct arena *scratch, const struct compared_cpu *old,
			    const struct compared_cpu *new)
{
	struct pairing pairing = {.sides = {*old, *new}, .scratch = scratch};

	pairing.partners[0] = NEW_ARRAY(scratch, const struct entry *, old->cpu->entry_count);
	pairing.partners[1] = NEW_ARRAY(scratch, const struct entry *, new->cpu->entry_count);
	pair_in_place(&pairing);
	pair_by(&pairing, put_unnamed_whole);
	pair_by(&pairing, put_unnamed_description);
	pair_by(&pairing, put_name_and_mask);
	pair_by(&pairing, put_name);
	pair_by(&pairing, put_name_in_any_format);
	pair_by(&pairing, put_encoding_and_description);
	pair_by(&pairing, put_encoding);
	return pairing;
}
