/* Numbers as users write them, for specs, ids and the compiler's readers alike. */
#ifndef EVCC_CORE_NUMBER_H
#define EVCC_CORE_NUMBER_H

#include "core/internal.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool evcc_has_hex_prefix(const char *text, size_t length)
{
	return length >= 2 && text[0] == '0' && (text[1] | 0x20) == 'x';
}

/*
 * Read digits in base 10 or 16. Fails on anything else, on none, and past 64 bits. This is an
 * inline definition, since a known base halves its cost; number.c has the external one.
 */
EVCC_INTERNAL inline bool evcc_read_digits(const char *text, size_t length, unsigned base,
					   uint64_t *value)
{
	const uint64_t limit = base == 16 ? UINT64_MAX / 16 : UINT64_MAX / 10;
	uint64_t sum = 0;

	for (size_t i = 0; i < length; i++) {
		uint64_t digit = (uint64_t)(unsigned char)text[i] - '0';

		if (digit > 9) {
			digit = (uint64_t)((unsigned char)text[i] | 0x20) - 'a';
			if (digit > 5 || base != 16)
				return false;
			digit += 10;
		}
		if (sum >= limit && (sum > limit || sum * base + digit < digit))
			return false;
		sum = sum * base + digit;
	}
	*value = sum;
	return length > 0;
}

/* The same, in base 10 unless the text starts with 0x. */
EVCC_INTERNAL bool evcc_read_number(const char *text, size_t length, uint64_t *value);

/* A raw code: r1c2 or r0x1c2. */
static inline bool evcc_read_raw(const char *text, size_t length, uint64_t *value)
{
	const size_t skipped = length && evcc_has_hex_prefix(text + 1, length - 1) ? 3 : 1;

	return length && text[0] == 'r' &&
	       evcc_read_digits(text + skipped, length - skipped, 16, value);
}

#endif
