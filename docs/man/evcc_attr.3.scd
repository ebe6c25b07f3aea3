evcc_attr(3)

# NAME

evcc_attr - fill in a perf_event_attr for an event of this machine

# SYNOPSIS

```
#include <evcc/linux.h>

int evcc_attr(const struct evcc_db *db, const char *spec, unsigned flags,
    struct perf_event_attr *attr, struct evcc_error *error);
```

# DESCRIPTION

*evcc_attr*() is for a program that calls *perf_event_open*(2) itself. It finds
_spec_ as *evcc_counters_open*(3) does: in the tables of _db_ that match this
machine, then among the kernel's events, then in sysfs. _db_ may be null, for
the last two alone. _flags_ is *EVCC_COUNTING* for a spec in the counting form,
or 0 for the sampling form; see *evcc-specs*(7). *EVCC_REGISTERS* is ignored.

Start with an attr of zeros, and set its _size_ to *sizeof*(\*_attr_). The call
always writes the fields that describe the event:

- _type_, and _config_ to _config3_
- _exclude_user_, _exclude_kernel_, _exclude_hv_, _exclude_host_,
  _exclude_guest_ and _exclude_idle_
- _sample_period_, _freq_ and _precise_ip_, which are 0 in the counting form
- _pinned_ and _exclusive_

The other fields, such as _disabled_ and _read_format_, keep the values that you
gave them. A spec changes _inherit_ or _sample_type_ only if it asks to, with
*inherit*, *no-inherit*, *call-graph=* or *:S*.

Nothing past _size_ is written, so the attr may come from older or newer headers
than the library's. A _size_ of 0 stands for the struct of Linux 5.13, or the
library's own if that is older, and is set to that. A _size_ that no attr could
have marks one that was never initialised: its first 72 bytes are then cleared,
and _size_ becomes 72.

The first call for each _db_ detects the machine, and keeps what it has learnt
until the program ends, so the tables must stay loaded. Any thread may call at
any time, but a signal handler may not, since the call can allocate. An event
outside the cores is looked up in sysfs each time.

# RETURN VALUE

0, or a negative status as from *evcc_counters_open*(3). On failure the attr is
unchanged, and \*_error_, unless it is null, says why.

A spec that one attr cannot serve is refused, and the message names the call that
serves it:

*EVCC_HYBRID*
	Several kinds of core count the event. Name one, as in *cpu_core/cycles/*.

*EVCC_AMBIGUOUS*
	Several boxes count it. Name one, as in *uncore_imc_0/NAME/*.

*EVCC_BAD_SPEC*
	It is a group of several events, or a top-down event that *slots* must lead.

*EVCC_NO_PERF_CONFIG*
	The library works it out itself, as it does *duration_time* and the events
	that are picked out from IBS's samples.

*EVCC_BAD_ARGUMENT* is for a null _spec_ or _attr_, an unknown flag, or an attr
that is too small for the event.

# NOTES

The call opens nothing, so the kernel may still refuse the attr. An ordinary user
often needs *:u*, and *:P* gives a _precise_ip_ of 3, which you lower until the
kernel accepts it.

On a hybrid, an event of one kind of core counts only while the task runs on that
kind. An event of a box must be opened with a pid of -1, on each CPU in its PMU's
cpumask. *evcc_plan_make*(3) gives those CPUs, and the event's scale and unit.

# SEE ALSO

*evcc_counters_open*(3), *evcc_encode*(3), *evcc-specs*(7), *perf_event_open*(2)
