/* From a record to a core event, for what all architectures share. */
#ifndef JSON_READ_EVENT_ENTRY_H
#define JSON_READ_EVENT_ENTRY_H

#include "json/read/draft.h"

/* The record must have a name. */
void draft_add_event(struct draft *draft, struct json_record *record);

#endif
