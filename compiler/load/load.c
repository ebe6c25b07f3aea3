#include "load/load.h"
#include "base/terminal.h"
#include "oprofile/load_tree.h"
#include "rules/rules.h"
#include "json/load/load_json.h"

static int by_name(const void *a, const void *b)
{
	return strcmp((*(struct cpu *const *)a)->name, (*(struct cpu *const *)b)->name);
}

/* The surest signs come first. Each loader moves the root of its own copy of the tree. */
static bool load_any_format(const struct tree *tree)
{
	static bool (*const loaders[])(struct tree *) = {load_mapped_json, load_oprofile,
							 load_loose_json};
	struct job *job = tree->job;
	const size_t first = job->database.cpus.count;
	const size_t findings_before = job->findings.fatal_count;

	for (size_t i = 0; i < COUNT_OF(loaders); i++) {
		struct tree copy = *tree;

		if (!loaders[i](&copy) && job->findings.fatal_count == findings_before)
			continue;
		if (loaders[i] != load_oprofile && job->database.cpus.count > first)
			sort_items(job->database.cpus.items + first,
				   job->database.cpus.count - first, sizeof(struct cpu *), by_name);
		return true;
	}
	return false;
}

static void load_input(struct job *job, const char *path)
{
	struct tree tree;

	if (tree_open(job, path, &tree) && !load_any_format(&tree) && !job->unreadable) {
		complain("%s holds no event files", path);
		job->unreadable = true;
		job->findings.faults++;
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

void report_skipped(const struct database *database)
{
	const struct skipped *last = NULL;
	size_t counts[2] = {0, 0};

	for (size_t i = 0; i < database->cpus.count; i++) {
		const struct cpu *cpu = database->cpus.items[i];

		/* A hybrid's kinds of core share one list. */
		for (size_t j = 0; cpu->skipped.items != last && j < cpu->skipped.count; j++)
			counts[cpu->skipped.items[j].is_metric]++;
		last = cpu->skipped.items;
	}
	if (counts[0] || counts[1])
		complain("skipped %zu uncore event%s and %zu metric%s: only core events are "
			 "compiled",
			 counts[0], counts[0] == 1 ? "" : "s", counts[1],
			 counts[1] == 1 ? "" : "s");
}
