/* Intel's top-down events. Each is a share of slots, which must lead it (intel_pmu_hw_config). */
#ifndef EVCC_LINUX_TOPDOWN_H
#define EVCC_LINUX_TOPDOWN_H

#include "linux/plan/parts.h"

#define EVCC_SHARES 8

/* On Intel, whether a raw config is one of the shares. */
static inline bool evcc_is_topdown_config(uint64_t config)
{
	return (config & ~UINT64_C(0x700)) == EVCC_TOPDOWN_CONFIG;
}

EVCC_INTERNAL bool evcc_is_slots(const struct evcc_plan *plan, const struct evcc_part *part);
EVCC_INTERNAL bool evcc_is_topdown(const struct evcc_plan *plan, const struct evcc_part *part);

static inline bool evcc_belongs_to_slots(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return evcc_is_slots(plan, part) || evcc_is_topdown(plan, part);
}

static inline unsigned evcc_share_of(const struct evcc_part *part)
{
	return part->encoding.config >> 8 & (EVCC_SHARES - 1);
}

/* A share has the modes of its slots, whatever its own attr says. */
EVCC_INTERNAL bool evcc_have_same_modes(const struct evcc_part *a, const struct evcc_part *b);

/* Add slots for the top-down event at an index. It is then the last part. */
EVCC_INTERNAL int evcc_add_slots(struct evcc_plan *plan, size_t member);

/* Refuse a top-down event that the driver lacks. */
EVCC_INTERNAL int evcc_check_topdown(const struct evcc_plan *plan, const struct evcc_part *part);

#endif
