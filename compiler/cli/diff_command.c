#include "base/terminal.h"
#include "cli/commands.h"
#include "ir/uncore.h"
#include "review/diff.h"

static bool has_skipped(const struct database *database)
{
	for (size_t i = 0; i < database->models.count; i++) {
		if (database->models.items[i]->skipped.count)
			return true;
	}
	return uncore_event_count(database);
}

/* What could not be compared, each thing once. */
static void name_the_rest(const struct changes *changes, bool as_markdown)
{
	struct map named = {changes->arena, NULL};

	if (as_markdown)
		puts("### Not compared\n");
	for (size_t i = 0; i < changes->not_compared.count; i++) {
		const char *what = changes->not_compared.items[i];

		if (map_slot(&named, text_of(what))->number++)
			continue;
		complain("not compared: %s", what);
		/* In a code block, a contributor's text cannot become a link or HTML. */
		if (as_markdown) {
			fputs("    ", stdout);
			print_printable(stdout, text_of(what));
			putchar('\n');
		}
	}
	if (as_markdown)
		putchar('\n');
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
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		count += changes.of[kind].count;
	if (changes.not_compared.count)
		name_the_rest(&changes, format_is(options, "markdown"));
	if (format_is(options, "json"))
		print_changes_json(&changes);
	else if (format_is(options, "text"))
		print_changes_text(&changes);
	else if (count || !changes.not_compared.count)
		print_changes_markdown(&changes);
	/* Silence must not pass for approval of a patch that touches only these. */
	if (!format_is(options, "json") &&
	    (has_skipped(&jobs[0].database) || has_skipped(&jobs[1].database))) {
		fflush(stdout);
		complain("uncore events and metrics are not compared");
	}
	if (changes.not_compared.count)
		return EXIT_TROUBLE;
	return count ? EXIT_FINDINGS : EXIT_FINE;
}

static enum exit_status diff(const struct options *options)
{
	enum exit_status status = EXIT_TROUBLE;
	bool is_sound = true;
	bool has_both = true;
	struct job jobs[2];

	for (size_t i = 0; i < 2; i++) {
		job_start(&jobs[i]);
		jobs[i].skips_metrics = true;
		jobs[i].cpu_globs = options->cpus;
		is_sound &= load_what_is_sound(&jobs[i], &options->arguments[i]);
		has_both &= explain_faults(&jobs[i]) != EXIT_TROUBLE || jobs[i].database.cpus.count;
	}
	/* A CPU that only one side has is a change, and no mistake. */
	if (has_both && (!is_sound || cpus_are_left(&jobs[!jobs[0].database.cpus.count])))
		status = compare(jobs, options);
	job_release(&jobs[0]);
	job_release(&jobs[1]);
	return status;
}

const struct command diff_command = {
	.name = "diff",
	.usage = "OLD NEW [--cpu GLOB]... [--exclude-cpu GLOB]... [--format text|json|markdown]",
	.help = "Print what changed in meaning between two inputs, changed encodings first.\n"
		"Exits with 1 if anything did, and with 2 if not everything could be compared.\n\n"
		"  --cpu GLOB          only these CPUs; may repeat\n"
		"  --exclude-cpu GLOB  not these CPUs; may repeat\n"
		"  --format FORMAT     text, json (one object a line) or markdown (for a review)\n",
	.options = OPTION_CPU | OPTION_EXCLUDE_CPU | OPTION_FORMAT,
	.formats = "text|json|markdown",
	.least_arguments = 2,
	.most_arguments = 2,
	.run = diff,
};
