/* The names of vendors' files. */
#include "base/path.h"
#include "json/load/vendor.h"

#include <ctype.h>

bool is_json_file(const struct tree_item *item)
{
	return !item->is_directory && path_has_suffix(item->name, ".json");
}

char *lower_case(char *text)
{
	for (char *at = text; *at; at++)
		*at = (char)tolower((unsigned char)*at);
	return text;
}

const char *perfmon_cpu_name(struct arena *arena, const char *path)
{
	char *name = lower_case(format_string(arena, "intel/%s", path_stem(arena, path, ".json")));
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
	if (path_has_suffix(name, "arrowlake_crestmont"))
		return core_pmus[CORE_LOW_POWER];
	if (path_has_suffix(name, "mont") || path_has_suffix(name, "wolf"))
		return core_pmus[CORE_ATOM];
	return path_has_suffix(name, "cove") ? core_pmus[CORE_BIG] : NULL;
}
