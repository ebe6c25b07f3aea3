#include "review/diff/matching.h"
#include "base/map.h"

struct matching matching_start(struct arena *scratch, void *context, size_t old, size_t new)
{
	struct matching matching = {context, {old, new}, {NULL, NULL}};

	for (enum side side = OLD; side <= NEW; side++) {
		matching.partners[side] = NEW_ARRAY(scratch, size_t, matching.counts[side]);
		for (size_t i = 0; i < matching.counts[side]; i++)
			matching.partners[side][i] = UNMATCHED;
	}
	return matching;
}

static bool has_single(const struct matching *matching, enum side side)
{
	for (size_t i = 0; i < matching->counts[side]; i++) {
		if (matching->partners[side][i] == UNMATCHED)
			return true;
	}
	return false;
}

static bool make_key(const struct matching *matching, enum side side, size_t index,
		     key_function *key_of, struct buffer *key)
{
	key->length = 0;
	if (matching->partners[side][index] == UNMATCHED)
		key_of(key, matching->context, side, index);
	return key->length;
}

void match_by(struct matching *matching, key_function *key_of)
{
	struct arena keys = {0};
	struct map waiting = {&keys, NULL}; /* a key to its first index, plus one */
	struct buffer key = {0};
	size_t *next;

	if (!has_single(matching, OLD) || !has_single(matching, NEW))
		return;
	next = NEW_ARRAY(&keys, size_t, matching->counts[OLD]);
	for (size_t i = matching->counts[OLD]; i--;) {
		union map_value *slot = make_key(matching, OLD, i, key_of, &key)
						? map_slot_copy(&waiting, key.bytes, key.length)
						: NULL;

		if (slot) {
			next[i] = slot->number;
			slot->number = i + 1;
		}
	}
	for (size_t i = 0; waiting.nodes && i < matching->counts[NEW]; i++) {
		union map_value *slot = make_key(matching, NEW, i, key_of, &key)
						? map_find(&waiting, buffer_text(&key))
						: NULL;

		if (slot && slot->number) {
			match_up(matching, slot->number - 1, i);
			slot->number = next[slot->number - 1];
		}
	}
	buffer_release(&key);
	arena_release(&keys);
}
