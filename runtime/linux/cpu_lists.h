/* Lists of CPUs as the kernel writes them, such as "0-3,8". */
#ifndef EVCC_LINUX_CPU_LISTS_H
#define EVCC_LINUX_CPU_LISTS_H

#include "core/internal.h"

#include <stdbool.h>
#include <stdint.h>

/* A walk starts with the list as `rest`, and zeros. */
struct evcc_cpu_walk {
	const char *rest;
	uint64_t cpu;
	uint64_t last; /* of the range that `cpu` is in */
};

/* Move to the next CPU. False after the last. */
EVCC_INTERNAL bool evcc_next_cpu(struct evcc_cpu_walk *walk);

/* Whether a text is such a list, with nothing else in it. It may be empty. */
EVCC_INTERNAL bool evcc_is_cpu_list(const char *list);

EVCC_INTERNAL bool evcc_list_has(const char *list, uint64_t number);

/* The lowest CPU of a list that is in `other`, or with `is_in` false, that is not; else -1. */
EVCC_INTERNAL int64_t evcc_first_cpu_where(const char *list, const char *other, bool is_in);

EVCC_INTERNAL bool evcc_lists_meet(const char *list, const char *other);

#endif
