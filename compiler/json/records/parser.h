/* A JSON event file as a stream of flat records. No tree is built. */
#ifndef JSON_RECORDS_PARSER_H
#define JSON_RECORDS_PARSER_H

#include "ir/kept.h"
#include "json/records/vocabulary.h"

struct json_field {
	const struct json_key *key;
	struct text value; /* in the source, unless it has escapes */
	struct text where; /* the value in the source, without its quotes */
};

/* A key that is unknown, or that only an uncore PMU takes. */
struct extra_key {
	struct json_field field;
	struct text key_at;
	bool is_nested; /* the value is an array or an object */
};

struct json_record {
	struct job *job;
	struct text where; /* its opening brace */
	uint64_t present;  /* KEY_BIT of each field that it has; the others hold rubbish */
	struct json_field fields[KEY_KEPT];
	LIST(struct extra_key) extra_keys;
	const struct finding *defect;
};

/* What the files of one input share. Start it as {job}. */
struct json_reader {
	struct job *job;
	struct map keys[VOCABULARY_COUNT];
	uint64_t objects;   /* how many have been opened */
	struct map hybrids; /* perfmon's, which span files: from a name or an id to the model */
};

struct json_file {
	const struct source *source;
	enum vocabulary vocabulary;
	void (*take)(void *context, struct json_record *record);
	void *context;
	const char *list_help;  /* for a file with no list of records; null if that is no fault */
	struct kept_file *kept; /* where to list the records too, or null */

	struct json_record header; /* the fields outside the list of events */
};

/*
 * Pass each record to file->take: those of the array that the file is, or that it has as "Events",
 * "events" or "Metrics". Returns false after a fatal finding that ends the file.
 */
bool json_read(struct json_reader *reader, struct json_file *file);

static inline bool record_has(const struct json_record *record, enum key_id id)
{
	return record->present & KEY_BIT(id);
}

static inline struct text record_text(const struct json_record *record, enum key_id id)
{
	return record_has(record, id) ? record->fields[id].value : (struct text){0};
}

static inline void record_set(struct json_record *record, enum key_id id,
			      const struct json_field *field)
{
	record->fields[id] = *field;
	record->present |= KEY_BIT(id);
}

static inline void record_withhold(struct json_record *record, const struct finding *defect)
{
	if (!record->defect)
		record->defect = defect;
}

/* The values of a record's fields, its own or inherited, and the keys that it should not have. */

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

/* A `take` for the entries that "ArchStdEvent" names. The context is the map to add them to. */
void standard_take(void *context, struct json_record *record);

const struct standard_entry *standard_find(const struct map *standard, struct text name);

/* Fill in a record from the entry that it names. Returns false after reporting that none does. */
bool standard_inherit(const struct map *standard, struct json_record *record);

#endif
