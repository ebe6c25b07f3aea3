#include "base/limits.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "findings/diagnostics.h"
#include "load/load.h"
#include "review/coverage.h"
#include "review/meaning.h"
#include "review/vetting.h"

struct checker {
	const struct options *options;
	struct job job, base, other;
	struct version second_source;
	struct compared_totals comparison;
	size_t fixed, old;
	bool other_is_sound;
};

static bool can_compare(const struct options *options, const struct job *job)
{
	return options->against && !job->findings.counts[RULE_DUPLICATE_CPU] &&
	       !job->findings.counts[RULE_OVER_LIMIT];
}

/* Start a job, and gather all its findings. */
static struct compared_totals examine(struct checker *checker, struct job *job, char *const *inputs,
				      size_t count)
{
	struct version version = {.job = job};
	struct compared_totals comparison = {0};

	job_release(job);
	job_start(job);
	job->cpu_globs = checker->options->cpus;
	job->wants_warnings = job->reads_on = true;
	load_inputs(job, inputs, count);
	if (can_compare(checker->options, job))
		comparison = compare_against(&version, &checker->second_source);
	report_unused_waivers(job, waivers_apply(job), inputs, count, comparison.cpus > 0);
	job->unreadable |= version.too_large || checker->second_source.too_large;
	return comparison;
}

/* Whether a fault in the second source may have kept one of our CPUs from its partner. */
static bool lacks_a_partner(struct checker *checker)
{
	struct version version = {.job = &checker->job};
	const struct job *other = &checker->other;
	const struct partners *partners = find_partners(&version, &checker->second_source);

	for (size_t i = 0; i < checker->job.database.cpus.count; i++) {
		if (!partners[i].count)
			return true;
		for (size_t j = 0; j < partners[i].count; j++) {
			if (job_is_faulty(other, other->database.cpus.items[partners[i].items[j]]))
				return true;
		}
	}
	return false;
}

static enum exit_status examine_inputs(struct checker *checker)
{
	const struct options *options = checker->options;
	struct job *job = &checker->job;

	checker->comparison = examine(checker, job, options->arguments, options->argument_count);
	if (job->unreadable || (!job->findings.fatal_count && !cpus_are_left(job)))
		return EXIT_TROUBLE;
	if (options->against && checker->other_is_sound && !checker->comparison.cpus &&
	    !job->findings.fatal_count) {
		complain("%s has no CPU for the same machines; to compare two anyway, give one CPU "
			 "on each side",
			 options->against);
		return EXIT_TROUBLE;
	}
	if (options->given & OPTION_FIX &&
	    !fix_files(job, options->arguments, options->argument_count, &checker->fixed))
		return EXIT_TROUBLE;
	if (checker->fixed)
		examine(checker, job, options->arguments, options->argument_count);
	return job->unreadable ? EXIT_TROUBLE : EXIT_FINE;
}

static enum exit_status gather_findings(struct checker *checker)
{
	const struct options *options = checker->options;
	enum exit_status status = EXIT_FINE;

	if (options->against) {
		checker->other_is_sound = load_what_is_sound(&checker->other, &options->against);
		if (!checker->other.database.cpus.count)
			status = explain_faults(&checker->other);
	}
	if (!status)
		status = examine_inputs(checker);
	if (status || !options->base)
		return status;
	examine(checker, &checker->base, &options->base, 1);
	if (checker->base.unreadable)
		return EXIT_TROUBLE;
	checker->old = hide_old_findings(&checker->job, options->arguments, options->argument_count,
					 &checker->base, &options->base);
	return EXIT_FINE;
}

static void print_summary(struct checker *checker)
{
	const struct findings *findings = &checker->job.findings;
	const size_t fatal = findings_count(findings, LEVEL_FATAL);
	const size_t defects = findings_count(findings, LEVEL_DEFECT) - fatal;
	const size_t warnings = findings_count(findings, LEVEL_WARNING) - fatal - defects;
	const size_t cpus = checker->job.database.cpus.count;
	struct buffer line = {0};
	size_t waived = 0;

	for (size_t i = 0; i < findings->all.count; i++)
		waived += findings->all.items[i]->waived;
	put_format(&line, "%zu fatal, %zu defect%s, %zu warning%s in %zu CPU%s", fatal, defects,
		   plural(defects), warnings, plural(warnings), cpus, plural(cpus));
	if (waived)
		put_format(&line, "; %zu waived", waived);
	if (checker->old)
		put_format(&line, "; %zu hit%s already in the base", checker->old,
			   plural(checker->old));
	if (checker->options->against)
		put_format(&line, "; %zu name%s compared", checker->comparison.names,
			   plural(checker->comparison.names));
	if (checker->fixed)
		put_format(&line, "; %zu file%s fixed", checker->fixed, plural(checker->fixed));
	if (findings_were_flooded(findings) && !format_is(checker->options, "text"))
		put_format(&line, "; stopped after %d errors", LIMIT_FATAL_FINDINGS);
	put(&line, "; ");
	put_examined(&line, &checker->job);
	complain("%.*s", TEXT_ARGS(buffer_text(&line)));
	buffer_release(&line);
}

static enum exit_status print_findings(struct checker *checker)
{
	const struct options *options = checker->options;
	const bool strict = options->given & OPTION_WERROR;
	const enum level error = strict ? LEVEL_WARNING : LEVEL_DEFECT;
	struct findings *findings = &checker->job.findings;

	findings_fold(findings);
	if (format_is(options, "json"))
		print_findings_json(findings);
	else if (format_is(options, "sarif"))
		print_findings_sarif(findings, error);
	else if (format_is(options, "github"))
		print_findings_github(findings, error);
	else
		findings_print(findings, stdout, LEVEL_WARNING, error);
	fflush(stdout);
	print_unexamined(&checker->job, options->arguments, options->argument_count);
	print_summary(checker);
	/* After a flood the rest was not read, so even old errors may be hiding new ones. */
	return findings_count(findings, strict ? LEVEL_WARNING : LEVEL_FAILING) ||
			       findings_were_flooded(findings)
		       ? EXIT_FINDINGS
		       : EXIT_FINE;
}

static enum exit_status check(const struct options *options)
{
	struct checker checker = {.options = options, .second_source = {.job = &checker.other}};
	enum exit_status status;

	job_start(&checker.other);
	status = gather_findings(&checker);
	if (!status)
		status = print_findings(&checker);
	if (status != EXIT_TROUBLE && checker.other.database.cpus.count &&
	    !checker.other_is_sound && can_compare(options, &checker.job) &&
	    lacks_a_partner(&checker)) {
		explain_faults(&checker.other);
		complain("not every CPU could be compared with %s", options->against);
		status = EXIT_TROUBLE;
	}
	job_release(&checker.job);
	job_release(&checker.base);
	job_release(&checker.other);
	return status;
}

const struct command check_command = {
	.name = "check",
	.usage = "INPUT... [OPTION]...",
	.help = "Report the mistakes in event files. Exits with 1 on a fatal finding, a defect,\n"
		"or a record that OProfile would refuse or misread.\n"
		"'evcc explain RULE' describes a rule.\n\n"
		"  --cpu GLOB          only these CPUs; may repeat\n"
		"  --exclude-cpu GLOB  not these CPUs; may repeat\n"
		"  --base OLD          only the findings that OLD does not have\n"
		"  --against OTHER     also compare the encodings with a second source\n"
		"  --fix               first make the repairs that cannot change meaning\n"
		"  -Werror             fail on any finding\n"
		"  --format FORMAT     text, json (one object a line), sarif or github\n",
	.options = OPTION_CPU | OPTION_EXCLUDE_CPU | OPTION_BASE | OPTION_AGAINST | OPTION_FIX |
		   OPTION_WERROR | OPTION_FORMAT,
	.formats = "text|json|sarif|github",
	.needs = "the event files to read (INPUT)",
	.least_arguments = 1,
	.most_arguments = SIZE_MAX,
	.run = check,
};
