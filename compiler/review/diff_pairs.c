/* Which entry of the old version of a CPU became which of the new. */
#include "review/diff.h"
#include "review/diff_texts.h"

#include <inttypes.h>

bool same_terms(const struct evcc_terms *a, const struct evcc_terms *b)
{
	return a->mask == b->mask && !((a->marks ^ b->marks) & ~(uint32_t)NOTED_MARKS) &&
	       evcc_same_but_mask(a, b);
}

static void put_name(struct buffer *key, const struct compared_cpu *model,
		     const struct entry *entry)
{
	const struct text name = entry->name.length ? entry->name : entry->event_at->name;

	(void)model;
	put_bytes(key, name.at, name.length);
	if (!entry->name.length) {
		put(key, ":");
		put_hex(key, entry->terms.mask);
	}
}

/* For a name that is defined twice. */
static void put_name_and_mask(struct buffer *key, const struct compared_cpu *model,
			      const struct entry *entry)
{
	const uint32_t fields[] = {entry->terms.mask, entry->terms.marks & EVCC_ENCODED_MARKS,
				   entry->terms.cmask};

	put_name(key, model, entry);
	put_bytes(key, fields, sizeof(fields));
}

static void put_description(struct buffer *key, const struct compared_cpu *model,
			    const struct entry *entry)
{
	const struct text text = text_key(model, entry->description);

	put(key, " ");
	put_bytes(key, text.at, text.length);
}

/* A mask that has only a number is still the same one if its description is. */
static void put_unnamed_description(struct buffer *key, const struct compared_cpu *model,
				    const struct entry *entry)
{
	if (entry->name.length)
		return;
	put_bytes(key, entry->event_at->name.at, entry->event_at->name.length);
	put_description(key, model, entry);
}

/* Several such masks may have one description. */
static void put_unnamed_whole(struct buffer *key, const struct compared_cpu *model,
			      const struct entry *entry)
{
	put_unnamed_description(key, model, entry);
	if (key->length)
		put_name_and_mask(key, model, entry);
}

static void put_encoding(struct buffer *key, const struct compared_cpu *model,
			 const struct entry *entry)
{
	const char *encoding = entry_encoding(model, entry);

	/* Where the code alone is known, it may mean another event on another counter. */
	put_format(key, "%d %d %s %" PRIx32, has_masks(model->cpu, entry), !entry->name.length,
		   encoding,
		   model->cpu->scheme == EVCC_SCHEME_INTEL ||
				   model->cpu->format != FORMAT_OPROFILE ||
				   entry->counters == UINT32_MAX ||
				   model->cpu->scheme == EVCC_SCHEME_AMD
			   ? 0
			   : entry->counters);
}

static void put_encoding_and_description(struct buffer *key, const struct compared_cpu *model,
					 const struct entry *entry)
{
	put_encoding(key, model, entry);
	put_description(key, model, entry);
}

void pair_entries(struct pairing *pairing)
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
	pair_by(pairing, put_unnamed_whole);
	pair_by(pairing, put_unnamed_description);
	pair_by(pairing, put_name_and_mask);
	pair_by(pairing, put_name);
	pair_by(pairing, put_plain_name);
	pair_by(pairing, put_encoding_and_description);
	pair_by(pairing, put_encoding);
}
