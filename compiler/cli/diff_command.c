#include "base/terminal.h"
#include "cli/commands.h"
#include "review/diff/print/printers.h"
#include "review/diff/versions.h"

/* The bit for a word's place among some names, or 0. */
static unsigned bit_of_word(const char *word, const char *const *names, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (!strcmp(word, names[i]))
			return 1U << i;
	}
	return 0;
}

/* Returns false after saying which --change names no kind. */
static bool choose_kinds(const struct options *options, struct changes *changes)
{
	for (size_t i = 0; i < options->changes.count; i++) {
		const char *word = options->changes.items[i];
		const unsigned change = bit_of_word(word, change_names, CHANGE_KINDS);
		const unsigned subject = bit_of_word(word, subject_names, SUBJECT_KINDS);

		if (!change && !subject) {
			complain(
				"--change '%s' is no kind of change; 'evcc diff --help' lists them",
				word);
			return false;
		}
		changes->wanted_changes |= change;
		changes->wanted_subjects |= subject;
	}
	return true;
}

/* Say what could not be compared, and keep each thing once. */
static void name_the_rest(struct changes *changes)
{
	struct map named = {changes->arena, NULL};
	size_t kept = 0;

	for (size_t i = 0; i < changes->not_compared.count; i++) {
		const char *what = changes->not_compared.items[i];

		if (map_slot(&named, text_of(what))->number++)
			continue;
		complain("not compared: %s", what);
		changes->not_compared.items[kept++] = what;
	}
	changes->not_compared.count = kept;
	/* Silence must not pass for approval. */
	if (changes->skips_metrics)
		complain("metrics are not compared between two formats");
}

static enum exit_status compare(struct job *jobs, const struct options *options,
				struct changes *changes)
{
	struct version old = {.job = &jobs[0]};
	struct version new = {.job = &jobs[1]};

	find_changes(changes, &old, &new);
	if (old.too_large || new.too_large)
		return EXIT_TROUBLE;
	name_the_rest(changes);
	if (format_is(options, "json"))
		print_changes_json(changes);
	else if (format_is(options, "text"))
		print_changes_text(changes);
	else
		print_changes_markdown(changes);
	if (changes->not_compared.count)
		return EXIT_TROUBLE;
	return count_changes(changes) ? EXIT_FINDINGS : EXIT_FINE;
}

static enum exit_status diff(const struct options *options)
{
	enum exit_status status = EXIT_TROUBLE;
	bool is_sound = true;
	bool has_both = true;
	struct job jobs[2];
	struct changes changes = {.arena = &jobs[1].arena};

	if (!choose_kinds(options, &changes))
		return EXIT_TROUBLE;
	for (size_t i = 0; i < 2; i++) {
		job_start(&jobs[i]);
		/* Metrics are compared as they are written, and need not be compiled. */
		jobs[i].skips_metrics = jobs[i].keeps_records = true;
		jobs[i].cpu_globs = options->cpus;
		is_sound &= load_what_is_sound(&jobs[i], &options->arguments[i]);
		has_both &= explain_faults(&jobs[i]) != EXIT_TROUBLE || jobs[i].database.cpus.count;
	}
	/* A CPU that only one side has is a change, and no mistake. */
	if (has_both && (!is_sound || cpus_are_left(&jobs[!jobs[0].database.cpus.count])))
		status = compare(jobs, options, &changes);
	job_release(&jobs[0]);
	job_release(&jobs[1]);
	return status;
}

const struct command diff_command = {
	.name = "diff",
	.usage = "OLD NEW [--cpu GLOB]... [--exclude-cpu GLOB]... [--change KIND]...\n"
		 "                 [--format text|json|markdown]",
	.help = "Print what changed in meaning between two inputs, changed encodings first.\n"
		"Exits with 1 if anything did, and with 2 if not everything could be compared.\n\n"
		"  --cpu GLOB          only these CPUs; may repeat\n"
		"  --exclude-cpu GLOB  not these CPUs; may repeat\n"
		"  --change KIND       only encoding, formula, default, precision, constraints,\n"
		"                      threshold, removed, renamed, added or description; or only\n"
		"                      changes of a cpu, event, uncore or metric; may repeat\n"
		"  --format FORMAT     text, json (one object a line) or markdown (for a review)\n",
	.options = OPTION_CPU | OPTION_EXCLUDE_CPU | OPTION_CHANGE | OPTION_FORMAT,
	.formats = "text|json|markdown",
	.needs = "the event files before and after the change (OLD and NEW)",
	.least_arguments = 2,
	.most_arguments = 2,
	.run = diff,
};
