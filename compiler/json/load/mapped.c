/* Finding the root of vendor JSON by its map file. */
#include "json/load/loaders.h"

/* As in arm64/arm/cmn/sys/cmn.json, with one to spare. */
#define FARTHEST_ROOT 5

static bool has_architecture(const struct tree *tree, const char *directory)
{
	struct arena *arena = &tree->job->arena;

	for (const struct architecture *known = architectures; known->name; known++) {
		if (tree_has(tree,
			     path_join(arena, path_join(arena, directory, known->name), MAP_FILE)))
			return true;
	}
	return false;
}

/* The root has a map file. One far above INPUT that does not mention it is someone else's. */
static bool load_with_map(struct tree *tree)
{
	const struct architecture *architecture = architecture_named(tree_root_name(tree));
	const struct source *map = read_map(tree, "");
	const struct text first = {tree->below, strcspn(tree->below, "/")};

	if (!map)
		return true;
	if (architecture)
		return load_linux_architecture(tree, architecture, "", map);
	if (!strstr(map->bytes, text_string(&tree->job->arena, first)))
		return false;
	if (strstr(map->bytes, ".json"))
		return load_perfmon(tree, map);
	architecture = architecture_of_map(map);
	return architecture && load_linux_architecture(tree, architecture, "", map);
}

bool load_mapped_json(struct tree *tree)
{
	/* The last two are FreeBSD's. */
	static const char *const ways_down[] = {"",
						"arch",
						"pmu-events/arch",
						"perf/pmu-events/arch",
						"tools/perf/pmu-events/arch",
						"libpmc/pmu-events/arch",
						"lib/libpmc/pmu-events/arch"};

	for (size_t i = 0; tree->is_directory && i < COUNT_OF(ways_down); i++) {
		if (has_architecture(tree, ways_down[i]))
			return !tree_descend(tree, ways_down[i]) || load_linux_architectures(tree);
	}
	if (!tree->is_directory && !path_has_suffix(tree->real, ".json"))
		return false;
	for (int level = 0; level <= FARTHEST_ROOT; level++) {
		if ((level || tree->is_directory) && tree_has(tree, MAP_FILE))
			return load_with_map(tree);
		if (!tree_raise_root(tree))
			break;
	}
	return false;
}
