/* One reading of some inputs, and all that comes of it. */
#ifndef IR_JOB_H
#define IR_JOB_H

#include "ir/ir.h"

#define GLOB_CHARACTERS "*?[\\"

/* A --cpu, --exclude-cpu or --event argument. */
struct glob {
	const char *pattern;
	bool excludes; /* it comes from --exclude-cpu */
	bool matched;
	const char *near_names; /* the CPUs to suggest if it matches none; or null */
};

struct globs {
	struct glob *items;
	size_t count; /* with none, everything is wanted */
};

/* Something in a directory that was listed. */
struct listed {
	const char *path; /* as the user would name it */
	bool is_directory;
};

/* One kind of thing that a check could not judge; see job_not_examined. */
struct unexamined {
	const char *what;
	LIST(const char *) names;
	struct map seen;
};

/* A reading that learns which CPUs there are, and passes over their events. No rule is run. */
enum census {
	CENSUS_NONE,
	CENSUS_NAMES,   /* it fills met_names, and adds no CPU */
	CENSUS_MACHINES /* it adds CPUs with their machines; a hybrid of Linux's is one CPU */
};

struct job {
	struct arena arena;
	struct sources sources;
	struct findings findings;
	struct database database;

	struct globs cpu_globs;
	size_t name_count; /* so far; includes can make it far more than the files hold */

	/* What faults have put in doubt. A query or a review can still trust the rest. */
	LIST(const char *) faulty_cpus; /* or models, to mean all their CPUs */
	uint32_t doubtful_ids; /* a bit for each kind of id whose rows could not all be read */
	size_t placed_faults;  /* those of findings.faults that these two account for */

	enum census census;
	LIST(const char *) met_names; /* of the CPUs and models that the globs choose */

	struct map tidied; /* from a long description in a source to its tidy form */

	LIST(const char *) directories; /* those listed, for --depfile */

	/* For the summary of `check`, and so only if warnings are wanted. */
	LIST(struct listed) listed;
	LIST(struct unexamined) unexamined;

	LIST(struct kept_file *) kept_files; /* see ir/kept.h */
	bool keeps_records;

	size_t errata_applied;
	bool wants_errata; /* a review leaves it off, to see the files as written */

	bool wants_warnings; /* if not, rules that only warn need not run */
	bool skips_uncore;   /* --no-uncore: only their names are kept, as skipped */
	bool skips_metrics;  /* likewise, for --no-metrics and for commands that use none */
	bool skips_other_directories; /* those that cannot hold a chosen CPU, and their map files */
	bool is_silent;               /* about an input that cannot be read */
	bool reads_on;   /* a flood of fatal findings ends only the CPU that it is in */
	bool unreadable; /* an input could not be read, and that has been said */
};

/* The job must not move afterwards. */
void job_start(struct job *job);
void job_release(struct job *job);

/* Whether any glob matches the name, ignoring case. Each that does is marked. */
bool globs_match(const struct globs *globs, const char *name);

/* Whether there is a --cpu, as opposed to none or only --exclude-cpu. */
bool job_names_cpus(const struct job *job);

/* Whether an --exclude-cpu matches the name. */
bool job_excludes_cpu(const struct job *job, const char *name);

enum choice {
	CHOICE_PEEK,
	CHOICE_MARK /* the CPU exists, so the globs that match it are marked */
};

/* Whether --cpu and --exclude-cpu leave a CPU in. `model` names its hybrid, or is null. */
bool job_wants_cpu(struct job *job, const char *name, const char *model, enum choice choice);

/* Whether a directory may go unlisted. The names of all its CPUs start with `prefix`. */
bool job_skips_directory(const struct job *job, const char *prefix);

/* The faults that nothing accounts for yet. Take this before reading a CPU or a map file. */
static inline size_t job_loose_faults(const struct job *job)
{
	return job->findings.faults - job->placed_faults;
}

/* Account for the faults since job_loose_faults gave `before`. Returns whether there were any. */
bool job_place_faults(struct job *job, size_t before);

/* The same, and they make this CPU faulty. */
bool job_blame_cpu(struct job *job, const char *name, size_t before);

/* Whether job_blame_cpu found faults under exactly this name. */
bool job_blames(const struct job *job, const char *name);

/* Whether a CPU, of this job or another, is one that this job could not read. */
bool job_is_faulty(const struct job *job, const struct cpu *cpu);

/* Whether a fault, as in a directory, may hide CPUs whose names are not known. */
static inline bool job_may_lack_cpus(const struct job *job)
{
	return job_loose_faults(job) || findings_flooded(&job->findings) ||
	       (job->findings.faults && !job->database.cpus.count);
}

/*
 * Have the summary of `check` say "not examined: WHAT: NAME, NAME". Calls with equal `what` make
 * one line, which has each name once. Neither string is copied.
 */
void job_not_examined(struct job *job, const char *what, const char *name);

/* A model joins the database with its first CPU. */
struct model *job_new_model(struct job *job, const char *name);

/* Add a CPU with the usual defaults. If `model` is null, the CPU is a model by itself. */
struct cpu *job_add_cpu(struct job *job, struct model *model, const char *name, struct text where,
			enum input_format format, enum evcc_scheme scheme);

#endif
