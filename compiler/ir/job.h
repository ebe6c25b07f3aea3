/* One reading of some inputs, and all that comes of it. */
#ifndef IR_JOB_H
#define IR_JOB_H

#include "ir/ir.h"

/* A --cpu or --event argument. */
struct glob {
	const char *pattern;
	bool excludes; /* it comes from --exclude-cpu */
	bool matched;
};

struct globs {
	struct glob *items;
	size_t count; /* with none, everything is wanted */
};

struct job {
	struct arena arena;
	struct sources sources;
	struct findings findings;
	struct database database;

	struct globs cpu_globs;
	size_t name_count;   /* so far; includes can make it far more than the files hold */
	bool wants_warnings; /* if not, rules that only warn need not run */

	LIST(const char *) directories; /* those listed, for --depfile */
	bool unreadable;                /* an input could not be read, and that has been said */
};

/* The job must not move afterwards. */
void job_start(struct job *job);
void job_release(struct job *job);

/* Whether any glob matches the name, ignoring case. Each that does is marked. */
bool globs_match(const struct globs *globs, const char *name);

/* Add a CPU with the usual defaults. */
struct cpu *job_add_cpu(struct job *job, const char *name, struct text where,
			enum input_format format, enum evcc_scheme scheme);

#endif
