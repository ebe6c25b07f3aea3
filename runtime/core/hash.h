/* The hash of a name and the way from it to a slot, shared with the compiler. */
#ifndef EVCC_CORE_HASH_H
#define EVCC_CORE_HASH_H

#include "core/libc.h"

#include <stdint.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 0 /* only inlining reduces XXH3 to the one length used here */
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__) && !defined(XXH_FORCE_MEMORY_ACCESS)
#define XXH_FORCE_MEMORY_ACCESS 1 /* or gcc -Os makes a call of each load */
#endif

/* Without optimisation gcc keeps xxHash's unused calls of malloc and free, which may not link. */
#include <stdlib.h>
#define malloc(size) ((void)(size), (void *)0)
#define free(pointer) ((void)(pointer))
#if !__STDC_HOSTED__
#define memcpy EVCC_COPY
#endif
#include <xxhash.h>
#undef malloc
#undef free
#if !__STDC_HOSTED__
#undef memcpy
#endif

#define EVCC_BYTES(byte) (UINT64_C(0x0101010101010101) * (byte))
#define EVCC_BLOCK_WORDS 4
#define EVCC_BLOCK_SIZE (EVCC_BLOCK_WORDS * sizeof(uint64_t))

#ifdef __OPTIMIZE_SIZE__
#define EVCC_EACH_WORD(i) for (size_t i = 0; i < EVCC_BLOCK_WORDS; i++)
#else
#define EVCC_EACH_WORD(i) _Pragma("GCC unroll 8") for (size_t i = 0; i < EVCC_BLOCK_WORDS; i++)
#endif

/* Bytes of a name in memory order, so that the hash does not depend on the byte order. */
struct evcc_block {
	uint64_t words[EVCC_BLOCK_WORDS];
};

EVCC_HOT uint64_t evcc_word(const char *bytes)
{
	uint64_t word;

	EVCC_COPY(&word, bytes, 8);
	return word;
}

/*
 * Cover from 8 bytes to a block with overlapping loads. No byte outside them is read, and there is
 * no branch on the length, which a processor could not predict.
 */
EVCC_HOT struct evcc_block evcc_long_block(const char *text, size_t length)
{
	const size_t last = length - 8;
	struct evcc_block block;

	EVCC_EACH_WORD (i)
		block.words[i] = evcc_word(
			text + (i == EVCC_BLOCK_WORDS - 1 || last < 8 * i ? last : 8 * i));
	return block;
}

/* The next block of a text, which is then shortened. The last steps back to hold 8 bytes. */
EVCC_HOT struct evcc_block evcc_take_block(const char **text, size_t *length)
{
	const size_t size = *length < EVCC_BLOCK_SIZE ? *length : EVCC_BLOCK_SIZE;
	const char *at = *text;
	char padded[8] = {0};

	*length -= size;
	*text += size;
	if (*length && *length < 8) {
		*text -= 8 - *length;
		*length = 8;
	}
	if (size >= 8)
		return evcc_long_block(at, size);
	if (size >= 4) {
		EVCC_COPY(padded, at, 4);
		EVCC_COPY(padded + 4, at + size - 4, 4);
	} else {
		padded[0] = at[0];
		padded[1] = at[size / 2];
		padded[2] = at[size - 1];
	}
	return evcc_long_block(padded, 8);
}

/* Setting bit 5 of each byte hides case. It merges some punctuation too, which is harmless. */
EVCC_HOT uint64_t evcc_hash_block(struct evcc_block block, uint64_t seed)
{
	EVCC_EACH_WORD (i)
		block.words[i] |= EVCC_BYTES(0x20);
	return XXH3_64bits_withSeed(block.words, sizeof(block.words), seed);
}

/* The same for every spelling of a name. The length is at least 1. */
EVCC_HOT uint64_t evcc_hash(const char *name, size_t length)
{
	uint64_t hash = 0;

	while (length)
		hash = evcc_hash_block(evcc_take_block(&name, &length), hash);
	return hash;
}

/* evcc_hash, unrolled for a name of more than one block and at most two. */
EVCC_HOT uint64_t evcc_hash_two_blocks(const char *name, size_t length)
{
	const size_t second = length - 8 < EVCC_BLOCK_SIZE ? length - 8 : EVCC_BLOCK_SIZE;
	const uint64_t hash = evcc_hash_block(evcc_long_block(name, EVCC_BLOCK_SIZE), 0);

	return evcc_hash_block(evcc_long_block(name + second, length - second), hash);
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
