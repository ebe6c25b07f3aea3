#include "cli/commands.h"
#include "base/terminal.h"
#include "findings/diagnostics.h"
#include "ir/uncore.h"
#include "load/load.h"
#include "review/vetting.h"

bool globs_all_matched(const struct globs *globs, const char *option, const char *what)
{
	bool all = true;

	for (size_t i = 0; i < globs->count; i++) {
		const struct glob *glob = &globs->items[i];
		const char *given = glob->excludes ? "--exclude-cpu" : option;

		all &= glob->matched;
		if (!glob->matched && glob->near_names)
			complain("%s '%s' matches no CPU; did you mean %s?", given, glob->pattern,
				 glob->near_names);
		else if (!glob->matched)
			complain("%s '%s' matches no %s", given, glob->pattern, what);
	}
	return all;
}

void load_with_waivers(struct job *job, char *const *paths, size_t count)
{
	load_inputs(job, paths, count);
	report_unused_waivers(job, waivers_apply(job), paths, count, false);
}

enum exit_status explain_faults(struct job *job)
{
	if (job->findings.fatal_count)
		findings_print(&job->findings, stderr,
			       job->wants_warnings ? LEVEL_WARNING : LEVEL_DEFECT,
			       job->wants_warnings ? LEVEL_WARNING : LEVEL_FATAL);
	if (job->unreadable)
		return EXIT_TROUBLE;
	return job->findings.fatal_count ? EXIT_FINDINGS : EXIT_FINE;
}

bool cpus_are_left(const struct job *job)
{
	if (!globs_all_matched(&job->cpu_globs, "--cpu", "CPU; 'evcc list INPUT' names them"))
		return false;
	if (job->database.cpus.count || job->database.systems.count || !job->cpu_globs.count)
		return true;
	complain("--exclude-cpu leaves no CPU");
	return false;
}

bool load_what_is_sound(struct job *job, char *const *path)
{
	job->reads_on = true;
	load_with_waivers(job, path, 1);
	for (size_t i = 0; i < job->database.cpus.count; i++) {
		struct cpu *cpu = job->database.cpus.items[i];

		if (job_is_faulty(job, cpu)) {
			cpu->entry_count = 0;
			cpu->default_event = (struct text){0};
		}
	}
	for (size_t i = 0; i < uncore_owner_count(&job->database); i++) {
		struct model *model = uncore_owner(&job->database, i);

		if (job_blames(job, model->name))
			model->uncore_events.count = model->metrics.metrics.count = 0;
	}
	return !job->findings.faults;
}
