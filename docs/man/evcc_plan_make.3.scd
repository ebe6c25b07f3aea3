evcc_plan_make(3)

# NAME

evcc_plan_make, evcc_plan_event, evcc_plan_free - see what an open would do

# SYNOPSIS

```
#include <evcc/linux.h>

int evcc_plan_make(const struct evcc_db *db, const char *const *specs,
    size_t count, unsigned flags, const struct evcc_options *options,
    struct evcc_plan **plan, struct evcc_error *error);
const struct evcc_opened *evcc_plan_event(const struct evcc_plan *plan,
    size_t index);
void evcc_plan_free(struct evcc_plan *plan);
```

# DESCRIPTION

*evcc_plan_make*() chooses the PMUs, groups, CPUs and attrs for some specs. It
reads sysfs and opens no event, so it does not check permissions, pids or
frequencies. _flags_ is *EVCC_COUNTING* to plan for counters,
or 0 for a sampler. The other arguments and the result are those of
*evcc_counters_open*(3).

*evcc_plan_event*() gives each event, from index 0, and null past the last. An
open may still fall back to user mode, or split a group that the kernel refuses,
if that group is weak or of the library's own making.

# SEE ALSO

*evcc_counters_open*(3), *evprof*(1)
