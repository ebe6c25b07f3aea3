/* Numbers as users write them, for specs, ids and the compiler's readers alike. */
#ifndef EVCC_CORE_NUMBER_H
#define EVCC_CORE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool evcc_has_hex_prefix(const char *text, size_t length)
{
	return length >= 2 && text[0] == '0' && (text[1] | 0x20) == 'x';
}

/* Read digits in base 10 or 16. Fails on anything else, on none, and past 64 bits. */
bool evcc_read_digits(const char *text, size_t length, unsigned base, uint64_t *value);

/* The same, in base 10 unless the text starts with 0x. */
bool evcc_read_number(const char *text, size_t length, uint64_t *value);

#endif
