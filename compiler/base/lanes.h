/* Sixteen bytes at a time, for the scans that every description goes through. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LANES 16

/* Signed, so that bytes past ASCII compare below ' '. */
typedef signed char lanes __attribute__((vector_size(LANES)));
typedef unsigned char unsigned_lanes __attribute__((vector_size(LANES)));

static inline lanes lanes_at(const char *bytes)
{
	lanes loaded;

	memcpy(&loaded, bytes, LANES);
	return loaded;
}

static inline unsigned first_byte(uint64_t set)
{
	return (unsigned)(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_ctzll(set)
								    : __builtin_clzll(set)) /
	       8;
}

/* The index of the first lane that a comparison has set, or LANES. */
static inline unsigned first_lane(lanes set)
{
	uint64_t halves[2];

	memcpy(halves, &set, LANES);
	if (halves[0])
		return first_byte(halves[0]);
	return halves[1] ? 8 + first_byte(halves[1]) : LANES;
}

#endif
