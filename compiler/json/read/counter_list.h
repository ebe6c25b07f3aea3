/* An event's "Counter": a list of programmable ones, or one of Intel's fixed counters. */
#ifndef JSON_READ_COUNTER_LIST_H
#define JSON_READ_COUNTER_LIST_H

#include "json/read/draft.h"

/* Call it once the entry has its name, code and mask, which may imply a fixed counter. */
void read_counters(const struct pmu_facts *pmu, struct json_record *record, struct entry *entry);

#endif
