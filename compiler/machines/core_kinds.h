/* The kinds of core that a hybrid may have. A new kind is one row in core_kinds.c. */
#ifndef MACHINES_CORE_KINDS_H
#define MACHINES_CORE_KINDS_H

#include "base/text.h"

struct core_kind {
	const char *pmu;  /* in sysfs, and in an event's "Unit" */
	const char *role; /* in the last column of perfmon's map file */

	/* From CPUID leaf 0x1a. With native model 0, a kind has those that no other kind has. */
	unsigned core_type, native_model;

	/* How Intel's names for such cores end, for a file of perfmon's that has no map row. The
	 * last kind that matches wins. */
	const char *codenames[2];
};

/* It ends with a row of zeros. */
extern const struct core_kind core_kinds[];

/* The kind with this PMU or this role, in any case; or null. */
const struct core_kind *core_kind_of_pmu(struct text pmu);
const struct core_kind *core_kind_of_role(struct text role);

#endif
