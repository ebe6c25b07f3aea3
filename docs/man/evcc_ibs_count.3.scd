evcc_ibs_count(3)

# NAME

evcc_ibs_count, evcc_ibs_dropped, evcc_ibs_branch_target - read AMD's IBS
samples

# SYNOPSIS

```
#include <evcc/ibs.h>

uint32_t evcc_ibs_count(const struct evcc_ibs_sample *sample,
    uint64_t code);
bool evcc_ibs_dropped(const struct evcc_ibs_sample *sample);
uint64_t evcc_ibs_branch_target(const struct evcc_ibs_sample *sample);
```

# DESCRIPTION

IBS tags one fetch or one op in each period and records all about it. Each IBS
event is a question put to that record. These calls are pure functions.

*evcc_ibs_count*() returns what a sample adds to the event with that code: 0,
1, or for a latency the cycles. It is 0 for a dropped sample, an unknown code
or one of the other kind. The events are those of families 0x10 to 0x15.

*evcc_ibs_dropped*() says whether to ignore a sample, because it is cut short
or its instruction address is not valid.

*evcc_ibs_branch_target*() returns where a sampled branch went; 0 if the op is
no branch or the CPU does not record targets.

# SEE ALSO

*libevcc*(3), *evcc_sampler_open*(3)
