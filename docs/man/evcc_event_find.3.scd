evcc_event_find(3)

# NAME

evcc_event_find, evcc_event_find_any, evcc_event_next, evcc_mask_next,
evcc_alternative_next, evcc_default_mask, evcc_describe, evcc_suggest - look up and list events

# SYNOPSIS

```
#include <evcc.h>

int evcc_event_find(const struct evcc_cpu *cpu, const char *name,
    struct evcc_event *event);
int evcc_event_find_any(const struct evcc_cpu *cpu, const char *name,
    struct evcc_event *event);
bool evcc_default_mask(const struct evcc_cpu *cpu,
    struct evcc_event *mask);
bool evcc_event_next(const struct evcc_cpu *cpu,
    struct evcc_event *event);
bool evcc_mask_next(const struct evcc_cpu *cpu,
    struct evcc_event *mask);
bool evcc_alternative_next(const struct evcc_cpu *cpu,
    struct evcc_event *alternative);
void evcc_describe(const struct evcc_cpu *cpu,
    const struct evcc_event *event, struct evcc_details *details);
size_t evcc_suggest(const struct evcc_cpu *cpu, const char *name,
    struct evcc_event *events, size_t capacity);
```

# DESCRIPTION

*evcc_event_find*() looks up a name, with or without a mask. The exact spelling
wins; otherwise case is ignored if that leaves one meaning.
*evcc_event_find_any*() also gives an event that is withheld or missing.

*evcc_event_next*() steps through the events, withheld ones included; start
with a null _name_ in _event_. *evcc_mask_next*() steps through an event's
masks, and *evcc_alternative_next*() through the other ways to count it; start
each with a copy of the event. All three return false after the last.
*evcc_default_mask*() steps to the mask that the file names as the default.

*evcc_describe*() gives an entry as its file has it: description, code, mask,
counters and marks.

*evcc_suggest*() stores the names nearest to a misspelt one, best first, and
returns how many: at most 8.

# RETURN VALUE

*evcc_event_find*() returns 0, *EVCC_UNKNOWN_EVENT*, *EVCC_AMBIGUOUS*,
*EVCC_NEEDS_MASK*, *EVCC_WITHHELD* or *EVCC_UNAVAILABLE*. On failure _event_ is
untouched.

# SEE ALSO

*libevcc*(3), *evcc_encode*(3)
