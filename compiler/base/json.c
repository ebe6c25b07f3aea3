#include "base/json.h"
#include "base/buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <utf8proc.h>

yajl_gen json_start(void)
{
	return must(yajl_gen_alloc(NULL));
}

void json_end_line(yajl_gen json)
{
	const unsigned char *bytes;
	size_t length;

	yajl_gen_get_buf(json, &bytes, &length);
	fwrite(bytes, 1, length, stdout);
	putchar('\n');
	yajl_gen_clear(json);
	yajl_gen_reset(json, NULL);
}

void json_text(yajl_gen json, struct text text)
{
	struct buffer valid = {0};
	size_t copied = 0;

	for (size_t i = 0; i < text.length; i++) {
		utf8proc_int32_t point;
		utf8proc_ssize_t size;

		if ((unsigned char)text.at[i] < 0x80)
			continue;
		size = utf8proc_iterate((const uint8_t *)text.at + i,
					(utf8proc_ssize_t)(text.length - i), &point);
		if (size > 0) {
			i += (size_t)size - 1;
			continue;
		}
		put_bytes(&valid, text.at + copied, i - copied);
		put(&valid, "\xef\xbf\xbd");
		copied = i + 1;
	}
	if (copied) {
		put_bytes(&valid, text.at + copied, text.length - copied);
		text = buffer_text(&valid);
	}
	yajl_gen_string(json, (const unsigned char *)(text.at ? text.at : ""), text.length);
	buffer_release(&valid);
}

void json_string(yajl_gen json, const char *key, const char *value)
{
	json_text(json, text_of(key));
	json_text(json, text_of(value));
}

void json_hex(yajl_gen json, const char *key, uint64_t value)
{
	char digits[20];

	snprintf(digits, sizeof(digits), "0x%" PRIx64, value);
	json_string(json, key, digits);
}

void json_number(yajl_gen json, const char *key, int64_t value)
{
	json_text(json, text_of(key));
	yajl_gen_integer(json, value);
}

void json_bool(yajl_gen json, const char *key, bool value)
{
	json_text(json, text_of(key));
	yajl_gen_bool(json, value);
}
