/* The fuzz targets, and the checks that they share. */
#ifndef FUZZ_H
#define FUZZ_H

#include "ir/job.h"

#include <stdlib.h>

/* Unlike assert, it survives NDEBUG and a closed standard error. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
_Noreturn void fail(const char *file, int line, const char *condition);

/* libFuzzer's entry point. EVCC_FUZZ_TARGET names the target. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_tree(const char *preamble, struct text input);
void fuzz_specs(struct text input);
void fuzz_ring(struct text input);
void fuzz_formulas(struct text input);
void fuzz_evaluator(struct text input);
void fuzz_errata(struct text input);
void fuzz_counts(struct text input);
void fuzz_sysfs(struct text input);

/* bundle.c */

#define BUNDLE_ROOT "/bundle/tree"

/* A line of a bundle that starts with one of these is in that version alone. */
enum bundle_version {
	OLD_VERSION = '<',
	NEW_VERSION = '>'
};

/*
 * Make the files of `preamble` and `bundle` the only ones that the product sees, below BUNDLE_ROOT.
 * Returns whether the bundle has two versions.
 */
bool bundle_mount(const char *preamble, struct text bundle, enum bundle_version version);

/* The same for one file, which may hold anything. */
void bundle_mount_file(const char *path, struct text contents);

/* Absent if there is no such file. */
struct text bundle_file(const char *path);

/* fixed.c: the files in tests/fuzz/events, read once */

struct fixed {
	struct job job;
	const struct evcc_db *db;
};

/* It adds the inputs in `more`, which has colons between them. Call it before any mount. */
const struct fixed *fixed_events(const char *more);

/* Start a job on a copy of the fixed server, with its metrics not yet resolved. */
struct model *borrow_server(struct job *job);

const struct evcc_db *compile_tables(struct job *job);

/* printed.c */

enum printed_form {
	FOR_PEOPLE,
	JSON_LINES,
	ONE_JSON_VALUE
};

/* Between these, standard output and error go to memory. The text lasts until the next start. */
void capture_start(void);
struct text capture_end(enum printed_form form);

void require_no_controls(struct text text, bool only_ascii);
void check_findings(struct findings *findings, size_t choice);

/* specs.c: what must hold for any spec, and for any lines of specs together. */
void check_spec(const struct evcc_cpu *cpu, const char *spec, unsigned flags);
void check_spec_lines(const struct evcc_cpu *cpu, struct text lines);

/* metrics.c: what must hold for a model's compiled metrics, or with no CPU for the system's. */
void check_metrics(struct job *job, const struct metric_set *source, const struct evcc_db *db,
		   const struct evcc_cpu *cpu);

#endif
