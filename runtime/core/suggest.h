#ifndef EVCC_CORE_SUGGEST_H
#define EVCC_CORE_SUGGEST_H

#include "core/internal.h"

#include <evcc.h>

/* evcc_suggest for a name that need not end in a NUL. */
EVCC_INTERNAL size_t evcc_nearest(const struct evcc_cpu *cpu, const char *name, size_t length,
				  struct evcc_event *events, size_t capacity);

/* The same, but the names are uncore events if one of those is nearer than any core event. */
EVCC_INTERNAL size_t evcc_nearest_of_any_kind(const struct evcc_cpu *cpu, const char *name,
					      size_t length, struct evcc_event *events,
					      size_t capacity);

#endif
