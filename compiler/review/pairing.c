#include "review/pairing.h"

#include <ctype.h>

struct pairing pairing_start(struct arena *scratch, struct compared_cpu first,
			     struct compared_cpu second)
{
	struct pairing pairing = {.scratch = scratch, .sides = {first, second}};

	for (int side = 0; side < 2; side++) {
		const struct cpu *cpu = pairing.sides[side].cpu;

		pairing.partners[side] = NEW_ARRAY(scratch, const struct entry *, cpu->entry_count);
		for (size_t i = 0; i < cpu->entry_count; i++)
			pairing.unpaired[side] += cpu->entries[i].kind != EVCC_ALTERNATIVE;
	}
	return pairing;
}

void pair_up(struct pairing *pairing, size_t first, size_t second)
{
	pairing->partners[0][first] = &pairing->sides[1].cpu->entries[second];
	pairing->partners[1][second] = &pairing->sides[0].cpu->entries[first];
	pairing->unpaired[0]--;
	pairing->unpaired[1]--;
}

static bool make_key(const struct pairing *pairing, int side, size_t index, key_function *key_of,
		     struct buffer *key)
{
	const struct entry *entry = &pairing->sides[side].cpu->entries[index];

	key->length = 0;
	if (!pairing->partners[side][index] && entry->kind != EVCC_ALTERNATIVE)
		key_of(key, &pairing->sides[side], entry);
	return key->length;
}

void pair_by(struct pairing *pairing, key_function *key_of)
{
	const size_t count = pairing->sides[0].cpu->entry_count;
	struct map waiting = {pairing->scratch, NULL}; /* a key to its first index, plus one */
	struct buffer key = {0};
	size_t *next;

	if (!pairing->unpaired[0] || !pairing->unpaired[1])
		return;
	next = NEW_ARRAY(pairing->scratch, size_t, count);
	for (size_t i = count; i--;) {
		union map_value *slot = make_key(pairing, 0, i, key_of, &key)
						? map_slot_copy(&waiting, key.bytes, key.length)
						: NULL;

		if (slot) {
			next[i] = slot->number;
			slot->number = i + 1;
		}
	}
	for (size_t i = 0; i < pairing->sides[1].cpu->entry_count; i++) {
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

void put_plain_name(struct buffer *key, const struct compared_cpu *model, const struct entry *entry)
{
	const size_t start = key->length;

	(void)model;
	put_bytes(key, entry->name.at, entry->name.length);
	for (size_t i = start; i < key->length; i++)
		key->bytes[i] =
			(char)(key->bytes[i] == '.' ? '_' : tolower((unsigned char)key->bytes[i]));
}
