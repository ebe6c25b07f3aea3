#include "review/paths.h"

static struct text below(struct text path, struct text input)
{
	while (input.length && input.at[input.length - 1] == '/')
		input.length--;
	if (path.length < input.length || memcmp(path.at, input.at, input.length) != 0)
		return (struct text){0};
	path = text_after(path, input.length);
	if (path.length && (path.at[0] != '/' || (path.length >= 3 && !memcmp(path.at, "/..", 3))))
		return (struct text){0};
	return path;
}

struct text path_below_inputs(struct text path, char *const *inputs, size_t count)
{
	struct text rest = {0};

	for (size_t i = 0; i < count && !rest.at; i++)
		rest = below(path, text_of(inputs[i]));
	return rest;
}
