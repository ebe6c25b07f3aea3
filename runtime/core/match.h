#ifndef EVCC_CORE_MATCH_H
#define EVCC_CORE_MATCH_H

#include "core/internal.h"

#include <evcc.h>

/*
 * Step through the tables other than `own` that match an id and the same kind of core: in input
 * order, fallbacks last. Start with *cursor 0. False after the last.
 */
EVCC_INTERNAL bool evcc_next_match(const struct evcc_cpu *own, const struct evcc_id *id,
				   uint32_t *cursor, struct evcc_cpu *cpu);

#endif
