/* From a record in Linux's dialect to an uncore event. */
#ifndef JSON_UNCORE_UNCORE_ENTRY_H
#define JSON_UNCORE_UNCORE_ENTRY_H

#include "ir/uncore.h"
#include "json/records/parser.h"

/* A model's uncore events while its files are being read. Start it zeroed. */
struct uncore_reading {
	struct text unit; /* the last event's, since they come in runs */
	const struct uncore_pmu *pmu;
};

/* Whether a record is an event that the kernel or perf has by itself, as arch/common lists them. */
bool is_generic_event(const struct json_record *record);

/* Remove an extra key from the record, so that those left are unknown. Null if it has none. */
const struct json_field *take_extra(struct json_record *record, const char *name);

/* 0 if the field is null, or faulty and reported. */
uint64_t number_in(struct json_record *record, const struct json_field *field);

/* As field_refuse, for a field that may be an extra key. */
void refuse_field(struct json_record *record, const struct json_field *field, enum rule_id rule,
		  const char *problem, const char *help);

/* Add the event of a record that has a name. A system table's must say which devices it is for. */
void read_uncore_event(struct uncore_reading *reading, struct model *model,
		       struct json_record *record, bool needs_compat);

#endif
