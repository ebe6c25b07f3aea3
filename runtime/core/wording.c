#include "core/wording.h"
#include "core/libc.h"

void evcc_say_bytes(struct evcc_wording *out, const char *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++, out->length++) {
		if (out->length + 1 < out->size)
			out->text[out->length] =
				(char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '?');
	}
}

void evcc_say(struct evcc_wording *out, const char *text)
{
	evcc_say_bytes(out, text, strlen(text));
}

/* Divide in pieces, since a 64-bit division would need a library on 32-bit targets. */
static uint32_t take_digit(uint64_t *number, uint32_t base)
{
	uint32_t rest = 0;

	for (int piece = 0; piece < 4; piece++) {
		rest = rest << 16 | (uint32_t)(*number >> 48);
		*number = *number << 16 | rest / base;
		rest %= base;
	}
	return rest;
}

void evcc_say_number(struct evcc_wording *out, uint64_t number, bool hex)
{
	char digits[20];
	size_t at = sizeof(digits);

	do
		digits[--at] = "0123456789abcdef"[take_digit(&number, hex ? 16 : 10)];
	while (number);
	evcc_say(out, hex ? "0x" : "");
	evcc_say_bytes(out, digits + at, sizeof(digits) - at);
}

size_t evcc_finish_wording(const struct evcc_wording *out)
{
	if (out->size)
		out->text[out->length < out->size ? out->length : out->size - 1] = '\0';
	return out->length;
}
