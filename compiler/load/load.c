#include "load/load.h"
#include "base/terminal.h"
#include "oprofile/load_tree.h"
#include "rules/rules.h"
#include "json/load/load_json.h"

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

static void load_input(struct job *job, const char *path)
{
	struct tree tree;

	if (tree_open(job, path, &tree) && !load_any_format(&tree) && !job->unreadable) {
		complain("%s holds no event files", path);
		job->unreadable = true;
		job->findings.faults++;
	}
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
	for (size_t i = 0; i < count; i++)
		load_input(job, paths[i]);
	for (size_t i = 0; i < job->database.cpus.count; i++) {
		struct arena scratch = {0};

		mark_precise_stores(job->database.cpus.items[i]);
		check_cpu(job, job->database.cpus.items[i], &scratch);
		arena_release(&scratch);
	}
	check_cpu_names(job);
}

void report_skipped(const struct database *database)
{
	size_t counts[2] = {0, 0};

	for (size_t i = 0; i < database->models.count; i++) {
		const struct model *model = database->models.items[i];

		for (size_t j = 0; j < model->skipped.count; j++)
			counts[model->skipped.items[j].is_metric]++;
	}
	if (counts[0] || counts[1])
		complain("skipped %zu uncore event%s and %zu metric%s: only core events are "
			 "compiled",
			 counts[0], counts[0] == 1 ? "" : "s", counts[1],
			 counts[1] == 1 ? "" : "s");
}
