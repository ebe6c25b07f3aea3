#include "emit/c_text.h"
#include "base/lanes.h"

#define WORD_BYTES "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789"

/* Works on a signed char and on lanes alike. '?' could start a trigraph. */
#define NEEDS_ESCAPE(byte) \
	(((byte) < ' ') | ((byte) == 0x7f) | ((byte) == '"') | ((byte) == '\\') | ((byte) == '?'))

/* How many bytes at the start need no escape. */
static size_t plain_length(struct text text)
{
	size_t length = 0;

	while (length + LANES <= text.length &&
	       first_lane(NEEDS_ESCAPE(lanes_at(text.at + length))) == LANES)
		length += LANES;
	while (length < text.length && !NEEDS_ESCAPE((signed char)text.at[length]))
		length++;
	return length;
}

void put_c_string(struct buffer *out, struct text text)
{
	for (;;) {
		const size_t plain = plain_length(text);
		unsigned char byte;

		put_bytes(out, text.at, plain);
		if (plain == text.length)
			return;
		byte = (unsigned char)text.at[plain];
		put_format(out, byte >= ' ' && byte <= '~' ? "\\%c" : "\\%03o", byte);
		text = text_after(text, plain + 1);
	}
}

bool is_plain_in_c(struct text pool)
{
	bool any = false;
	lanes found = {0};
	size_t i = 0;

	for (; i + LANES <= pool.length; i += LANES) {
		const lanes here = lanes_at(pool.at + i);

		found |= NEEDS_ESCAPE(here) & here; /* which lets the NULs pass */
	}
	for (; i < pool.length; i++)
		any |= pool.at[i] && NEEDS_ESCAPE((signed char)pool.at[i]);
	return !any && first_lane(found) == LANES;
}

void put_c_comment(struct buffer *out, struct text text)
{
	char *at = buffer_room(out, text.length);

	for (size_t i = 0; i < text.length; i++)
		at[i] = (char)(NEEDS_ESCAPE((signed char)text.at[i]) || text.at[i] == '*'
				       ? '_'
				       : text.at[i]);
	out->length += text.length;
}

bool is_c_identifier(const char *name)
{
	struct text taken = text_of(
		"auto bool break case char const continue default do double else enum extern false "
		"float for goto if inline int long main register restrict return short signed "
		"sizeof static struct switch true typedef union unsigned void volatile while");
	struct text word;

	while (text_split(&taken, ' ', &word)) {
		if (text_equal(word, text_of(name)))
			return false;
	}
	return name[0] && !(name[0] >= '0' && name[0] <= '9') && !name[strspn(name, WORD_BYTES)];
}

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
