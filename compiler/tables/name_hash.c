#include "tables/name_hash.h"
#include "base/map.h"
#include "core/spelling.h"
#include "core/tables.h"

struct keys {
	struct arena *arena;
	const struct entry *const *rows;
	uint32_t row_count;
	struct hash_key *items; /* room for two a row: its name and its stem */
	uint32_t count;
};

static void add_key(struct keys *keys, struct text name, uint32_t row, bool careful)
{
	keys->items[keys->count++] =
		(struct hash_key){evcc_hash_name(name.at, name.length),
				  row << EVCC_SLOT_ROW_SHIFT | (careful ? EVCC_SLOT_CAREFUL : 0) |
					  (uint32_t)name.length};
}

/* Only withheld rows can repeat a name. Each such name gets one key, after the sound ones. */
static void add_whole_names(struct keys *keys, bool withheld)
{
	struct map seen = {keys->arena, NULL};

	for (uint32_t row = 0; row < keys->row_count; row++) {
		const struct entry *entry = keys->rows[row];

		if (withheld == !!entry->defect && entry->name.length &&
		    entry->kind != EVCC_ALTERNATIVE &&
		    (!withheld || !map_slot(&seen, entry->name)->number++))
			add_key(keys, entry->name, row, withheld);
	}
}

struct text entry_stem(const struct entry *entry)
{
	struct text rest = entry->name;
	struct text stem = entry->name;
	uint32_t group;

	if (entry->group)
		return name_without_group(entry->name, &group);
	text_split(&rest, '.', &stem);
	return stem;
}

/* A whole name wins over the same text as a stem, and on POWER a sound row over a withheld one. */
static void add_stems(struct keys *keys, bool grouped)
{
	struct text *stems = NEW_ARRAY(keys->arena, struct text, keys->row_count);
	struct map seen = {keys->arena, NULL};

	for (uint32_t row = 0; row < keys->row_count; row++) {
		const struct entry *entry = keys->rows[row];
		const bool may_have_stem = entry->kind == EVCC_EVENT && (entry->group || !grouped);
		const struct text stem = may_have_stem ? entry_stem(entry) : entry->name;

		if (stem.length == entry->name.length)
			map_slot(&seen, stem)->number++;
		else
			stems[row] = stem;
	}
	for (int withheld = 0; withheld <= grouped; withheld++) {
		for (uint32_t row = 0; row < keys->row_count; row++) {
			if (stems[row].length && withheld == (grouped && keys->rows[row]->defect) &&
			    !map_slot(&seen, stems[row])->number++)
				add_key(keys, stems[row], row, !grouped || withheld);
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

struct perfect_hash hash_names(struct arena *arena, const struct cpu *cpu,
			       const struct entry *const *rows, uint32_t count)
{
	struct keys keys = {arena, rows, count,
			    arena_take_raw(arena, sizeof(struct hash_key) * count * 2), 0};
	struct perfect_hash hash;

	add_whole_names(&keys, false);
	add_whole_names(&keys, true);
	if (cpu->grouped || cpu->format != FORMAT_OPROFILE)
		add_stems(&keys, cpu->grouped);
	hash = perfect_hash_build(arena, keys.items, keys.count);
	sort_spilled(&hash, rows, arena);
	return hash;
}

static bool same_in_any_case(struct text a, struct text b)
{
	return a.length == b.length && evcc_same_letters(a.at, b.at, a.length);
}

/* They are sorted, so a name or a stem is new unless the row before has it. */
struct perfect_hash hash_uncore_names(struct arena *arena, const struct entry *entries,
				      uint32_t count)
{
	const struct entry **rows = arena_take_raw(arena, sizeof(struct entry *) * count);
	struct keys keys = {arena, rows, count,
			    arena_take_raw(arena, sizeof(struct hash_key) * count * 2), 0};
	struct text last_stem = {0};
	struct perfect_hash hash;

	for (uint32_t row = 0; row < count; row++) {
		const struct text name = entries[row].name;
		const struct text stem = entry_stem(&entries[row]);

		rows[row] = &entries[row];
		if (!row || !same_in_any_case(name, entries[row - 1].name))
			add_key(&keys, name, row, false);
		if (stem.length && stem.length < name.length && !same_in_any_case(stem, last_stem))
			add_key(&keys, stem, row, true);
		last_stem = stem;
	}
	hash = perfect_hash_build(arena, keys.items, keys.count);
	sort_spilled(&hash, rows, arena);
	return hash;
}
