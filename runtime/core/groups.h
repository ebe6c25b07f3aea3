#ifndef EVCC_CORE_GROUPS_H
#define EVCC_CORE_GROUPS_H

#include "core/spec.h"

/* The next group that holds every spec, or null. Start with `after` null. */
EVCC_INTERNAL const struct evcc_group *evcc_common_group(const struct evcc_cpu *cpu,
							 const char *const *specs, size_t count,
							 unsigned flags,
							 const struct evcc_group *after);

/* evcc_encode, in the group unless that is null. */
EVCC_INTERNAL int evcc_encode_in_group(const struct evcc_cpu *cpu, const char *text, unsigned flags,
				       const struct evcc_group *group,
				       struct evcc_encoding *encoding);

#endif
