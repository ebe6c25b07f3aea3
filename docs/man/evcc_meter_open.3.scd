evcc_meter_open(3)

# NAME

evcc_meter_open, evcc_meter_start, evcc_meter_stop, evcc_meter_hold,
evcc_meter_reset, evcc_meter_read, evcc_meter_place, evcc_meter_read_place,
evcc_meter_event, evcc_meter_close - count metrics by name

# SYNOPSIS

```
#include <evcc/linux.h>

int evcc_meter_open(const struct evcc_db *db, const char *const *names,
    size_t count, unsigned flags, const struct evcc_options *options,
    struct evcc_meter **meter, struct evcc_error *error);
int evcc_meter_start(struct evcc_meter *meter);
int evcc_meter_stop(struct evcc_meter *meter);
int evcc_meter_hold(struct evcc_meter *meter);
int evcc_meter_reset(struct evcc_meter *meter);
int evcc_meter_read(struct evcc_meter *meter, size_t index,
    struct evcc_reading *reading);
const struct evcc_place *evcc_meter_place(const struct evcc_meter *meter,
    size_t index);
int evcc_meter_read_place(struct evcc_meter *meter, size_t place,
    size_t index, struct evcc_reading *reading);
const struct evcc_opened *evcc_meter_event(const struct evcc_meter *meter,
    size_t index);
void evcc_meter_close(struct evcc_meter *meter);
```

# DESCRIPTION

*evcc_meter_open*() opens the events that some metrics need, stopped, in few
groups. Each name is a metric or a group of metrics, in any case. "TopdownL1"
also finds AMD's "PipelineL1", and so on for each level. _options_ and _error_
are those of *evcc_counters_open*(3), and starting, stopping, holding and resetting work
as they do there. The _flags_ are:

*EVCC_WITH_THRESHOLD*
	Also count the events of thresholds, so that _flagged_ can be set.

*EVCC_PLAN_ONLY*
	Open nothing. The handle tells its events and metrics, but has no values and
	cannot be started.

*evcc_meter_read*() works out the metric at _index_, from 0, running or stopped.
Stop or hold the meter first to work out all metrics from one reading.
A hybrid machine has a reading for each kind of core, named in _pmu_. With
_has_value_, _value_ is in _unit_; otherwise it is NaN, and _reason_ says why
until the next read. _share_ is the least part of the time for which one of its
events ran, from 0 to 1.

A metric that this machine cannot count does not fail the open. Its reading has
_is_countable_ false and a _reason_. So has a name that no table has, if
_options.optional_ flags it.

*evcc_meter_place*() and *evcc_meter_read_place*() serve _options.split_, as in
*evcc_counters_read*(3). A metric has _elsewhere_ set in a place that lacks one
of its events.

*evcc_meter_event*() gives each event that is open, from index 0, and null past
the last.

# RETURN VALUE

0 or a negative status, as for *evcc_counters_open*(3). *evcc_meter_open*()
gives *EVCC_UNKNOWN_EVENT* for a name that no table of this machine has.
*evcc_meter_read*() gives *EVCC_BAD_ARGUMENT* past the last metric.

# SEE ALSO

*evcc_counters_open*(3), *evcc_metric_evaluate*(3), *evprof*(1)
