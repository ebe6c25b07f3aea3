/* The records of one model's JSON files as they are written, or of files that belong to no CPU. */
#ifndef REVIEW_DIFF_RECORDS_TABLES_H
#define REVIEW_DIFF_RECORDS_TABLES_H

#include "ir/kept.h"
#include "json/records/document.h"

enum record_form {
	FORM_ENTRY,     /* an event, a metric, both, or the totals of counter.json */
	FORM_GROUP,     /* of metrics, or of Arm's events */
	FORM_TREE_NODE, /* a metric's place in Arm's decision tree */
	FORM_LATENCY,   /* Intel's figures for an event's retirement latency */
	FORM_PRODUCT,   /* the facts about one of Arm's cores */
	FORM_UNREADABLE /* a whole file, which is not JSON */
};

struct record {
	struct text text;               /* in its source, with its key if it has one */
	const struct json_value *value; /* null for one of a kept list, which is parsed on demand */
	const struct record_fields *fields; /* null until fields_of */
	struct record *standard;            /* the one that it inherits from, or null */
	const char *pmu;                    /* its file's kind of core, from core_kinds; or null */
	enum record_form form;
	bool is_metric;
	bool is_claimed; /* an entry of the IR stands for it; or, if standard, a record names it */
};

struct table {
	const char *name;
	struct arena *arena;      /* all that is read from the records lives here */
	struct findings findings; /* nobody sees these: reporting faults is the work of `check` */
	LIST(struct record) records; /* in the order of the files */
	struct record **by_address;  /* null until record_at */
	bool is_standard;
};

/* The files of one model, of one architecture's standard events, or at one unused path. */
struct file_set {
	const char *owner;
	LIST(const struct kept_file *) files;
	const struct model *model; /* null for standard events and other files that none reads */
	bool is_table;             /* it is no CPU's */
	struct table *standards;   /* its records, if they are standard events */
	struct map standard_names; /* in lower case, to those records */
};

/* All the files that a job has kept, by owner. */
struct kept_sets {
	struct job *job;
	LIST(struct file_set *) sets;
	struct map by_owner;
};

struct kept_sets kept_sets_of(struct job *job);

/* Null if there is none. */
struct file_set *files_owned_by(const struct kept_sets *kept, struct text owner);

/* With no set of files, the table is empty. */
struct table *table_read(struct arena *arena, const struct kept_sets *kept,
			 const struct file_set *set);

/* The record that holds a place in a source, or null. */
struct record *record_at(struct table *table, const char *place);

/* Whether two records, and those that they inherit from, are the same text for the same core. */
static inline bool written_alike(const struct record *a, const struct record *b)
{
	return text_equal(a->text, b->text) && a->pmu == b->pmu &&
	       (a->standard ? b->standard && text_equal(a->standard->text, b->standard->text)
			    : !b->standard);
}

#endif
