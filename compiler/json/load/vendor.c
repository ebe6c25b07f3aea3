/* Finding the root of vendor JSON by its map file. */
#include "json/load/vendor.h"
#include "json/load/load_json.h"

/* As in arm64/arm/cmn/sys/cmn.json, with one to spare. */
#define FARTHEST_ROOT 5

static const struct source *read_map(const struct tree *tree, const char *directory)
{
	const char *path = path_join(&tree->job->arena, directory, MAP_FILE);

	return tree_has(tree, path) ? tree_read(tree, path, (struct text){0}) : NULL;
}

/* INPUT as Linux's pmu-events/arch. Its test/ and common/ are not architectures. */
bool load_linux_architectures(struct tree *tree)
{
	const struct listing listing = tree_list(tree, "");
	bool found = false;

	for (size_t i = 0; i < listing.count; i++) {
		const struct tree_item *item = &listing.items[i];
		const struct architecture *known = architecture_named(item->name);
		struct architecture other = *architecture_of_files(NULL, 0);
		const size_t faults = job_loose_faults(tree->job);
		const struct source *map;

		if (!item->is_directory)
			continue;
		map = read_map(tree, item->path);
		if (known && job_place_faults(tree->job, faults))
			tree->job->doubtful_ids |= UINT32_C(1) << known->id_kind;
		/* A later Linux may bring another. Its codes are taken as they stand. */
		other.name = item->name;
		if (map || known)
			found |= load_linux_architecture(tree, known ? known : &other, item->path,
							 map);
	}
	return found;
}

static bool has_architecture(const struct tree *tree, const char *directory)
{
	static const char *const names[] = {"x86", "arm64", "powerpc", "riscv", "s390", "nds32"};
	struct arena *arena = &tree->job->arena;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (tree_has(tree,
			     path_join(arena, path_join(arena, directory, names[i]), MAP_FILE)))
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
	if (!source_has(map, text_string(&tree->job->arena, first)))
		return false;
	if (source_has(map, ".json"))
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
