/* What Linux's drivers make of uncore PMUs, as known_pmus.txt has it. */
#ifndef PMUS_PMUS_H
#define PMUS_PMUS_H

#include "core/formats.h"
#include "ir/ir.h"

struct pmu_field {
	const char *name;
	struct evcc_format format;
};

struct pmu_layout {
	LIST(struct pmu_field) fields;
};

/* Start it as {arena}. The file is read on first use. */
struct known_pmus {
	struct arena *arena; /* also holds the layouts */
	LIST(struct pmu_statement) statements;
	const char *model;                   /* the last that was asked about */
	LIST(struct pmu_statement *) chosen; /* its statements */
};

/*
 * Fill in what is known of the PMU that has pmu->name in this model, which may be one box of a
 * family. Returns whether anything is.
 */
bool pmu_describe(struct known_pmus *known, const char *model, struct uncore_pmu *pmu);

/* The layout of a "fields" statement, which must exist. */
const struct pmu_layout *layout_named(struct known_pmus *known, const char *name);

/*
 * Find the field that a term sets: by its name, by a synonym, or as a whole word such as "config1".
 * A null layout has only the whole words. Returns false if there is none.
 */
bool layout_find(const struct pmu_layout *layout, const char *term, struct pmu_field *field);

/* Set the bits of each term that has a field and fits in it. */
void layout_pack(const struct pmu_layout *layout, const struct uncore_event *event,
		 uint64_t words[EVCC_CONFIG_WORDS]);

/* The names of the fields, as "event, umask, edge". */
const char *layout_names(struct arena *arena, const struct pmu_layout *layout);

static inline const char *pmu_linux_name(const struct uncore_pmu *pmu)
{
	return pmu->driver_name ? pmu->driver_name : pmu->name;
}

static inline int field_width(const struct pmu_field *field)
{
	return __builtin_popcountll(field->format.bits);
}

/* "uncore_cha" for the box uncore_cha_12, and "imx8_ddr" for imx8_ddr0. */
struct text pmu_without_box(struct text name);

/* Whether a name, in any case, is that of a family or of one of its boxes. */
static inline bool pmu_is_in_family(struct text name, const char *family)
{
	return text_is(name, family) || text_is(pmu_without_box(name), family);
}

#endif
