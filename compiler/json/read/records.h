/* A JSON event file as a stream of flat records. No tree is built. */
#ifndef READ_JSON_RECORDS_H
#define READ_JSON_RECORDS_H

#include "ir/job.h"
#include "json/read/keys.h"

struct field {
	const struct key *key;
	struct text value; /* in the source, unless it has escapes */
	struct text where; /* the value in the source, without its quotes */
};

/* A key that is unknown, or that only an uncore PMU takes. */
struct stray {
	struct field field;
	struct text key_at;
	bool is_nested; /* the value is an array or an object */
};

struct record {
	struct text where; /* its opening brace */
	uint64_t present;  /* KEY_BIT of each field that it has; the others hold rubbish */
	struct field fields[KEY_KEPT];
	LIST(struct stray) strays;
	const struct finding *defect;
};

/* What the files of one input share. Start it as {job}. */
struct json_reader {
	struct job *job;
	struct keys keys;
	uint64_t objects; /* how many have been opened */
};

struct json_file {
	const struct source *source;
	enum vocabulary vocabulary;
	void (*take)(void *context, struct record *record);
	void *context;

	struct record header; /* the fields outside the list of events */
	bool has_list;
};

/*
 * Pass each record to file->take: those of the array that the file is, or that it has as "Events",
 * "events" or "Metrics". Returns false after a fatal finding that ends the file.
 */
bool json_read(struct json_reader *reader, struct json_file *file);

static inline const struct field *record_field(const struct record *record, enum key_id id)
{
	return record->present & KEY_BIT(id) ? &record->fields[id] : NULL;
}

static inline struct text record_text(const struct record *record, enum key_id id)
{
	return record->present & KEY_BIT(id) ? record->fields[id].value : (struct text){0};
}

static inline void record_set(struct record *record, enum key_id id, const struct field *field)
{
	record->fields[id] = *field;
	record->present |= KEY_BIT(id);
}

static inline void record_withhold(struct record *record, const struct finding *defect)
{
	if (!record->defect)
		record->defect = defect;
}

#endif
