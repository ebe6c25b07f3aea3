#ifndef EVCC_CORE_ALLOCATE_H
#define EVCC_CORE_ALLOCATE_H

#include "core/internal.h"

#include <evcc.h>

/* evcc_allocate for events that are encoded already. Even a failure may move them. */
EVCC_INTERNAL int evcc_assign_counters(const struct evcc_cpu *cpu, unsigned flags,
				       struct evcc_encoding *encodings, size_t count,
				       uint64_t *culprits);

/* Whether encodings fit with no alternatives. It chooses no counters, so it is fast. */
EVCC_INTERNAL bool evcc_counters_suffice(const struct evcc_cpu *cpu,
					 const struct evcc_encoding *encodings, size_t count);

#endif
