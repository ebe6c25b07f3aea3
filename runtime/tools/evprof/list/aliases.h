/* The events that the kernel's drivers name in sysfs. */
#ifndef EVPROF_ALIASES_H
#define EVPROF_ALIASES_H

#include <evcc/linux.h>

/* Call `take` with each, as "PMU/NAME/". The boxes of a family come once, with no number. */
void for_each_alias(const struct evcc_options *where,
		    void (*take)(void *context, const char *pmu, const char *spec), void *context);

#endif
