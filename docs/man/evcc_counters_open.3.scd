evcc_counters_open(3)

# NAME

evcc_counters_open, evcc_counters_start, evcc_counters_stop,
evcc_counters_reset, evcc_counters_read, evcc_counters_event,
evcc_counters_close, evcc_kernel_tables - count events by name

# SYNOPSIS

```
#include <evcc/linux.h>

int evcc_counters_open(const struct evcc_db *db,
    const char *const *specs, size_t count,
    const struct evcc_options *options,
    struct evcc_counters **counters, struct evcc_error *error);
int evcc_counters_start(struct evcc_counters *counters);
int evcc_counters_stop(struct evcc_counters *counters);
int evcc_counters_reset(struct evcc_counters *counters);
int evcc_counters_read(const struct evcc_counters *counters,
    size_t spec, struct evcc_count *count);
const struct evcc_opened *evcc_counters_event(
    const struct evcc_counters *counters, size_t index);
void evcc_counters_close(struct evcc_counters *counters);
const struct evcc_db *evcc_kernel_tables(void);
```

# DESCRIPTION

*evcc_counters_open*() opens specs in the counting form, stopped, in groups
that fit the counters. Null _options_ mean the calling thread, on the CPU that
detection finds. With no specs it opens a default event.

A name that the CPU lacks is looked up among the kernel's events, which
*evcc_kernel_tables*() holds; _db_ may be null, for those alone.

*evcc_counters_start*() starts or resumes, *evcc_counters_stop*() stops, and
*evcc_counters_reset*() makes counts and times run from now.

*evcc_counters_read*() gives the total for the spec at an index, over threads
and kinds of core. If _scaled_ is set, the event shared a counter and _value_
is an estimate. If _never_ran_ is set, it says nothing.

*evcc_counters_event*() gives what was opened, from index 0, or null past the
last. *evcc_counters_close*() frees it all, and accepts null. One thread at a
time may use a handle.

# RETURN VALUE

The open returns 0, a failure of *evcc_encode*(3), *EVCC_UNKNOWN_CPU*,
*EVCC_BAD_ARGUMENT* or *EVCC_SYSTEM*. On failure nothing stays open, and
_error_, unless null, has a cause, a message and a remedy.

The others return 0, or *EVCC_SYSTEM* with errno set. A read past the last spec
returns *EVCC_BAD_ARGUMENT*.

# SEE ALSO

*libevcc*(3), *evcc_sampler_open*(3), *evprof*(1)
