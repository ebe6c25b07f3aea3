#include "tools/common/spelling.h"

#include <ctype.h>

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by `edits`
bool within_edits(const char *a, size_t a_length, const char *b, size_t b_length, int edits)
{
	for (; a_length && b_length && same_letter(*a, *b); a_length--, b_length--) {
		a++;
		b++;
	}
	if (!a_length || !b_length || !edits)
		return a_length + b_length <= (size_t)edits;
	if (a_length > 1 && b_length > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]) &&
	    within_edits(a + 2, a_length - 2, b + 2, b_length - 2, edits - 1))
		return true;
	return within_edits(a + 1, a_length - 1, b + 1, b_length - 1, edits - 1) ||
	       within_edits(a + 1, a_length - 1, b, b_length, edits - 1) ||
	       within_edits(a, a_length, b + 1, b_length - 1, edits - 1);
}

int slips_between(const char *typed, size_t length, const char *meant, size_t meant_length)
{
	const size_t most = length < 3 ? 0 : length < 7 ? 1 : 2;

	if (length > meant_length + most || meant_length > length + most)
		return 0;
	for (int edits = 1; edits <= (int)most; edits++) {
		if (within_edits(typed, length, meant, meant_length, edits))
			return edits;
	}
	return 0;
}
