/*
 * Keys fall into buckets, and each bucket gets a pilot that sends its keys to free slots, the
 * fullest bucket first. The step from a pilot to a slot can be undone, so a bucket's first key is
 * aimed at a free slot, and a bucket of one needs no search.
 */
#include "core/hash.h"
#include "tables/name_hash.h"

#include <evcc/format.h>

#define BUCKETS_FOR(keys) ((keys) / 5 * 2 + 1) /* fewer take less room, and longer to fill */
#define MOST_IN_BUCKET 24
#define MOST_TRIES 4096
#define UNSCATTER UINT32_C(0x0e8b2f51)

_Static_assert((uint32_t)(EVCC_SCATTER *UNSCATTER) == 1, "UNSCATTER undoes EVCC_SCATTER");

struct placer {
	const struct hash_key *keys;
	uint32_t *first;     /* by bucket: a key's index plus one, or 0 */
	uint32_t *next;      /* by key, likewise: the rest of its bucket, or of those spilled */
	uint32_t spilled;    /* the first of those */
	uint32_t *slots;     /* 0 while free */
	uint32_t *vacancies; /* the free slots, and some that have since been taken */
	uint32_t vacancy_count;
	uint32_t slot_count;
	uint32_t random;
};

static void spill(struct placer *placer, uint32_t key)
{
	placer->next[key - 1] = placer->spilled;
	placer->spilled = key;
}

/* Returns whether the key joined its bucket: no pilot can part two with the same low half. */
static bool join_bucket(struct placer *placer, uint32_t bucket, uint32_t key)
{
	const uint32_t low = (uint32_t)placer->keys[key - 1].hash;
	uint32_t size = 0;

	for (uint32_t other = placer->first[bucket]; other; other = placer->next[other - 1]) {
		if ((uint32_t)placer->keys[other - 1].hash == low || ++size == MOST_IN_BUCKET) {
			spill(placer, key);
			return false;
		}
	}
	placer->next[key - 1] = placer->first[bucket];
	placer->first[bucket] = key;
	return true;
}

/* A pilot that sends this hash to some free slot. */
static uint32_t aim(struct placer *placer, uint32_t hash)
{
	for (;;) {
		const uint32_t random = placer->random = placer->random * 1664525 + 1013904223;
		const uint32_t index = (uint32_t)((uint64_t)random * placer->vacancy_count >> 32);
		const uint64_t slot = placer->vacancies[index];

		if (!placer->slots[slot]) {
			/* Any point in the middle half of the slot's share of the range will do. */
			const uint64_t point = (slot << 32) + (1U << 30) + (random << 12 >> 1);

			return (uint32_t)(point / placer->slot_count) * UNSCATTER ^ hash;
		}
		placer->vacancies[index] = placer->vacancies[--placer->vacancy_count];
	}
}

static bool try_pilot(struct placer *placer, const struct hash_key *keys, uint32_t count,
		      uint32_t pilot)
{
	uint32_t *const slots = placer->slots;
	uint32_t taken[MOST_IN_BUCKET];

	/* The first key was aimed, so it is the others that are likely to fail. */
	for (uint32_t i = count; i--;) {
		taken[i] = evcc_slot_of((uint32_t)keys[i].hash, pilot, placer->slot_count);
		if (slots[taken[i]]) {
			while (++i < count)
				slots[taken[i]] = 0;
			return false;
		}
		slots[taken[i]] = keys[i].slot;
	}
	return true;
}

static uint32_t place_bucket(struct placer *placer, uint32_t first)
{
	for (;;) {
		const uint32_t rest = placer->next[first - 1];
		struct hash_key keys[MOST_IN_BUCKET];
		uint32_t count = 1;

		keys[0] = placer->keys[first - 1];
		for (uint32_t key = rest; key; key = placer->next[key - 1])
			keys[count++] = placer->keys[key - 1];
		for (int tries = 0; tries < MOST_TRIES; tries++) {
			const uint32_t pilot = aim(placer, (uint32_t)keys[0].hash);

			if (try_pilot(placer, keys, count, pilot))
				return pilot;
		}
		/* One key alone always fits, so this ends. */
		spill(placer, first);
		first = rest;
	}
}

static void add_spilled(const struct placer *placer, struct perfect_hash *hash)
{
	for (uint32_t key = placer->spilled; key; key = placer->next[key - 1]) {
		const uint64_t value = placer->keys[key - 1].hash;
		const uint32_t pilot = hash->words[evcc_bucket_of(value, hash->bucket_count)];

		placer->slots[evcc_slot_of((uint32_t)value, pilot, hash->slot_count)] |=
			EVCC_SLOT_CAREFUL;
		placer->slots[hash->slot_count + hash->spill_count++] = placer->keys[key - 1].slot;
	}
}

struct perfect_hash perfect_hash_build(struct arena *arena, const struct hash_key *keys,
				       uint32_t count)
{
	struct perfect_hash hash = {.bucket_count = BUCKETS_FOR(count)};
	struct placer placer = {.keys = keys};
	uint8_t *sizes = NEW_ARRAY(arena, uint8_t, hash.bucket_count);
	uint8_t largest = 0;

	placer.first = NEW_ARRAY(arena, uint32_t, hash.bucket_count);
	placer.next = NEW_ARRAY(arena, uint32_t, count);
	for (uint32_t key = 1; key <= count; key++) {
		const uint32_t bucket = evcc_bucket_of(keys[key - 1].hash, hash.bucket_count);

		if (!join_bucket(&placer, bucket, key))
			continue;
		placer.slot_count++;
		largest = ++sizes[bucket] > largest ? sizes[bucket] : largest;
	}
	hash.slot_count = placer.slot_count ? placer.slot_count : 1;
	/* With room for every key to be spilled. */
	hash.words =
		NEW_ARRAY(arena, uint32_t, (size_t)hash.bucket_count + hash.slot_count + count);
	placer.slots = hash.words + hash.bucket_count;
	placer.vacancies = NEW_ARRAY(arena, uint32_t, placer.slot_count);
	for (; placer.vacancy_count < placer.slot_count; placer.vacancy_count++)
		placer.vacancies[placer.vacancy_count] = placer.vacancy_count;

	for (uint8_t size = largest; size; size--) {
		const uint8_t *end = sizes + hash.bucket_count;

		for (const uint8_t *at = sizes; (at = memchr(at, size, (size_t)(end - at))); at++)
			hash.words[at - sizes] = place_bucket(&placer, placer.first[at - sizes]);
	}
	add_spilled(&placer, &hash);
	return hash;
}
