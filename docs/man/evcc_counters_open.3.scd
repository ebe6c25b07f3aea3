evcc_counters_open(3)

# NAME

evcc_counters_open, evcc_counters_start, evcc_counters_stop,
evcc_counters_hold, evcc_counters_reset, evcc_counters_event,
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
int evcc_counters_hold(struct evcc_counters *counters);
int evcc_counters_reset(struct evcc_counters *counters);
const struct evcc_opened *evcc_counters_event(
    const struct evcc_counters *counters, size_t index);
void evcc_counters_close(struct evcc_counters *counters);
const struct evcc_db *evcc_kernel_tables(void);
```

# DESCRIPTION

*evcc_counters_open*() opens specs in the counting form, stopped, in groups
that fit the counters. Null _options_ mean the calling thread, on the CPU that
detection finds. With no specs it opens a default event.

A spec is one event or a group such as "{a,b}:u" (*evcc-specs*(7)). A name that
the tables lack is looked up among the kernel's events, which
*evcc_kernel_tables*() holds, and in sysfs; _db_ may be null, for those alone.

The _target_ in _options_ is *EVCC_TARGET_THREAD*, *EVCC_TARGET_PROCESS* or
*EVCC_TARGET_COMMAND*, with a _pid_ or 0; *EVCC_TARGET_SYSTEM*, for every online
CPU; *EVCC_TARGET_CPUS*, with a list such as "0-3,8" in _cpus_; or
*EVCC_TARGET_CGROUP*, with a _cgroup_ and perhaps _cpus_. The last three need
root, CAP_PERFMON or kernel.perf_event_paranoid 0, as any uncore event does.

_options.optional_, unless null, has a flag for each spec. A flagged spec that
the tables or the kernel refuse does not fail the open. Its events keep their
indexes, never run, and have the reason in _refusal_.

*evcc_counters_start*() starts or resumes, *evcc_counters_stop*() stops, and
*evcc_counters_reset*() makes counts and times run from now. A command starts
its own events at its exec, but system-wide events and times such as
duration_time always need the start.

*evcc_counters_hold*() reads every event at once. Until the next start, stop,
reset or hold, the calls of *evcc_counters_read*(3) give those counts and make
no system call. A reset after a hold runs from the hold, so a loop of hold, read
and reset loses nothing between its intervals.

*evcc_counters_event*() gives what was opened on each kind of core or box, from
index 0, or null past the last. *evcc_counters_close*() frees it all, and accepts null. One thread at a
time may use a handle.

# RETURN VALUE

The open returns 0, a failure of *evcc_encode*(3), *EVCC_UNKNOWN_CPU*,
*EVCC_BAD_ARGUMENT* or *EVCC_SYSTEM*. On failure nothing stays open, and
_error_, unless null, has a cause, a message and a remedy.

The others return 0, or *EVCC_SYSTEM* with errno set.

# SEE ALSO

*libevcc*(3), *evcc_counters_read*(3), *evcc_sampler_open*(3), *evprof*(1)
