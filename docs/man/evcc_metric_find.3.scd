evcc_metric_find(3)

# NAME

evcc_metrics_of, evcc_metric_find, evcc_metric_at, evcc_metric_reference,
evcc_metric_group_find, evcc_metric_group_at, evcc_metric_group_member,
evcc_input_at - find and describe metrics

# SYNOPSIS

```
#include <evcc/metric.h>

int evcc_metrics_of(const struct evcc_db *db, const struct evcc_cpu *cpu,
    struct evcc_metrics *set);
int evcc_metric_find(const struct evcc_metrics *set, const char *name,
    size_t length);
bool evcc_metric_at(const struct evcc_metrics *set, size_t index,
    struct evcc_metric *metric);
int evcc_metric_reference(const struct evcc_metrics *set, size_t metric,
    size_t nth);
int evcc_metric_group_find(const struct evcc_metrics *set,
    const char *name, size_t length);
bool evcc_metric_group_at(const struct evcc_metrics *set, size_t index,
    struct evcc_metric_group *group);
int evcc_metric_group_member(const struct evcc_metrics *set, size_t group,
    size_t nth);
bool evcc_input_at(const struct evcc_metrics *set, size_t index,
    struct evcc_input *input);
```

# DESCRIPTION

*evcc_metrics_of*() gives the metrics of a CPU's model, for all its kinds of
core; or if _cpu_ is null, those for parts of the system. The set may be empty.
Its metrics, groups and inputs are each numbered from 0.

*evcc_metric_find*() and *evcc_metric_group_find*() look a name up in any case.
Metrics of one name for different PMUs are next to each other, and the first is
found; its _namesakes_ says how many follow. A withheld metric is found too.

*evcc_metric_at*(), *evcc_metric_group_at*() and *evcc_input_at*() describe
what has that number. An input is an event's spec, a time, a retirement
latency, or a fact of the machine such as #smt_on.

*evcc_metric_reference*() gives the metrics that a formula names, and
*evcc_metric_group_member*() those of a group.

These calls are pure functions, and use no floating point.

# RETURN VALUE

*evcc_metrics_of*() returns 0 or *EVCC_BAD_TABLES*. The two that find return a
number or *EVCC_UNKNOWN_EVENT*. Past the last, the others return false or -1.

# SEE ALSO

*libevcc*(3), *evcc_metric_evaluate*(3)
