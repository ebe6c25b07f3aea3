/* Several specs at once: on grouped POWER CPUs, the search for a group that holds them all. */
#ifndef EVCC_CORE_TOGETHER_H
#define EVCC_CORE_TOGETHER_H

#include "core/tables.h"

/* The next group that holds every event, or null. Start with `after` null. */
EVCC_INTERNAL const struct evcc_group *evcc_common_group(const struct evcc_cpu *cpu,
							 const struct evcc_encoding *encodings,
							 size_t count,
							 const struct evcc_group *after);

/* Encode an event again, in a group that holds it. Returns as evcc_encode does. */
EVCC_INTERNAL int evcc_move_to_group(const struct evcc_cpu *cpu, unsigned flags,
				     const struct evcc_group *group,
				     struct evcc_encoding *encoding);

#endif
