evcc_cpu_find(3)

# NAME

evcc_cpu_find, evcc_cpu_at, evcc_cpu_detect, evcc_cpu_detect_all,
evcc_cpu_detect_with, evcc_cpu_others, evcc_id_parse, evcc_cpu_match - choose a
CPU's table

# SYNOPSIS

```
#include <evcc.h>

int evcc_cpu_find(const struct evcc_db *db, const char *name,
    struct evcc_cpu *cpu);
int evcc_cpu_at(const struct evcc_db *db, size_t index,
    struct evcc_cpu *cpu);
int evcc_cpu_detect(const struct evcc_db *db, struct evcc_cpu *cpu);
int evcc_cpu_detect_all(const struct evcc_db *db,
    struct evcc_cpu *cpus, size_t capacity, size_t *count);
int evcc_id_parse(const char *text, struct evcc_id *id);
int evcc_cpu_match(const struct evcc_db *db, const struct evcc_id *id,
    struct evcc_cpu *cpus, size_t capacity, size_t *count);

#include <evcc/linux.h>

int evcc_cpu_detect_with(const struct evcc_db *db,
    const struct evcc_options *options, struct evcc_cpu *cpus,
    size_t capacity, size_t *count);
size_t evcc_cpu_others(const struct evcc_options *options,
    const struct evcc_cpu *cpu, struct evcc_cpu *others,
    size_t capacity);
```

# DESCRIPTION

*evcc_cpu_find*() looks up a name such as i386/silvermont, ignoring case if
that leaves one meaning. *evcc_cpu_at*() gives the CPU at an index, from 0.

*evcc_cpu_detect*() finds the CPU that the program runs on, on Linux only. It
prefers a model's own table to a fallback, and then the earlier input.
*evcc_cpu_detect_all*() gives one CPU for each kind of core, and sets _count_
to how many there are. *evcc_cpu_detect_with*() does so for the machine that
_sysfs_, _procfs_, _root_ and _id_ in the options describe.

*evcc_cpu_others*() gives the other tables that match the machine, in the order
in which a name is looked for when the detected _cpu_ lacks it. It returns how
many it stored.

*evcc_cpu_match*() is detection as a pure function of an id. *evcc_id_parse*()
reads one as perf spells it, such as GenuineIntel-6-5E-3 or 0x410fd070.

# RETURN VALUE

0, *EVCC_UNKNOWN_CPU* (also past the last index), *EVCC_AMBIGUOUS* or
*EVCC_BAD_TABLES*. *EVCC_HYBRID* if there are more kinds of core than room for
them, and *EVCC_BAD_ARGUMENT* for a null pointer given to detection.
*evcc_id_parse*() returns 0 or *EVCC_BAD_ARGUMENT*.

# SEE ALSO

*libevcc*(3), *evcc-cpu*(5)
