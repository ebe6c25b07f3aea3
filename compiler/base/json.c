#include "base/json.h"
#include "base/terminal.h"
#include "tools/common/escape.h"

#include <inttypes.h>
#include <stdio.h>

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

/*
 * yajl would let invisible characters through, so a value goes in ready-made, as a number's text
 * does. Keys cannot, but they are evcc's own words.
 */
void json_text(yajl_gen json, struct text text)
{
	struct buffer quoted = {0};

	escape_for_json(buffer_sink, &quoted, text.at, text.length);
	if (yajl_gen_number(json, quoted.bytes, quoted.length) == yajl_gen_keys_must_be_strings)
		yajl_gen_string(json, (const unsigned char *)text.at, text.length);
	buffer_release(&quoted);
}

void json_string(yajl_gen json, const char *key, const char *value)
{
	json_text(json, text_of(key));
	json_text(json, text_of(value));
}

void json_unless_empty(yajl_gen json, const char *key, const char *value)
{
	if (value && value[0])
		json_string(json, key, value);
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
