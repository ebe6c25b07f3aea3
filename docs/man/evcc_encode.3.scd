evcc_encode(3)

# NAME

evcc_encode, evcc_explain, evcc_encode_all, evcc_allocate,
evcc_explain_allocation - turn specs into encodings

# SYNOPSIS

```
#include <evcc.h>

int evcc_encode(const struct evcc_cpu *cpu, const char *spec,
    unsigned flags, struct evcc_encoding *encoding);
size_t evcc_explain(const struct evcc_cpu *cpu, const char *spec,
    unsigned flags, char *text, size_t size);
int evcc_encode_all(const struct evcc_cpu *cpu,
    const char *const *specs, size_t count, unsigned flags,
    struct evcc_encoding *encodings, int *statuses);
int evcc_allocate(const struct evcc_cpu *cpu,
    const char *const *specs, size_t count, unsigned flags,
    struct evcc_encoding *encodings, uint64_t *culprits);
size_t evcc_explain_allocation(const struct evcc_cpu *cpu,
    const char *const *specs, size_t count, unsigned flags,
    struct evcc_encoding *encodings, char *text, size_t size);
```

# DESCRIPTION

*evcc_encode*() encodes a spec in the sampling form or, with *EVCC_COUNTING* in
_flags_, in the counting form. 0 means that _type_, _config_ and _config1_ are
right for *perf_event_open*(2); if _pmu_ is not empty, that PMU in sysfs gives
the type. With *EVCC_REGISTERS* it also gives bare register values, and a perf
code is optional: look at _has_config_.

perf's spellings can also set _config2_; _frequency_, which stands in for the
period unless it is 0; and _options_, which has an *EVCC_OPTION\_* bit for each
further letter or term. The caller applies them to its attr.

*evcc_explain*() writes why a spec is refused, as *snprintf*(3) does.

*evcc_encode_all*() tries every spec, and stores each result in _statuses_
unless that is null. On a grouped POWER CPU, names get a group that holds them
all if there is one.

*evcc_allocate*() also gives each spec a counter, and finds an assignment if
one exists. On failure, bit n of _culprits_, unless null, marks spec n as
refused or as one of a set that cannot run together.
*evcc_explain_allocation*() writes why, using _encodings_ as working space.

# RETURN VALUE

0 or the first failure, as *libevcc*(3) lists them. On *EVCC_NO_PERF_CONFIG*
everything but the perf code is filled in. *evcc_allocate*() adds
*EVCC_CONFLICT*, and *EVCC_BAD_ARGUMENT* for more than *EVCC_MAX_ALLOCATION*
specs. The explanations return their full length.

# SEE ALSO

*libevcc*(3), *evcc-specs*(7)
