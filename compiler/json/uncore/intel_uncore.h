/* From a record in one of Intel's own uncore files to an event with the terms of Linux's drivers.
 */
#ifndef JSON_UNCORE_INTEL_UNCORE_H
#define JSON_UNCORE_INTEL_UNCORE_H

#include "json/uncore/uncore_entry.h"

/* Add the event of a record that has a name. */
void read_intel_uncore_event(struct uncore_reading *reading, struct model *model,
			     struct json_record *record);

#endif
