/* Short lists of words. They are text, since an array of pointers would need relocations. */
#include "core/dialects/dialects.h"

int evcc_find_word(const char *list, const char *text, size_t length, size_t *taken)
{
	const char *end = list + strlen(list);
	size_t longest = 0;
	int found = -1;

	for (int bars = 0; list < end; bars += *list++ == '|') {
		const size_t word = evcc_span(list, (size_t)(end - list), ' ', '|');
		const bool ends = word == length || (taken && word < length && text[word] == '-');

		if (ends && word > longest && evcc_same_letters(list, text, word)) {
			longest = word;
			found = bars;
		}
		list += word;
	}
	if (taken)
		*taken = longest;
	return found;
}
