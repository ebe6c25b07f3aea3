/* What vendors' files leave unsaid about their CPUs. Only here does the JSON reader name schemes.
 */
#ifndef JSON_LOAD_ARCHITECTURES_H
#define JSON_LOAD_ARCHITECTURES_H

#include "json/load/dialects.h"
#include "json/read/draft.h"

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
