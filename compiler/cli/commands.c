#include "cli/commands.h"
#include "base/terminal.h"
#include "findings/print.h"
#include "load/load.h"
#include "review/waivers.h"

bool globs_all_matched(const struct globs *globs, const char *option, const char *what)
{
	bool all = true;

	for (size_t i = 0; i < globs->count; i++) {
		if (!globs->items[i].matched) {
			complain("%s '%s' matches no %s", option, globs->items[i].pattern, what);
			all = false;
		}
	}
	return all;
}

bool cpus_all_matched(const struct globs *globs)
{
	return globs_all_matched(globs, "--cpu", "CPU; 'evcc list INPUT' names them");
}

enum exit_status load_soundly(struct job *job, char *const *paths, size_t count)
{
	load_inputs(job, paths, count);
	report_unused_waivers(job, waivers_apply(job), paths, count, false);
	if (job->findings.fatal_count)
		findings_print(&job->findings, stderr,
			       job->wants_warnings ? LEVEL_WARNING : LEVEL_DEFECT,
			       job->wants_warnings ? LEVEL_WARNING : LEVEL_FATAL);
	if (job->unreadable)
		return EXIT_TROUBLE;
	return job->findings.fatal_count ? EXIT_FINDINGS : EXIT_FINE;
}

enum exit_status load_or_explain(struct job *job, char *const *paths, size_t count)
{
	const enum exit_status status = load_soundly(job, paths, count);

	return status || cpus_all_matched(&job->cpu_globs) ? status : EXIT_TROUBLE;
}
