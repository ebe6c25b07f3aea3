#include "emit/c_text.h"

#define WORD_BYTES "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789"

/* '?' could start a trigraph. Without branches, so that loops over it can be vectorised. */
static unsigned char needs_escape(unsigned char byte)
{
	return (unsigned char)(((unsigned char)(byte - ' ') > '~' - ' ') | (byte == '"') |
			       (byte == '\\') | (byte == '?'));
}

/* How many bytes at the start need no escape. */
static size_t plain_length(struct text text)
{
	const unsigned char *bytes = (const unsigned char *)text.at;
	size_t length = 0;

	for (; length + 16 <= text.length; length += 16) {
		unsigned char any = 0;

		for (size_t i = 0; i < 16; i++)
			any |= needs_escape(bytes[length + i]);
		if (any)
			break;
	}
	while (length < text.length && !needs_escape(bytes[length]))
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

void put_c_comment(struct buffer *out, struct text text)
{
	char *at = buffer_room(out, text.length);

	for (size_t i = 0; i < text.length; i++) {
		const unsigned char byte = (unsigned char)text.at[i];

		at[i] = (char)(needs_escape(byte) || byte == '*' ? '_' : byte);
	}
	out->length += text.length;
}

bool is_c_identifier(const char *name)
{
	return name[0] && !(name[0] >= '0' && name[0] <= '9') && !name[strspn(name, WORD_BYTES)];
}
