/* Whose a file is, and what it leaves unsaid about its CPU. Only here are JSON's schemes named. */
#ifndef JSON_LOAD_ARCHITECTURES_H
#define JSON_LOAD_ARCHITECTURES_H

#include "input/tree.h"
#include "json/core/draft.h"

static inline bool is_json_file(const struct tree_item *item)
{
	return !item->is_directory && path_has_suffix(item->name, ".json");
}

enum dialect {
	DIALECT_NONE,
	DIALECT_LINUX,
	DIALECT_PERFMON,
	DIALECT_ARM
};

/* By its keys, before it is parsed: a file that is broken must get to the right parser too. */
enum dialect dialect_of(const struct source *source);

/* Whether a file is meant to hold events, even if it starts with rubbish. */
bool has_event_keys(const struct source *source);

/* The files of one model in Linux's dialect. */
struct topics {
	struct source **items;
	size_t count;
	size_t capacity;
};

enum sign {
	SIGN_X86,
	SIGN_INTEL,
	SIGN_S390
};

/* Whether any of the files has a key that only such a CPU's would. */
bool topics_show(struct topics topics, enum sign sign);
bool first_name_is_lower_case(struct topics topics);

/* One directory of Linux's pmu-events/arch. */
struct architecture {
	const char *name;
	const struct pmu_facts *pmu; /* unless pmu_of_model knows better */
	enum evcc_id_kind id_kind;   /* EVCC_ID_MODEL if detection does not know its machines */
	const char *signatures[2];   /* text that only its map file has */
};

/* It ends with a row of zeros. */
extern const struct architecture architectures[];

/* For files that do not show theirs. Codes are taken as they stand. */
extern const struct architecture unknown_architecture;

extern const struct pmu_facts intel_pmu;

/* Null if there is none of that name. */
const struct architecture *architecture_named(const char *name);

/* The architecture whose ids a map file has, or null. */
const struct architecture *architecture_of_map(const struct source *map);

const struct architecture *architecture_of_files(struct topics topics);

/* The PMU of a directory. On x86, `vendor` is its map row's id, or empty to go by the files. */
const struct pmu_facts *pmu_of_model(const struct architecture *architecture, const char *directory,
				     struct text vendor, struct topics topics);

/* For the "architecture" in one of Arm's files, such as "armv7-a". */
const struct pmu_facts *pmu_of_arm(struct text version);

/* "Intel Skylake" for "x86/skylake". */
struct text title_of_model(struct arena *arena, const struct pmu_facts *pmu, const char *name);

#endif
