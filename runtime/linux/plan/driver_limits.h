/* The bits of an event that a driver takes. */
#ifndef EVCC_LINUX_DRIVER_LIMITS_H
#define EVCC_LINUX_DRIVER_LIMITS_H

#include "linux/plan/parts.h"

/* From sysfs, unless a kind of core has kept it. A PMU that lists no fields covers everything. */
EVCC_INTERNAL void evcc_read_coverage(const struct evcc_plan *plan, const char *pmu,
				      struct evcc_coverage *coverage);

/* The PMU that takes a core event whose encoding names `pmu`, which may be empty. */
EVCC_INTERNAL const char *evcc_raw_core_pmu(const struct evcc_plan *plan, const char *pmu);

static inline bool evcc_is_covered(const struct evcc_coverage *coverage,
				   const struct evcc_encoding *encoding)
{
	return !(encoding->config & ~coverage->bits[0]) &&
	       !(encoding->config1 & ~coverage->bits[1]);
}

#endif
