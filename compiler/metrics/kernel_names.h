/* Names that formulas may use and no event file defines. */
#ifndef METRICS_KERNEL_NAMES_H
#define METRICS_KERNEL_NAMES_H

#include "base/text.h"

struct kernel_name {
	const char *name;
	const char *usual; /* the spelling that inputs have, if that is another */
	const char *pmu;   /* null for a core's event */
	bool shows_pmu;    /* inputs have the PMU too */
};

/* In any case. Null for most names with a hyphen, which only a machine can settle. */
const struct kernel_name *kernel_name_find(struct text name);

/* Whether a name with a hyphen is of a kind that only core PMUs have. */
bool is_core_alias(struct text name);

/* Whether perf has an event of this name on any machine, as it has "LLC-load-misses". */
bool is_generic_name(struct text name);

/* Put a name in lower case, but for the capitals of "L1-dcache-loads" and its like. */
void spell_as_kernel(char *name, size_t length);

/* Whether "#" and this, in any case, is a fact about the machine. */
bool is_literal(struct text name);

#endif
