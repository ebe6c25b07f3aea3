/* The names that lead to a CPU's rows. */
#include "core/spelling.h"
#include "core/tables.h"
#include "tables/perfect.h"
#include "tables/tables.h"

struct keys {
	struct hash_key *items;
	uint32_t count;
	struct map prefixes; /* how often each has been met */
};

static void add_key(struct keys *keys, struct text name, uint32_t row, bool careful)
{
	keys->items[keys->count++] =
		(struct hash_key){evcc_hash_name(name.at, name.length),
				  row << EVCC_SLOT_ROW_SHIFT | (careful ? EVCC_SLOT_CAREFUL : 0) |
					  (uint32_t)name.length};
}

/* The start of a name that may stand for it, or the whole name. */
static struct text prefix_of(const struct cpu *cpu, const struct entry *entry)
{
	struct text rest = entry->name;
	struct text prefix = entry->name;
	uint32_t group;

	if (entry->kind == EVCC_EVENT && entry->group)
		prefix = name_without_group(entry->name, &group);
	else if (entry->kind == EVCC_EVENT && cpu->format != FORMAT_OPROFILE)
		text_split(&rest, '.', &prefix);
	return prefix;
}

/* A name that is whole wins over the same text as a prefix, and a sound row over a withheld one. */
static void add_prefixes(struct keys *keys, const struct cpu *cpu, const struct entry *const *rows,
			 uint32_t row_count, bool has_withheld)
{
	struct text *prefixes = arena_take_raw(keys->prefixes.arena, sizeof(*prefixes) * row_count);
	struct text last = {0};

	map_expect(&keys->prefixes, row_count / 2);

	for (uint32_t row = 0; row < row_count; row++) {
		const struct text prefix = prefix_of(cpu, rows[row]);

		prefixes[row] = prefix;
		if (prefix.length == rows[row]->name.length) {
			map_slot(&keys->prefixes, prefix)->number++;
			prefixes[row].length = 0;
		} else if (!cpu->grouped && text_equal(prefix, last)) {
			prefixes[row].length = 0;
		}
		last = prefix;
	}
	for (int withheld = 0; withheld <= has_withheld; withheld++) {
		for (uint32_t row = 0; row < row_count; row++) {
			const struct entry *entry = rows[row];

			if (prefixes[row].length && withheld == (cpu->grouped && entry->defect) &&
			    !map_slot(&keys->prefixes, prefixes[row])->number++)
				add_key(keys, prefixes[row], row, !cpu->grouped || entry->defect);
		}
	}
}

struct spilled {
	const char *name;
	uint32_t slot;
};

/* Among equal names a sound row comes first, since the first is the one that is found. */
static int by_spelling(const void *first, const void *second)
{
	const struct spilled *a = first;
	const struct spilled *b = second;
	int order = evcc_spelling_order(a->slot, a->name, b->name, b->slot & EVCC_SLOT_LENGTH);

	if (!order)
		order = (int)(a->slot & EVCC_SLOT_CAREFUL) - (int)(b->slot & EVCC_SLOT_CAREFUL);
	return order ? order : (a->slot > b->slot) - (a->slot < b->slot);
}

/* Any number of names may differ only in case, so the runtime searches them by halves. */
static void sort_spilled(const struct perfect_hash *hash, const struct entry *const *rows,
			 struct arena *scratch)
{
	uint32_t *slots = hash->words + hash->bucket_count + hash->slot_count;
	struct spilled *sorted = NEW_ARRAY(scratch, struct spilled, hash->spill_count);

	for (uint32_t i = 0; i < hash->spill_count; i++)
		sorted[i] =
			(struct spilled){rows[slots[i] >> EVCC_SLOT_ROW_SHIFT]->name.at, slots[i]};
	sort_items(sorted, hash->spill_count, sizeof(*sorted), by_spelling);
	for (uint32_t i = 0; i < hash->spill_count; i++)
		slots[i] = sorted[i].slot;
}

void add_cpu_hash(struct tables *tables, const struct cpu *cpu, const struct entry *const *rows,
		  struct evcc_cpu_row *row, struct arena *scratch)
{
	struct keys keys = {arena_take_raw(scratch, sizeof(struct hash_key) * row->row_count * 2),
			    0,
			    {scratch, NULL}};
	struct map withheld = {scratch, NULL};
	struct buffer *words = &tables->parts[PART_WORDS];
	struct perfect_hash hash;
	bool has_withheld = false;

	/* Only withheld rows can repeat a name. Each such name gets one key, and comes last. */
	for (uint32_t i = 0; i < row->row_count; i++) {
		const struct entry *entry = rows[i];

		if (entry->defect)
			has_withheld = true;
		else if (entry->name.length && entry->kind != EVCC_ALTERNATIVE)
			add_key(&keys, entry->name, i, false);
	}
	for (uint32_t i = 0; has_withheld && i < row->row_count; i++) {
		const struct entry *entry = rows[i];

		if (entry->name.length && entry->kind != EVCC_ALTERNATIVE && entry->defect &&
		    !map_slot(&withheld, entry->name)->number++)
			add_key(&keys, entry->name, i, true);
	}
	if (cpu->grouped || cpu->format != FORMAT_OPROFILE)
		add_prefixes(&keys, cpu, rows, row->row_count, has_withheld);

	hash = perfect_hash_build(scratch, keys.items, keys.count);
	sort_spilled(&hash, rows, scratch);
	row->first_word = PART_LENGTH(tables, PART_WORDS, uint32_t);
	row->bucket_count = hash.bucket_count;
	row->slot_count = hash.slot_count;
	row->spill_count = hash.spill_count;
	row->skipped_count = (uint32_t)cpu->model->skipped.count;
	put_bytes(words, hash.words,
		  ((size_t)hash.bucket_count + hash.slot_count + hash.spill_count) *
			  sizeof(uint32_t));
	for (size_t i = 0; i < cpu->model->skipped.count; i++) {
		const struct skipped *skipped = &cpu->model->skipped.items[i];
		const uint32_t word = evcc_skipped_word(skipped->name.at, skipped->name.length,
							skipped->is_metric);

		put_bytes(words, &word, sizeof(word));
	}
}
