#include "core/number.h"

bool evcc_read_digits(const char *text, size_t length, unsigned base, uint64_t *value)
{
	const uint64_t limit = base == 16 ? UINT64_MAX / 16 : UINT64_MAX / 10;
	uint64_t sum = 0;

	for (size_t i = 0; i < length; i++) {
		unsigned digit = (unsigned char)text[i] - (unsigned)'0';

		if (digit > 9) {
			digit = ((unsigned char)text[i] | 0x20U) - 'a';
			if (digit > 5 || base != 16)
				return false;
			digit += 10;
		}
		if (sum > limit)
			return false;
		sum = sum * base + digit;
		if (sum < digit)
			return false;
	}
	*value = sum;
	return length > 0;
}

bool evcc_read_number(const char *text, size_t length, uint64_t *value)
{
	if (evcc_has_hex_prefix(text, length))
		return evcc_read_digits(text + 2, length - 2, 16, value);
	return evcc_read_digits(text, length, 10, value);
}
