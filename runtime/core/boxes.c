#include "core/boxes.h"
#include "core/libc.h"

#include <stdbool.h>

static bool begins_with(const char *text, const char *start, size_t length)
{
	return strlen(text) >= length && !memcmp(text, start, length);
}

const char *evcc_without_uncore(const char *name)
{
	return begins_with(name, "uncore_", 7) ? name + 7 : name;
}

/* How many of the first bytes are among these. */
static size_t count_leading(const char *text, const char *bytes)
{
	size_t count = 0;

	while (text[count] && bytes[evcc_span(bytes, strlen(bytes), text[count], text[count])])
		count++;
	return count;
}

static bool is_made_of(const char *text, const char *bytes, size_t least)
{
	return strlen(text) >= least && !text[count_leading(text, bytes)];
}

/* "_12", "_*" or "_21a00"; or, unless the family's name ends in a digit, "0" or "0_1". */
static bool is_box_number(const char *text, bool may_adjoin)
{
	if (*text == '_')
		return is_made_of(text + 1, "0123456789*", 1) ||
		       is_made_of(text + 1, "0123456789abcdef", 3);
	return may_adjoin && is_made_of(text, "0123456789_*", 1);
}

const char *evcc_box_suffix(const char *name, const char *family)
{
	size_t length;

	name = evcc_without_uncore(name);
	family = evcc_without_uncore(family);
	if (evcc_is_text(name, strlen(name), family))
		return "";
	for (; family[length = evcc_span(family, strlen(family), ',', ',')]; family += length + 1) {
		if (!begins_with(name, family, length))
			return NULL;
		name += length + count_leading(name + length, "0123456789*");
		if (*name++ != '_')
			return NULL;
	}
	if (!length || !begins_with(name, family, length))
		return NULL;
	return is_box_number(name + length, name[length - 1] < '0' || name[length - 1] > '9')
		       ? name + length
		       : NULL;
}
