#include "load/load.h"
#include "base/terminal.h"
#include "errata/errata.h"
#include "ir/uncore.h"
#include "metrics/resolve.h"
#include "oprofile/load_tree.h"
#include "rules/rules.h"
#include "json/load/loaders.h"

static int by_name(const void *a, const void *b)
{
	return strcmp((*(struct cpu *const *)a)->name, (*(struct cpu *const *)b)->name);
}

static int by_first_cpu(const void *a, const void *b)
{
	return by_name((*(struct model *const *)a)->cpus.items,
		       (*(struct model *const *)b)->cpus.items);
}

/* Sort the CPUs and the models that one input has added. */
static void sort_from(struct database *database, size_t first_cpu, size_t first_model)
{
	struct model **models = database->models.items + first_model;
	const size_t count = database->models.count - first_model;

	sort_items(database->cpus.items + first_cpu, database->cpus.count - first_cpu,
		   sizeof(struct cpu *), by_name);
	for (size_t i = 0; i < count; i++)
		sort_items(models[i]->cpus.items, models[i]->cpus.count, sizeof(struct cpu *),
			   by_name);
	sort_items(models, count, sizeof(struct model *), by_first_cpu);
}

/* The surest signs come first. Each loader moves the root of its own copy of the tree. */
static bool load_any_format(const struct tree *tree)
{
	static bool (*const loaders[])(struct tree *) = {load_mapped_json, load_oprofile,
							 load_loose_json};
	struct job *job = tree->job;
	const size_t first = job->database.cpus.count;
	const size_t first_model = job->database.models.count;
	const size_t findings_before = job->findings.fatal_count;

	for (size_t i = 0; i < COUNT_OF(loaders); i++) {
		struct tree copy = *tree;

		if (!loaders[i](&copy) && job->findings.fatal_count == findings_before)
			continue;
		if (loaders[i] != load_oprofile && job->database.cpus.count > first)
			sort_from(&job->database, first, first_model);
		return true;
	}
	return false;
}

/* Sandy Bridge's and Ivy Bridge's work only under PEBS (intel_pmu_pebs_enable in Linux's ds.c). */
static void mark_precise_stores(struct cpu *cpu)
{
	for (size_t i = 0; cpu_has_field(cpu, EVCC_FIELD_CONFIG1) && i < cpu->entry_count; i++) {
		struct evcc_terms *terms = &cpu->entries[i].terms;

		if (terms->code == 0xcd && terms->mask == 2 && cpu->entries[i].counters == 1U << 3)
			terms->marks = (terms->marks & ~EVCC_MAY_BE_PRECISE) | LATENCY_MARKS;
	}
}

void load_inputs(struct job *job, char *const *paths, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct tree tree;

		if (tree_open(job, paths[i], &tree) && !load_any_format(&tree) &&
		    !job->unreadable) {
			if (!job->is_silent)
				complain("%s holds no event files", paths[i]);
			job->unreadable = true;
			job->findings.faults++;
		}
	}
	if (job->census)
		return;
	settle_uncore_events(job);
	if (job->wants_errata)
		errata_apply(job);
	for (size_t i = 0; i < job->database.cpus.count; i++) {
		struct arena scratch = {0};

		mark_precise_stores(job->database.cpus.items[i]);
		check_cpu(job, job->database.cpus.items[i], &scratch);
		arena_release(&scratch);
	}
	check_uncore_layouts(job);
	check_cpu_names(job);
	check_file_names(job);
	metrics_resolve(job);
}
