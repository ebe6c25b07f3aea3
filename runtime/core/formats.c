#include "core/formats.h"
#include "core/libc.h"
#include "core/number.h"

/* "8" or "8-15" */
static bool add_bit_range(const char *text, size_t length, uint64_t *bits)
{
	const size_t dash = evcc_span(text, length, '-', '-');
	const size_t second = dash < length ? dash + 1 : 0;
	uint64_t low;
	uint64_t high;

	if (!evcc_read_digits(text, dash, 10, &low) ||
	    !evcc_read_digits(text + second, length - second, 10, &high) || low > high || high > 63)
		return false;
	*bits |= UINT64_MAX >> (63 - (high - low)) << low;
	return true;
}

bool evcc_format_parse(const char *text, size_t length, struct evcc_format *format)
{
	size_t at = evcc_span(text, length, ':', ':');

	if ((at != 6 && (at != 7 || text[6] < '1' || text[6] > '3')) ||
	    memcmp(text, "config", 6) != 0)
		return false;
	format->word = at == 7 ? (unsigned)(text[6] - '0') : 0;
	format->bits = at == length ? UINT64_MAX : 0;
	while (at++ < length) {
		const size_t range = evcc_span(text + at, length - at, ',', ',');

		if (!add_bit_range(text + at, range, &format->bits))
			return false;
		at += range;
	}
	return true;
}

bool evcc_format_set(const struct evcc_format *format, uint64_t value,
		     uint64_t words[EVCC_CONFIG_WORDS])
{
	uint64_t spread = 0;

	for (uint64_t left = format->bits; left && value; left &= left - 1, value >>= 1)
		spread |= value & 1 ? left & (0 - left) : 0;
	if (!value)
		words[format->word] = (words[format->word] & ~format->bits) | spread;
	return !value;
}

const char *evcc_format_synonym(const char *name, size_t length, unsigned which)
{
	static const char thresholds[][10] = {"cmask", "thresh", "threshold"};

	for (unsigned i = 0; i < EVCC_COUNT_OF(thresholds) && which + 1 < EVCC_COUNT_OF(thresholds);
	     i++) {
		if (evcc_is_text(name, length, thresholds[i]))
			return thresholds[(i + which + 1) % EVCC_COUNT_OF(thresholds)];
	}
	return NULL;
}
