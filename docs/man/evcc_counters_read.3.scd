evcc_counters_read(3)

# NAME

evcc_counters_read, evcc_counters_read_all, evcc_counters_size,
evcc_counters_place, evcc_counters_read_place - read counts

# SYNOPSIS

```
#include <evcc/linux.h>

size_t evcc_counters_size(const struct evcc_counters *counters);
int evcc_counters_read(const struct evcc_counters *counters,
    size_t spec, struct evcc_count *count);
int evcc_counters_read_all(const struct evcc_counters *counters,
    struct evcc_count *counts, size_t capacity);
const struct evcc_place *evcc_counters_place(
    const struct evcc_counters *counters, size_t index);
int evcc_counters_read_place(const struct evcc_counters *counters,
    size_t place, struct evcc_count *counts, size_t capacity);
```

# DESCRIPTION

Each spec has an index, and so has each member of a group in braces.
*evcc_counters_size*() says how many there are.

*evcc_counters_read*() gives the total for the event at an index, over threads,
CPUs, kinds of core and boxes, running or stopped. If _scaled_ is set, the event
shared a counter and _value_ is an estimate. If _never_ran_ is set, it says
nothing.

In its _event_, _text_ is the event as it was typed, and _label_ what to call it.
_value_ times _scale_ is in _unit_. _system_wide_ says that the event cannot be
kept to the target, and counts for the whole machine.

*evcc_counters_read_all*() gives every total, with one system call for each
group on each thread or CPU. A thread that reads its own hardware events makes
none, where the kernel allows that. It allocates nothing.

With a _split_ in the options of the open, counts are also kept apart:
*EVCC_BY_CPU*, *EVCC_BY_CORE* or *EVCC_BY_SOCKET* for whole CPUs or a cgroup,
and *EVCC_BY_THREAD* for a thread or a process. *evcc_counters_place*() gives
those places from index 0, or null past the last, and
*evcc_counters_read_place*() the counts in one. An event that is not counted
there has _elsewhere_ set. An uncore event is in the places of the CPUs that
serve its boxes, and a time such as duration_time is in none.

# RETURN VALUE

The reads return 0, or *EVCC_SYSTEM* with errno set. An index past the last, or
a _capacity_ below the size, gives *EVCC_BAD_ARGUMENT*.

# SEE ALSO

*evcc_counters_open*(3), *evcc_meter_open*(3)
