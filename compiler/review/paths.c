#include "review/paths.h"

struct text path_directory(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? (struct text){path, (size_t)(slash - path) + (slash == path)} : text_of(".");
}

static bool is_in(struct text path, struct text input)
{
	while (input.length && input.at[input.length - 1] == '/')
		input.length--;
	if (path.length < input.length || memcmp(path.at, input.at, input.length) != 0)
		return false;
	path = text_after(path, input.length);
	return !path.length ||
	       (path.at[0] == '/' && (path.length < 3 || memcmp(path.at, "/..", 3) != 0));
}

bool path_is_in_inputs(struct text path, char *const *inputs, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (is_in(path, text_of(inputs[i])))
			return true;
	}
	return false;
}
