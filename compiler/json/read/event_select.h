/* The fields of Intel's and AMD's event select, and the MSR that config1 fills. */
#ifndef JSON_READ_EVENT_SELECT_H
#define JSON_READ_EVENT_SELECT_H

#include "json/read/draft.h"

void read_event_select(struct draft *draft, struct json_record *record, struct draft_event *event);

/* Mark Intel's events that use an extra register and give no value for it. */
void find_missing_config1(struct cpu *cpu);

#endif
