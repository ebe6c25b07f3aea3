/* The steps of planning, one file each. They read sysfs, and open no event. */
#ifndef EVCC_LINUX_STEPS_H
#define EVCC_LINUX_STEPS_H

#include "linux/plan/parts.h"

#define EVCC_ONLINE_FILE "/sys/devices/system/cpu/online"

EVCC_INTERNAL int evcc_choose_kinds(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_choose_target(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_find_cgroup(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_split_groups(struct evcc_plan *plan, const char *const *specs, size_t count);
EVCC_INTERNAL int evcc_make_parts(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_place_in_groups(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_add_own_parts(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_check_formats(const struct evcc_plan *plan);
EVCC_INTERNAL int evcc_group_parts(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_make_attrs(struct evcc_plan *plan);
EVCC_INTERNAL int evcc_choose_cpus(struct evcc_plan *plan);

/*
 * Of the last event's boxes, from `first` on, keep those that serve the chosen CPUs. If none does,
 * they serve the whole machine, and all are kept.
 */
EVCC_INTERNAL void evcc_drop_far_boxes(struct evcc_plan *plan, size_t first);

/* Whether an erratum leaves the plan's parts two programmable counters. */
EVCC_INTERNAL bool evcc_has_half_the_counters(const struct evcc_plan *plan);

/* Name a part by its attr as it now stands. */
EVCC_INTERNAL void evcc_write_label(const struct evcc_plan *plan, struct evcc_part *part);

/* Whether a part counts all modes, whatever its attr says. */
EVCC_INTERNAL bool evcc_ignores_modes(const struct evcc_plan *plan, const struct evcc_part *part);

#endif
