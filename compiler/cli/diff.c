#include "review/diff.h"
#include "base/terminal.h"
#include "cli/commands.h"

static bool has_skipped(const struct database *database)
{
	for (size_t i = 0; i < database->cpus.count; i++) {
		if (database->cpus.items[i]->skipped.count)
			return true;
	}
	return false;
}

static enum exit_status compare(struct job *jobs, const struct options *options)
{
	struct version old = {.job = &jobs[0]};
	struct version new = {.job = &jobs[1]};
	struct changes changes = {.arena = &jobs[1].arena};
	size_t count = 0;

	find_changes(&changes, &old, &new);
	if (old.too_large || new.too_large)
		return EXIT_TROUBLE;
	if (format_is(options, "json"))
		print_changes_json(&changes);
	else if (format_is(options, "markdown"))
		print_changes_markdown(&changes);
	else
		print_changes_text(&changes);
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		count += changes.of[kind].count;
	/* Silence must not pass for approval of a patch that touches only these. */
	if (!format_is(options, "json") &&
	    (has_skipped(&jobs[0].database) || has_skipped(&jobs[1].database))) {
		fflush(stdout);
		complain("uncore events and metrics are not compared");
	}
	return count ? EXIT_FINDINGS : EXIT_FINE;
}

static enum exit_status diff(const struct options *options)
{
	enum exit_status status = EXIT_FINE;
	struct job jobs[2];

	for (size_t i = 0; i < 2; i++) {
		enum exit_status loaded;

		job_start(&jobs[i]);
		jobs[i].cpu_globs = options->cpus;
		loaded = load_soundly(&jobs[i], &options->arguments[i], 1);
		status = loaded > status ? loaded : status;
	}
	/* A CPU that only one side has is a change, and no mistake. */
	if (!status)
		status = cpus_all_matched(&options->cpus) ? compare(jobs, options) : EXIT_TROUBLE;
	job_release(&jobs[0]);
	job_release(&jobs[1]);
	return status;
}

const struct command diff_command = {
	.name = "diff",
	.usage = "OLD NEW [--cpu GLOB]... [--format text|json|markdown]",
	.help = "Print what changed in meaning between two inputs, changed encodings first.\n"
		"Exits with 1 if anything did.\n\n"
		"  --cpu GLOB       only these CPUs; may repeat\n"
		"  --format FORMAT  text, json (one object a line) or markdown (for a review)\n",
	.options = OPTION_CPU | OPTION_FORMAT,
	.formats = "text|json|markdown",
	.least_arguments = 2,
	.most_arguments = 2,
	.run = diff,
};
