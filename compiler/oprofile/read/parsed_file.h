/* OProfile's files as they are written: one record for each line, with nothing resolved. */
#ifndef OPROFILE_READ_PARSED_FILE_H
#define OPROFILE_READ_PARSED_FILE_H

#include "ir/job.h"

enum file_kind {
	FILE_EVENTS,
	FILE_MASKS,
	FILE_MAPPINGS,
	FILE_KINDS
};

extern const char *const file_names[FILE_KINDS];

struct event_record {
	struct event_record *next;
	struct event_places at;
	struct text masks; /* what follows um: */
	struct text description;
	uint64_t code;
	uint32_t counters; /* all bits for cpuid or no list; none for ext: */
	uint32_t minimum;
	uint32_t marks;  /* EVCC_IBS_FETCH or EVCC_IBS_OP, from ext: */
	uint8_t filter;  /* plus one */
	bool is_include; /* then at.name is the path, and nothing else is set */
	bool broken;     /* a fatal finding was made on it, and fields may be absent */
};

struct mask_entry {
	struct mask_entry *next;
	struct mask_places at;
	struct text name; /* empty without extra: */
	struct text description;
	const struct finding *defect;
	struct evcc_terms terms; /* its value as the mask, and its flags */
};

static inline bool mask_entry_has_flags(const struct mask_entry *entry)
{
	return evcc_fields_set(&entry->terms) & ~EVCC_FIELD_BIT(MASK);
}

/* The mark of the flag inv, edge or pebs; else 0. Not any, which is the name of many entries. */
uint32_t unmistakable_flag(struct text word);

struct mask_record {
	struct mask_record *next;
	struct text name; /* or the path of an include */
	struct text default_text;
	uint64_t default_value;
	bool default_is_number;
	uint32_t marks; /* EVCC_BITMASK or EVCC_EXCLUSIVE; neither for mandatory */
	struct mask_entry *entries;
	size_t entry_count;
	bool is_include;
	bool broken; /* the header or an entry is */
};

struct parsed_file {
	const struct source *source;
	struct event_record *events;
	struct mask_record *masks;
	struct mapping *mappings;
	bool lost_records; /* some line was too broken to tell what it defined */
	bool is_faulty;    /* it has a fatal finding */
};

/* Parse a file, reporting every mistake in it. */
struct parsed_file *oprofile_read_file(struct job *job, struct source *source, enum file_kind kind);

#endif
