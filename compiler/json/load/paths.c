/* The names of vendors' files. */
#include "base/path.h"
#include "json/load/vendor.h"

#include <ctype.h>

bool has_suffix(const char *text, const char *suffix)
{
	const struct text whole = text_of(text);
	const size_t length = strlen(suffix);

	return whole.length >= length && text_is(text_after(whole, whole.length - length), suffix);
}

bool is_json_file(const struct tree_item *item)
{
	return !item->is_directory && has_suffix(item->name, ".json");
}

const char *file_stem(struct arena *arena, const char *path)
{
	struct text name = text_of(path_name(path));

	name.length -= has_suffix(name.at, ".json") ? strlen(".json") : 0;
	return text_string(arena, name);
}

const char *directory_of(struct arena *arena, const char *path)
{
	const size_t length = (size_t)(path_name(path) - path);

	return text_string(arena, (struct text){path, length ? length - 1 : 0});
}

char *lower_case(char *text)
{
	for (char *at = text; *at; at++)
		*at = (char)tolower((unsigned char)*at);
	return text;
}

const char *perfmon_cpu_name(struct arena *arena, const char *path)
{
	char *name = lower_case(format_string(arena, "intel/%s", file_stem(arena, path)));
	char *end;

	/* Older releases put the version last, as in skylake_core_v59.json. */
	end = strstr(name, "_core");
	if (end && (!end[5] || !strncmp(end + 5, "_v", 2)))
		*end = '\0';
	return name;
}

const char *perfmon_pmu(const char *name)
{
	if (!strchr(name, '_'))
		return NULL;
	if (has_suffix(name, "arrowlake_crestmont"))
		return core_pmus[CORE_LOW_POWER];
	if (has_suffix(name, "mont") || has_suffix(name, "wolf"))
		return core_pmus[CORE_ATOM];
	return has_suffix(name, "cove") ? core_pmus[CORE_BIG] : NULL;
}
