/* A JSON event file as a stream of flat records. No tree is built. */
#ifndef JSON_READ_PARSER_H
#define JSON_READ_PARSER_H

#include "ir/job.h"
#include "json/read/vocabulary.h"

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
	const char *list_help; /* for a file with no list of records; null if that is no fault */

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

#endif
