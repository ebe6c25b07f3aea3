/* Tables while they are being built: adding items and strings, and sharing equal ones. */
#ifndef TABLES_PACKER_H
#define TABLES_PACKER_H

#include "base/limits.h"
#include "base/map.h"
#include "tables/name_hash.h"
#include "tables/pack.h"

#define MOST_PROPERTIES (UINT32_C(1) << 22)

struct packer {
	struct tables *tables;
	bool with_descriptions;
	struct arena arena;
	struct map stored[PART_COUNT]; /* where each item or string is, to share equal ones */
	struct map long_texts;         /* the same by address, so that each is hashed once */
	struct map cpus;               /* from a name to its index */
	uint32_t last_properties;      /* those of the row before */
};

static inline void add_items(struct packer *packer, enum part part, const void *items, size_t count)
{
	put_bytes(&packer->tables->parts[part], items, count * item_sizes[part]);
}

/* Returns its index. Items are compared as bytes, so their type must have no padding. */
static inline uint32_t add_shared(struct packer *packer, enum part part, const void *item)
{
	union map_value *slot = map_slot_copy(&packer->stored[part], item, item_sizes[part]);

	if (!slot->number) {
		add_items(packer, part, item, 1);
		slot->number = part_length(packer->tables, part);
	}
	return (uint32_t)slot->number - 1;
}

/* Returns its offset. */
static inline uint32_t add_string(struct packer *packer, enum part part, struct text text)
{
	struct buffer *pool = &packer->tables->parts[part];
	union map_value *slot;

	if (!text.length)
		return 0;
	slot = map_slot(&packer->stored[part], text);
	if (!slot->number) {
		slot->number = pool->length;
		put_bytes(pool, text.at, text.length);
		put_bytes(pool, "", 1);
	}
	return (uint32_t)slot->number;
}

static inline uint32_t add_name(struct packer *packer, struct text name)
{
	return add_string(packer, PART_NAMES, name);
}

static inline uint32_t add_text(struct packer *packer, struct text text)
{
	union map_value *known;

	if (text.length <= LONG_TEXT_BYTES)
		return add_string(packer, PART_TEXTS, text);
	known = map_slot_copy(&packer->long_texts, &text, sizeof(text));
	if (!known->number)
		known->number = add_string(packer, PART_TEXTS, text);
	return (uint32_t)known->number;
}

static inline uint32_t add_description(struct packer *packer, const struct entry *entry)
{
	struct evcc_two_texts both;

	both.brief = add_text(packer, entry->description);
	if (!entry->long_description.length)
		return both.brief;
	both.more = add_text(packer, entry->long_description);
	return add_shared(packer, PART_PAIRS, &both) | EVCC_TWO_TEXTS;
}

static inline uint32_t add_rule_name(struct packer *packer, enum part part, enum rule_id rule)
{
	return add_string(packer, part,
			  text_of(format_string(&packer->arena, "%s: %s", rules[rule].name,
						rules[rule].summary)));
}

static inline void add_hash(struct packer *packer, enum part part, struct perfect_hash hash,
			    struct evcc_cpu_row *row)
{
	row->first_word = part_length(packer->tables, part);
	row->bucket_count = hash.bucket_count;
	row->slot_count = hash.slot_count;
	row->spill_count = hash.spill_count;
	add_items(packer, part, hash.words,
		  (size_t)hash.bucket_count + hash.slot_count + hash.spill_count);
}

/* After the models and every CPU's rows. A table's rows are its model's entries, index for index.
 */
void add_uncore_tables(struct packer *packer, const struct database *database);

/* After the models. A set's rows are its metrics, index for index. */
void add_metric_sets(struct packer *packer, const struct database *database);

#endif
