/* The values of a record's fields, its own or inherited, and the keys that it should not have. */
#ifndef JSON_READ_VALUES_H
#define JSON_READ_VALUES_H

#include "json/read/parser.h"

struct numbers {
	uint64_t items[64];
	size_t count;
};

/* The event's or metric's name, as the subject of a finding. */
struct text record_subject(const struct json_record *record);

/*
 * Report a finding at a field's value, with a way out, and withhold the record. In one of the
 * HINT_KEYS, any fault is only a warning.
 */
struct finding *field_refuse(struct json_record *record, enum key_id id, enum rule_id rule,
			     const char *problem, const char *help);

/* A comma list. One that is absent, or malformed and reported, is empty with items[0] zero. */
void field_numbers(struct json_record *record, enum key_id id, struct numbers *numbers);

/* Whether a field's value fits. If not, the record is withheld. */
bool field_fits(struct json_record *record, enum key_id id, uint64_t value, unsigned bits);

/* One number of so many bits. It is 0 if absent, or if faulty and reported. */
uint64_t field_number(struct json_record *record, enum key_id id, unsigned bits);

/* Whether the text is one of the vendors' ways to say "none". */
bool says_none(struct text text);

/*
 * A near miss of a descriptive key is reported and read as that key. Any other extra key withholds
 * the record, if it is one that is being compiled.
 */
void check_extra_keys(enum vocabulary vocabulary, struct json_record *record, bool is_compiled);

/* Add a file of the entries that "ArchStdEvent" names to a map, which starts as {the arena}. */
void standard_read(struct json_reader *reader, const struct source *source, struct map *standard);

bool standard_has(const struct map *standard, const char *name);

/* Fill in a record from the entry that it names. Returns false after reporting that none does. */
bool standard_inherit(const struct map *standard, struct json_record *record);

#endif
