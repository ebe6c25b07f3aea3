/* A record as a flat list of keys and values, with those that it inherits. */
#ifndef REVIEW_DIFF_RECORDS_FIELDS_H
#define REVIEW_DIFF_RECORDS_FIELDS_H

#include "review/diff/records/tables.h"

struct field {
	struct text key, value; /* a list's items have ";" between them */
	size_t place;           /* among the record's own fields */
	bool is_inherited;
};

/* What a letter stands for in one of Intel's formulas. */
struct alias {
	struct text letter, name;
	bool is_for_threshold;
	bool is_constant;
};

struct record_fields {
	LIST(struct field) all;         /* in the order of their keys */
	LIST(struct field) inheritable; /* of a standard record: the keys that evcc knows */
	LIST(struct alias) aliases;
	struct text event, metric; /* its names; either may be absent */
	bool is_vendor_formula;    /* Intel's or Arm's own, in Python's syntax */
};

/* The record is parsed when this is first called. */
const struct record_fields *fields_of(struct table *table, struct record *record);

/* Absent if the record has no such key. */
struct text field_value(const struct record_fields *fields, const char *key);

/* In any of the three dialects. */
struct text formula_in(const struct record_fields *fields);

#endif
