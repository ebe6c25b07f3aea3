#include "emit/pool.h"
#include "emit/c_text.h"

/* The longest string literal that C99 promises, without its NUL. */
#define LONGEST_LITERAL 4095

struct text next_chunk(struct text *rest)
{
	struct text chunk = *rest;

	if (chunk.length > LONGEST_LITERAL + 1) {
		chunk.length = LONGEST_LITERAL + 1;
		while (chunk.length && chunk.at[chunk.length - 1])
			chunk.length--;
		if (!chunk.length)
			chunk.length = strlen(chunk.at) + 1;
	}
	*rest = text_after(*rest, chunk.length);
	return chunk;
}

static void put_characters(struct buffer *out, struct text chunk)
{
	put(out, "\t{");
	for (size_t i = 0; i < chunk.length; i++) {
		put(out, i % 16 ? " '" : "\n\t\t'");
		if (chunk.at[i] == '\'')
			put(out, "\\");
		put_c_string(out, (struct text){chunk.at + i, 1});
		put(out, "',");
	}
	put(out, "\n\t},\n");
}

static void put_literal(struct buffer *out, struct text chunk)
{
	const bool is_plain = is_plain_in_c(chunk);

	put(out, "\t\"");
	while (chunk.length) {
		const struct text string = text_of(chunk.at);

		if (is_plain)
			put_bytes(out, string.at, string.length);
		else
			put_c_string(out, string);
		chunk = text_after(chunk, string.length + 1);
		if (chunk.length)
			put(out, "\\0\"\n\t\"");
	}
	put(out, "\",\n");
}

void put_pool(struct buffer *out, struct text rest)
{
	while (rest.length) {
		const struct text chunk = next_chunk(&rest);

		if (chunk.length > LONGEST_LITERAL + 1)
			put_characters(out, chunk);
		else
			put_literal(out, chunk);
	}
}
