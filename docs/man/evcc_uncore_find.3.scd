evcc_uncore_find(3)

# NAME

evcc_uncore_find, evcc_uncore_next_namesake, evcc_uncore_next,
evcc_uncore_boxes - look up and list uncore events

# SYNOPSIS

```
#include <evcc/uncore.h>

int evcc_uncore_find(const struct evcc_db *db,
    const struct evcc_cpu *cpu, const char *name, size_t length,
    struct evcc_uncore *event);
bool evcc_uncore_next_namesake(const struct evcc_db *db,
    const struct evcc_cpu *cpu, struct evcc_uncore *event);
bool evcc_uncore_next(const struct evcc_db *db,
    const struct evcc_cpu *cpu, struct evcc_uncore *event);

#include <evcc/linux.h>

size_t evcc_uncore_boxes(const struct evcc_options *options,
    const struct evcc_uncore *event);
```

# DESCRIPTION

Uncore events are those of memory controllers, caches and links. The first three
calls see the events of _cpu_'s model, and then those of the system tables,
which describe devices that any machine may have. If _cpu_ is null, or comes
from other tables than _db_, they see only the second.
They allocate nothing and read no file.

*evcc_uncore_find*() looks up the _length_ bytes at _name_, in any case.

One name may be an event on several PMUs. *evcc_uncore_next_namesake*() steps to
the next of them, and *evcc_uncore_next*() to the next event of any name; start
that with a null _name_ in _event_. Both give withheld events too, and return
false after the last.

An event has the family of its PMUs in _pmu_, and its _terms_, each named as a
file in the PMU's _format_ directory is. A term that is absent is 0. If _compat_
is not empty, it must match the whole of the PMU's _identifier_ file. A count
times _scale_ is in _unit_. The strings are never null, and stay valid for ever.

*evcc_uncore_boxes*() gives the number of PMUs that count _event_ on the machine
that _options_ describe, or on this one if they are null. It reads sysfs, and may
allocate. To count the event, give its name to *evcc_counters_open*(3).

# RETURN VALUE

*evcc_uncore_find*() returns 0, *EVCC_UNKNOWN_EVENT*, *EVCC_NEEDS_MASK* or
*EVCC_WITHHELD*. To ask only whether the name is there, pass a null _event_.
With the last two, _event_ is filled in too: it is the first
event whose name continues _name_ with a dot, or the withheld one.

# NOTES

A file from *evcc --standalone* defines these only if its tables have uncore
events, or with *--standalone=linux*; *evcc_uncore_boxes*() needs the latter.

# SEE ALSO

*libevcc*(3), *evcc_event_find*(3), *evcc-json*(5)
