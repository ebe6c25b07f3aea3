/* The hash of a name and the way from it to a slot, shared with the compiler. */
#ifndef EVCC_CORE_HASH_H
#define EVCC_CORE_HASH_H

#include "core/libc.h"

#include <stdint.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 0 /* only inlining reduces XXH3 to the one length used here */
#if !__STDC_HOSTED__
#define memcpy EVCC_COPY
#endif
#include <xxhash.h>
#if !__STDC_HOSTED__
#undef memcpy
#endif

#define EVCC_BYTES(byte) (UINT64_C(0x0101010101010101) * (byte))
#define EVCC_BLOCK_SIZE 32

/* Bytes of a name in memory order, so that the hash does not depend on the byte order. */
struct evcc_block {
	uint64_t words[4];
};

EVCC_HOT uint64_t evcc_word(const char *bytes)
{
	uint64_t word;

	EVCC_COPY(&word, bytes, 8);
	return word;
}

/*
 * Cover 1 to 32 bytes with overlapping loads: no byte outside them is read, and the usual lengths
 * take no branch.
 */
EVCC_HOT struct evcc_block evcc_block(const char *text, size_t length)
{
	struct evcc_block block = {{0, 0, 0, 0}};

	if (length >= 8) {
		const size_t last = length - 8;

		block.words[0] = evcc_word(text);
		block.words[1] = evcc_word(text + (last < 8 ? last : 8));
		block.words[2] = evcc_word(text + (last < 16 ? last : 16));
		block.words[3] = evcc_word(text + last);
	} else if (length >= 4) {
		char bytes[8];

		EVCC_COPY(bytes, text, 4);
		EVCC_COPY(bytes + 4, text + length - 4, 4);
		block.words[0] = evcc_word(bytes);
	} else {
		const char bytes[8] = {text[0], text[length / 2], text[length - 1]};

		block.words[0] = evcc_word(bytes);
	}
	return block;
}

/* Setting bit 5 of each byte hides case. It merges some punctuation too, which is harmless. */
EVCC_HOT uint64_t evcc_hash_block(struct evcc_block block, uint64_t seed)
{
	block.words[0] |= EVCC_BYTES(0x20);
	block.words[1] |= EVCC_BYTES(0x20);
	block.words[2] |= EVCC_BYTES(0x20);
	block.words[3] |= EVCC_BYTES(0x20);
	return XXH3_64bits_withSeed(block.words, sizeof(block.words), seed);
}

/* The same for every spelling of a name. The length is at least 1. */
EVCC_HOT uint64_t evcc_hash(const char *name, size_t length)
{
	uint64_t hash = length;

	for (;;) {
		const size_t size = length < EVCC_BLOCK_SIZE ? length : EVCC_BLOCK_SIZE;

		length -= size;
		hash = evcc_hash_block(evcc_block(name, size), hash);
		if (!length)
			return hash;
		/* The last block steps back to stay full. */
		name += length < EVCC_BLOCK_SIZE ? length : EVCC_BLOCK_SIZE;
		length = length < EVCC_BLOCK_SIZE ? EVCC_BLOCK_SIZE : length;
	}
}

/* Odd, so that the compiler can undo it and aim a name at a free slot. */
#define EVCC_SCATTER UINT32_C(0x9e3779b1)

EVCC_HOT uint32_t evcc_bucket_of(uint64_t hash, uint32_t bucket_count)
{
	return (uint32_t)((hash >> 32) * bucket_count >> 32);
}

EVCC_HOT uint32_t evcc_slot_of(uint32_t hash, uint32_t pilot, uint32_t slot_count)
{
	return (uint32_t)((uint64_t)(uint32_t)((hash ^ pilot) * EVCC_SCATTER) * slot_count >> 32);
}

#endif
