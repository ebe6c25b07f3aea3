/* The keys in which two records differ, each under the kind of change that it makes. */
#ifndef REVIEW_DIFF_FIELD_CHANGES_H
#define REVIEW_DIFF_FIELD_CHANGES_H

#include "review/diff/comparison.h"
#include "review/diff/formulas/operands.h"

/* One of the records may be null, which is as if it had no keys. */
void diff_fields(struct comparison *comparison, const struct subject *subject,
		 struct record *const records[2], struct entry_changes *changes);

/* A metric's formula. */
struct formula_source formula_source_of(struct table *table, struct record *record);

void add_field_change(struct comparison *comparison, struct change *change, const char *key,
		      const char *old, const char *new);

/*
 * For an event of the IR: compare its descriptions, and then its records if it has any. What is
 * only another way to write its terms is dropped, if `same_terms` and nothing is withheld.
 */
void diff_entry_fields(struct comparison *comparison, const struct subject *subject,
		       const struct entry *const entries[2], bool same_terms,
		       struct entry_changes *changes);

/* The record that an entry was read from, or null. */
struct record *record_of(struct comparison *comparison, enum side side, const struct entry *entry);

/* Whether two entries have no records, or have the same ones byte for byte. */
bool records_are_alike(struct comparison *comparison, const struct entry *const entries[2]);

/* Record them all. */
void add_entry_changes(struct comparison *comparison, const struct subject *subject,
		       struct entry_changes *changes);

#endif
