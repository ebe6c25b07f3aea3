libevcc(3)

# NAME

libevcc, evcc_tables, evcc_strerror - from an event's name to its encoding

# SYNOPSIS

```
#include <evcc.h>

const struct evcc_db *evcc_tables(void);
const char *evcc_strerror(int status);
```

# DESCRIPTION

Compile event files with *evcc*(1), and link the tables and the library:

```
evcc events -o tables.c
cc program.c tables.c $(pkg-config --cflags --libs evcc)
```

The generated file defines *evcc_tables*(). A program with no such file can use
*evcc_system_tables*(3). Choose a CPU with
*evcc_cpu_find*(3) or *evcc_cpu_detect*(3), then call *evcc_encode*(3). On
Linux, *evcc_counters_open*(3) and *evcc_sampler_open*(3) also do the measuring.

The library never prints or exits. Apart from detection, the calls in <evcc.h>
allocate nothing, make no system call and keep no state, so they are safe from
any thread and from a signal handler. Strings in results are never null and
stay valid for ever. The headers describe each field of each struct.

# ERRORS

A call that returns int gives 0 or one of these negative values, which
*evcc_strerror*() describes.

*EVCC_UNKNOWN_CPU*, *EVCC_UNKNOWN_EVENT*, *EVCC_UNKNOWN_MASK*
	The tables have no such name.

*EVCC_AMBIGUOUS*
	The name or number has more than one meaning.

*EVCC_NEEDS_MASK*
	Only the first part of some names was given.

*EVCC_WITHHELD*
	The event file is faulty at this entry.

*EVCC_UNAVAILABLE*
	The CPU reports that it lacks the event.

*EVCC_BAD_SPEC*
	A part is malformed, left over or contradictory.

*EVCC_BAD_PERIOD*
	The period is outside what the event allows.

*EVCC_NO_PERF_CONFIG*
	The event is known, but no perf code is certain.

*EVCC_CONFLICT*
	The events cannot count at the same time.

*EVCC_HYBRID*
	The machine has several kinds of core.

*EVCC_BAD_ARGUMENT*
	An argument is outside what the call takes.

*EVCC_BAD_TABLES*
	The tables come from an evcc with another table format.

*EVCC_SYSTEM*
	The operating system refused.

# SEE ALSO

*evcc_attr*(3), *evcc_event_find*(3), *evcc_uncore_find*(3), *evcc_ibs_count*(3),
*evcc_metric_find*(3), *evcc_metric_evaluate*(3), *evcc_meter_open*(3),
*evcc_system_tables*(3),
*evcc-specs*(7)
