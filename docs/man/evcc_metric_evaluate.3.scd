evcc_metric_evaluate(3)

# NAME

evcc_evaluation_start, evcc_input_set, evcc_input_clear, evcc_metric_needs,
evcc_metric_evaluate - work out metrics from counts

# SYNOPSIS

```
#include <evcc/metric.h>

int evcc_evaluation_start(struct evcc_evaluation *evaluation,
    const struct evcc_metrics *set, struct evcc_cell *cells, size_t count);
void evcc_input_set(struct evcc_evaluation *evaluation, size_t input,
    double value);
void evcc_input_clear(struct evcc_evaluation *evaluation, size_t input);
size_t evcc_metric_needs(struct evcc_evaluation *evaluation, size_t metric,
    unsigned flags, bool *needed);
bool evcc_metric_evaluate(struct evcc_evaluation *evaluation, size_t metric,
    unsigned flags, struct evcc_metric_value *result);
```

# DESCRIPTION

*evcc_evaluation_start*() starts with no input known. The caller supplies the
set's _cell_count_ cells, which is at most *EVCC_MAX_CELLS*. An evaluation is for
one thread at a time. No call allocates or recurses.

*evcc_input_set*() gives an input a value, and *evcc_input_clear*() takes it
away. An event's value is its count, without the event's own scale.

*evcc_metric_needs*() sets the item of _needed_ for each unknown input that the
metric may depend on, given the known ones, and leaves the other items alone.
Ask once, set the facts of the machine, and ask again for the events to count.

*evcc_metric_evaluate*() works a metric out and applies its scale. What metrics
share is worked out once, until an input changes.

With *EVCC_WITH_THRESHOLD* in _flags_, both also cover the metric's threshold.

# RETURN VALUE

*evcc_evaluation_start*() returns 0, or *EVCC_BAD_ARGUMENT* for too few cells.
*evcc_metric_needs*() returns how many inputs the metric needs.
*evcc_metric_evaluate*() returns whether there is a value. If not, _outcome_ is:

*EVCC_METRIC_MISSING*
	The input with the number _missing_ is needed and not known.

*EVCC_METRIC_UNDEFINED*
	The result is not finite, as after a division by zero.

*EVCC_METRIC_WITHHELD*
	Its file is faulty, or there is no such metric.

# SEE ALSO

*libevcc*(3), *evcc_metric_find*(3)
