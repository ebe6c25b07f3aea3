/* Turning the kernel's refusals into a cause and a remedy. */
#ifndef EVCC_LINUX_REFUSAL_H
#define EVCC_LINUX_REFUSAL_H

#include "linux/plan/parts.h"

/* As evcc_fail, for a part that perf_event_open refused with this errno. */
EVCC_INTERNAL int evcc_fail_to_open(const struct evcc_plan *plan, const struct evcc_part *part,
				    int number);

/* The same, for a part that opens alone but not in its group. */
EVCC_INTERNAL int evcc_fail_to_join(const struct evcc_plan *plan, const struct evcc_part *part,
				    int number);

#endif
