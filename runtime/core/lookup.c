/* From a name to its row: a hash, a compare and a few loads. */
#include "core/hash.h"
#include "core/tables.h"
#ifndef __OPTIMIZE_SIZE__
#include "core/spelling.h"
#endif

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
	uint64_t difference = 0;

	EVCC_EACH_WORD (i)
		difference |= word_difference(a.words[i], b.words[i]);
	return !difference;
}

bool evcc_same_letters(const char *a, const char *b, size_t length)
{
	for (size_t other_length = length; length;) {
		const struct evcc_block block = evcc_take_block(&a, &length);

		if (!same_block(block, evcc_take_block(&b, &other_length)))
			return false;
	}
	return true;
}

uint64_t evcc_hash_name(const char *name, size_t length)
{
#ifndef __OPTIMIZE_SIZE__
	if (length - 8 <= EVCC_BLOCK_SIZE - 8)
		return evcc_hash_block(evcc_long_block(name, length), 0);
#endif
	return evcc_hash(name, length);
}

EVCC_HOT uint32_t home_slot(const struct evcc_cpu *cpu, uint64_t hash)
{
	const uint32_t pilot = cpu->pilots[evcc_bucket_of(hash, cpu->bucket_count)];

	return cpu->slots[evcc_slot_of((uint32_t)hash, pilot, cpu->slot_count)];
}

/* Names that hash alike, such as two spellings, cannot share a slot: all but one are spilled. */
uint32_t evcc_spelling_next(const struct evcc_cpu *cpu, const char *name, size_t length,
			    uint32_t *cursor)
{
	while (length && *cursor <= cpu->row->spill_count) {
		const uint32_t slot = *cursor ? cpu->slots[cpu->slot_count + *cursor - 1]
					      : home_slot(cpu, evcc_hash_name(name, length));
		const uint32_t row = slot >> EVCC_SLOT_ROW_SHIFT;

		*cursor = *cursor || slot & EVCC_SLOT_CAREFUL ? *cursor + 1 : EVCC_NONE;
		if ((slot & EVCC_SLOT_LENGTH) == length &&
		    evcc_same_letters(name, evcc_name_of(cpu, row), length))
			return row;
	}
	return EVCC_NONE;
}

#ifndef __OPTIMIZE_SIZE__
/* A short cut past the other spellings, to the first spilled slot with exactly this one. */
static bool find_spilled(const struct evcc_cpu *cpu, const char *name, size_t length, uint32_t *row)
{
	bool found = false;

	for (uint32_t low = 0, high = cpu->row->spill_count; low < high;) {
		const uint32_t middle = low + (high - low) / 2;
		const uint32_t slot = cpu->slots[cpu->slot_count + middle];
		const int order = evcc_spelling_order(
			slot, evcc_name_of(cpu, slot >> EVCC_SLOT_ROW_SHIFT), name, length);

		if (!order) {
			*row = slot >> EVCC_SLOT_ROW_SHIFT;
			found = true;
		}
		if (order < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return found;
}
#endif

int evcc_lookup(const struct evcc_cpu *cpu, const char *name, size_t length, uint32_t *row)
{
	int status = EVCC_UNKNOWN_EVENT;
	uint32_t cursor = 0;
	uint32_t found;

	while ((found = evcc_spelling_next(cpu, name, length, &cursor)) != EVCC_NONE) {
		*row = found;
		if (!memcmp(name, evcc_name_of(cpu, found), length))
			return 0;
#ifndef __OPTIMIZE_SIZE__
		if (status == EVCC_UNKNOWN_EVENT && find_spilled(cpu, name, length, row))
			return 0;
#endif
		status = status == EVCC_UNKNOWN_EVENT ? 0 : EVCC_AMBIGUOUS;
	}
	return status;
}

EVCC_HOT int give_row(const struct evcc_cpu *cpu, uint32_t row, struct evcc_event *event)
{
	if (cpu->missing && evcc_is_missing(cpu, evcc_properties_of(cpu, row)))
		return EVCC_UNAVAILABLE;
	event->name = evcc_name_of(cpu, row);
	event->index = row;
	return 0;
}

int evcc_event_find_any(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event)
{
	const size_t length = strlen(name);
	uint32_t row;
	const int status = evcc_lookup(cpu, name, length, &row);

	if (status || evcc_name_of(cpu, row)[length] == '.')
		return status ? status : EVCC_NEEDS_MASK;
	event->name = evcc_name_of(cpu, row);
	event->index = row;
	return 0;
}

EVCC_COLD int find_carefully(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event)
{
	struct evcc_event found;
	const int status = evcc_event_find_any(cpu, name, &found);

	if (status)
		return status;
	return evcc_properties_of(cpu, found.index)->withheld ? EVCC_WITHHELD
							      : give_row(cpu, found.index, event);
}

#ifdef __OPTIMIZE_SIZE__
int evcc_event_find(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event)
{
	return find_carefully(cpu, name, event);
}
#else
EVCC_COLD int find_in_any_case(const struct evcc_cpu *cpu, const char *name, size_t length,
			       struct evcc_event *event, uint32_t row)
{
	const char *stored = evcc_name_of(cpu, row);

	if (length - 8 <= EVCC_BLOCK_SIZE - 8
		    ? same_block(evcc_long_block(name, length), evcc_long_block(stored, length))
		    : evcc_same_letters(name, stored, length))
		return give_row(cpu, row, event);
	return EVCC_UNKNOWN_EVENT;
}

/* Most names have a slot to themselves, and then that slot decides. */
EVCC_HOT int find_hashed(const struct evcc_cpu *cpu, const char *name, size_t length,
			 struct evcc_event *event, uint64_t hash)
{
	const uint32_t slot = home_slot(cpu, hash);
	const uint32_t row = slot >> EVCC_SLOT_ROW_SHIFT;

	if (slot & EVCC_SLOT_CAREFUL)
		return find_carefully(cpu, name, event);
	if ((slot & EVCC_SLOT_LENGTH) != length)
		return EVCC_UNKNOWN_EVENT;
	if (memcmp(name, evcc_name_of(cpu, row), length) != 0)
		return find_in_any_case(cpu, name, length, event, row);
	return give_row(cpu, row, event);
}

EVCC_COLD int find_any_length(const struct evcc_cpu *cpu, const char *name, size_t length,
			      struct evcc_event *event)
{
	uint64_t hash;

	if (length > EVCC_BLOCK_SIZE && length <= 2 * EVCC_BLOCK_SIZE) {
		hash = evcc_hash_two_blocks(name, length);
	} else if (length) {
		hash = evcc_hash(name, length);
	} else {
		return EVCC_UNKNOWN_EVENT;
	}
	return find_hashed(cpu, name, length, event, hash);
}

int evcc_event_find(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event)
{
	const size_t length = strlen(name);

	if (length - 8 > EVCC_BLOCK_SIZE - 8)
		return find_any_length(cpu, name, length, event);
	return find_hashed(cpu, name, length, event,
			   evcc_hash_block(evcc_long_block(name, length), 0));
}
#endif
