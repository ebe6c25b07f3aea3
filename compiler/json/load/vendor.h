/* What the loaders of vendor JSON share. */
#ifndef LOAD_VENDOR_H
#define LOAD_VENDOR_H

#include "input/tree.h"
#include "json/read/mapfile.h"
#include "json/read/model.h"

#define MAP_FILE "mapfile.csv"

/* One directory of Linux's pmu-events/arch. */
struct architecture {
	const char *name;
	struct pmu_facts pmu;
	bool has_ids;
	enum evcc_id_kind id_kind;
	const char *signature; /* text that only its map file has */
};

/* Null if there is none of that name. */
const struct architecture *architecture_named(const char *name);

/* The architecture whose ids a map file has, or null. */
const struct architecture *architecture_of_map(const struct source *map);

/* The architecture that some event files show, or one that stands for any. */
const struct architecture *architecture_of_files(struct source *const *sources, size_t count);

/* The PMU of a directory. On x86, `vendor` is its map row's id, or empty to go by the files. */
struct pmu_facts pmu_of_model(const struct architecture *architecture, const char *directory,
			      struct text vendor, struct source *const *sources, size_t count);

/* "Intel Skylake" for "x86/skylake". */
struct text title_of_model(struct arena *arena, const struct pmu_facts *pmu, const char *name);

/* The root holds the map file, if there is one, and INPUT is in it. */
bool load_linux_architecture(struct tree *tree, const struct architecture *architecture,
			     const char *directory, const struct source *map);
bool load_linux_architectures(struct tree *tree);
bool load_perfmon(struct tree *tree, const struct source *map);

/*
 * Compile files in Linux's dialect that lie in no tree as one model, named after `path`. `faults`
 * is job_loose_faults from before they were read.
 */
void load_lone_model(struct json_reader *reader, const char *path, struct source *const *sources,
		     size_t count, size_t faults);

/* "intel/skylake" for "SKL/events/skylake_core.json". */
const char *perfmon_cpu_name(struct arena *arena, const char *path);

/*
 * Without a map row, only a name such as alderlake_gracemont shows that a table is for one kind
 * of core. The raw type would take its codes to the big cores.
 */
const char *perfmon_pmu(const char *name);

/* Warn that no row leads to a CPU. */
void report_unmapped(struct job *job, const struct mapfile *map, struct text where,
		     const char *name, const char *path);

/* Warn that a row leads to nothing. */
void report_missing_table(struct job *job, const struct map_row *row);

/* In place. */
char *lower_case(char *text);

bool has_suffix(const char *text, const char *suffix);
bool is_json_file(const struct tree_item *item);

/* The last part of a path, without ".json". */
const char *file_stem(struct arena *arena, const char *path);

/* The path without its last part. */
const char *directory_of(struct arena *arena, const char *path);

/* Whether a file has this text, such as a key in its quotes. */
static inline bool source_has(const struct source *source, const char *text)
{
	return strstr(source->bytes, text);
}

#endif
