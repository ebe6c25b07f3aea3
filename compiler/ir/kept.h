/*
 * Where the records of JSON files stand, for `evcc diff`. The IR holds only what evcc uses, and a
 * reviewer must see every key. Nothing is kept unless job->keeps_records is set.
 */
#ifndef IR_KEPT_H
#define IR_KEPT_H

#include "ir/job.h"

enum kept_kind {
	KEPT_LIST,             /* a list of records, which the reader has found */
	KEPT_STANDARD,         /* the same, for those that "ArchStdEvent" names */
	KEPT_STANDARD_OUTSIDE, /* likewise, but INPUT is only a part below them */
	KEPT_GROUPS,           /* metricgroups.json */
	KEPT_TELEMETRY,        /* one of Arm's telemetry files */
	KEPT_UNUSED            /* a file that no CPU reads */
};

struct kept_record {
	struct text text;     /* from brace to brace */
	struct text standard; /* its "ArchStdEvent" */
	bool is_metric;
};

struct kept_file {
	const char *owner; /* a model's name, an architecture's, or else a path */
	const char *pmu;   /* the kind of core that all its metrics are for, or null */
	const struct source *source;
	enum kept_kind kind;
	LIST(struct kept_record) records;
};

/* Returns null if the job keeps none, or there is no source. */
struct kept_file *job_keep_file(struct job *job, const char *owner, const struct source *source,
				enum kept_kind kind);

#endif
