#include "load/load.h"
#include "base/terminal.h"
#include "rules/rules.h"

static void load_input(struct job *job, const char *path)
{
	const size_t findings_before = job->findings.fatal_count;
	struct tree tree;

	if (!tree_open(job, path, &tree) || load_oprofile(&tree))
		return;
	if (job->findings.fatal_count == findings_before && !job->unreadable) {
		complain("%s holds no event files", path);
		job->unreadable = true;
	}
}

void load_inputs(struct job *job, char *const *paths, size_t count)
{
	for (size_t i = 0; i < count; i++)
		load_input(job, paths[i]);
	for (size_t i = 0; i < job->database.cpus.count; i++) {
		struct arena scratch = {0};

		check_cpu(job, job->database.cpus.items[i], &scratch);
		arena_release(&scratch);
	}
	check_cpu_names(job);
}
