/* What `check` does beyond running the rules: its options, waivers and formats. */
#ifndef REVIEW_VETTING_H
#define REVIEW_VETTING_H

#include "review/meaning.h"

struct compared_totals {
	size_t cpus;  /* pairs of them */
	size_t names; /* that both have */
};

/* --against: report each name that the two encode differently. Notes point into the other's job. */
struct compared_totals compare_against(struct version *ours, struct version *other);

/* --base: hide each finding that the base has as well. Returns how many. */
size_t hide_old_findings(struct job *job, char *const *inputs, size_t count, struct job *base,
			 char *const *base_input);

/*
 * --fix: repair the files that lie in the inputs, all or none, and count them in *fixed. One that
 * is read-only or has a fatal finding is left alone. Returns false after saying why one cannot be
 * written.
 */
bool fix_files(struct job *job, char *const *inputs, size_t count, size_t *fixed);

/* A line of a file named `waivers`, which silences findings in the files beside it. */
struct waiver;

/* Read the waivers beside the job's sources, and hide what they name. Returns the first of them. */
const struct waiver *waivers_apply(struct job *job);

/*
 * Report those that hid nothing, if the job wants warnings and has read all that they may be for.
 * `compared` says whether the inputs have been compared with a second source.
 */
void report_unused_waivers(struct job *job, const struct waiver *waivers, char *const *inputs,
			   size_t count, bool compared);

/* These three print the findings that are folded and not hidden. This one, an object a line. */
void print_findings_json(struct findings *findings);

/* SARIF 2.1.0. Those from the level `error` up are errors, and the rest warnings. */
void print_findings_sarif(struct findings *findings, enum level error);

/* GitHub Actions' workflow commands, which become annotations; the most serious first. */
void print_findings_github(struct findings *findings, enum level error);

#endif
