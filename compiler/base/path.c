#include "base/path.h"

const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

bool path_has_suffix(const char *path, const char *suffix)
{
	return text_ends_with(text_of(path), suffix);
}

const char *path_stem(struct arena *arena, const char *path, const char *suffix)
{
	struct text name = text_of(path_name(path));

	name.length -= text_ends_with(name, suffix) ? strlen(suffix) : 0;
	return text_string(arena, name);
}

struct text path_directory(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? (struct text){path, (size_t)(slash - path) + (slash == path)} : text_of(".");
}

const char *path_parent(struct arena *arena, const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? text_string(arena, (struct text){path, (size_t)(slash - path)}) : "";
}

const char *path_join(struct arena *arena, const char *directory, const char *name)
{
	const size_t length = strlen(directory);
	char *path;

	if (!length || !name[0])
		return length ? directory : name;
	path = arena_take(arena, length + strlen(name) + 2);
	stpcpy(stpcpy(stpcpy(path, directory), directory[length - 1] == '/' ? "" : "/"), name);
	return path;
}

const char *path_normal(struct arena *arena, struct text path)
{
	char *plain = arena_take(arena, path.length + 1);
	const size_t start = path.length && path.at[0] == '/';
	size_t length = start;
	size_t parts = 0;
	struct text part;

	plain[0] = '/';
	while (text_split(&path, '/', &part)) {
		if (text_is(part, "..") && parts) {
			while (length > start && plain[--length] != '/')
				continue;
			parts--;
		} else if (part.length && !text_is(part, ".")) {
			if (length > start)
				plain[length++] = '/';
			memcpy(plain + length, part.at, part.length);
			length += part.length;
			parts += !text_is(part, "..");
		}
	}
	plain[length] = '\0';
	return plain;
}

const char *path_below(const char *path, const char *directory)
{
	const size_t length = strlen(directory);

	if (strncmp(path, directory, length) != 0 || (path[length] && path[length] != '/'))
		return NULL;
	return path + length + (path[length] == '/');
}

struct text path_below_inputs(struct text path, char *const *inputs, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct text input = text_of(inputs[i]);
		struct text rest;

		while (input.length && input.at[input.length - 1] == '/')
			input.length--;
		if (path.length < input.length || memcmp(path.at, input.at, input.length) != 0)
			continue;
		rest = text_after(path, input.length);
		if (!rest.length || (rest.at[0] == '/' && !text_starts_with(rest, "/..")))
			return rest;
	}
	return (struct text){0};
}
