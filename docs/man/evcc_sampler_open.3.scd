evcc_sampler_open(3)

# NAME

evcc_sampler_open, evcc_sampler_start, evcc_sampler_stop, evcc_sampler_fd,
evcc_sampler_next, evcc_sampler_totals, evcc_sampler_event,
evcc_sampler_close - sample events by name

# SYNOPSIS

```
#include <evcc/linux.h>

int evcc_sampler_open(const struct evcc_db *db,
    const char *const *specs, size_t count,
    const struct evcc_options *options, struct evcc_sampler **sampler,
    struct evcc_error *error);
int evcc_sampler_start(struct evcc_sampler *sampler);
int evcc_sampler_stop(struct evcc_sampler *sampler);
int evcc_sampler_fd(const struct evcc_sampler *sampler);
bool evcc_sampler_next(struct evcc_sampler *sampler,
    struct evcc_record *record);
void evcc_sampler_totals(const struct evcc_sampler *sampler,
    struct evcc_totals *totals);
const struct evcc_opened *evcc_sampler_event(
    const struct evcc_sampler *sampler, size_t index);
void evcc_sampler_close(struct evcc_sampler *sampler);
```

# DESCRIPTION

The calls to open, start, stop and close, and *evcc_sampler_event*(), are as in
*evcc_counters_open*(3), for specs in the sampling form. Each CPU gets a ring.
After a stop, the rings still hold what has not been read.

*evcc_sampler_fd*() gives a descriptor to poll for input, which is ready when a
ring is a quarter full. Do not close it.

*evcc_sampler_next*() takes a record without waiting or allocating. The calls
pass once over the rings and return false at the end; the next starts a new
pass. Records are in order only within a CPU, and a record's pointers last
until the next is taken.

For a group with *:S*, a sample's _group_counts_ has _group_size_ pairs, one for
each member: its count so far, and one of its ids.

*evcc_sampler_totals*() gives the samples taken, the records lost and the times
that the kernel throttled an event.

# SEE ALSO

*libevcc*(3), *evcc_ibs_count*(3), *evprof*(1)
