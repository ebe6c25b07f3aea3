/* From a name to its row: a hash, a compare and a few loads. */
#include "core/hash.h"
#include "core/tables.h"

/* The bits in which two words differ, not counting the case of letters. */
EVCC_HOT uint64_t word_difference(uint64_t a, uint64_t b)
{
	const uint64_t lower = (a | EVCC_BYTES(0x20)) & EVCC_BYTES(0x7f);
	const uint64_t from_a = lower + EVCC_BYTES(0x80 - 'a');
	const uint64_t past_z = lower + EVCC_BYTES(0x7f - 'z');
	const uint64_t letters = from_a & ~past_z & ~a & EVCC_BYTES(0x80);

	return (a ^ b) & ~(letters >> 2);
}

EVCC_HOT bool same_block(struct evcc_block a, struct evcc_block b)
{
	if (!((a.words[0] ^ b.words[0]) | (a.words[1] ^ b.words[1]) | (a.words[2] ^ b.words[2]) |
	      (a.words[3] ^ b.words[3])))
		return true;
	return !(word_difference(a.words[0], b.words[0]) | word_difference(a.words[1], b.words[1]) |
		 word_difference(a.words[2], b.words[2]) | word_difference(a.words[3], b.words[3]));
}

EVCC_HOT bool same_name(const char *a, const char *b, size_t length)
{
	for (;;) {
		const size_t size = length < EVCC_BLOCK_SIZE ? length : EVCC_BLOCK_SIZE;

		if (!same_block(evcc_block(a, size), evcc_block(b, size)))
			return false;
		length -= size;
		if (!length)
			return true;
		a += length < EVCC_BLOCK_SIZE ? length : EVCC_BLOCK_SIZE;
		b += length < EVCC_BLOCK_SIZE ? length : EVCC_BLOCK_SIZE;
		length = length < EVCC_BLOCK_SIZE ? EVCC_BLOCK_SIZE : length;
	}
}

bool evcc_same_letters(const char *a, const char *b, size_t length)
{
	return !length || same_name(a, b, length);
}

uint64_t evcc_hash_name(const char *name, size_t length)
{
	return length ? evcc_hash(name, length) : 0;
}

EVCC_HOT uint32_t home_slot(const struct evcc_cpu *cpu, uint64_t hash)
{
	const uint32_t pilot = cpu->pilots[evcc_bucket_of(hash, cpu->bucket_count)];

	return cpu->slots[evcc_slot_of((uint32_t)hash, pilot, cpu->slot_count)];
}

EVCC_HOT bool slot_holds(const struct evcc_cpu *cpu, uint32_t slot, const char *name, size_t length)
{
	return (slot & EVCC_SLOT_LENGTH) == length &&
	       same_name(name, evcc_name_of(cpu, slot >> EVCC_SLOT_ROW_SHIFT), length);
}

/* Names that hash alike, such as two spellings, cannot share a slot: all but one are spilled. */
uint32_t evcc_spelling_next(const struct evcc_cpu *cpu, const char *name, size_t length,
			    uint32_t *cursor)
{
	while (length && *cursor <= cpu->row->spill_count) {
		const uint32_t slot = *cursor ? cpu->slots[cpu->slot_count + *cursor - 1]
					      : home_slot(cpu, evcc_hash_name(name, length));
		const uint32_t row = slot >> EVCC_SLOT_ROW_SHIFT;

		++*cursor;
		if ((slot & EVCC_SLOT_LENGTH) == length &&
		    evcc_same_letters(name, evcc_name_of(cpu, row), length))
			return row;
	}
	return EVCC_NONE;
}

EVCC_COLD int lookup_carefully(const struct evcc_cpu *cpu, const char *name, size_t length,
			       uint32_t *row)
{
	int status = EVCC_UNKNOWN_EVENT;
	uint32_t cursor = 0;
	uint32_t found;

	while ((found = evcc_spelling_next(cpu, name, length, &cursor)) != EVCC_NONE) {
		*row = found;
		if (!memcmp(name, evcc_name_of(cpu, found), length))
			return 0;
		status = status == EVCC_UNKNOWN_EVENT ? 0 : EVCC_AMBIGUOUS;
	}
	return status;
}

int evcc_lookup(const struct evcc_cpu *cpu, const char *name, size_t length, uint32_t *row)
{
	uint32_t slot;

	if (length - 1 >= EVCC_SLOT_LENGTH)
		return EVCC_UNKNOWN_EVENT;
	slot = home_slot(cpu, evcc_hash(name, length));
	if (slot & EVCC_SLOT_CAREFUL)
		return lookup_carefully(cpu, name, length, row);
	*row = slot >> EVCC_SLOT_ROW_SHIFT;
	return slot_holds(cpu, slot, name, length) ? 0 : EVCC_UNKNOWN_EVENT;
}

EVCC_COLD int find_carefully(const struct evcc_cpu *cpu, const char *name, size_t length,
			     struct evcc_event *event)
{
	uint32_t row;
	const int status = evcc_lookup(cpu, name, length, &row);

	if (status)
		return status;
	if (evcc_name_of(cpu, row)[length] == '.')
		return EVCC_NEEDS_MASK;
	if (evcc_traits_of(cpu, row)->withheld)
		return EVCC_WITHHELD;
	if (evcc_is_missing(cpu, evcc_traits_of(cpu, row)))
		return EVCC_UNAVAILABLE;
	event->name = evcc_name_of(cpu, row);
	event->index = row;
	return 0;
}

int evcc_event_find(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event)
{
	const size_t length = strlen(name);
#ifndef __OPTIMIZE_SIZE__
	/* Most names fit one block and have a slot to themselves, and then that slot decides. */
	if (length - 1 < EVCC_BLOCK_SIZE) {
		const uint32_t slot = home_slot(cpu, evcc_hash(name, length));

		if (!(slot & EVCC_SLOT_CAREFUL)) {
			if (!slot_holds(cpu, slot, name, length))
				return EVCC_UNKNOWN_EVENT;
			event->index = slot >> EVCC_SLOT_ROW_SHIFT;
			event->name = evcc_name_of(cpu, event->index);
			return 0;
		}
	}
#endif
	return find_carefully(cpu, name, length, event);
}
