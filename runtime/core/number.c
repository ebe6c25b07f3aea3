#include "core/number.h"

extern inline bool evcc_read_digits(const char *text, size_t length, unsigned base,
				    uint64_t *value);

bool evcc_read_number(const char *text, size_t length, uint64_t *value)
{
	if (evcc_has_hex_prefix(text, length))
		return evcc_read_digits(text + 2, length - 2, 16, value);
	return evcc_read_digits(text, length, 10, value);
}
