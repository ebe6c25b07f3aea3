/* Finding the root and the CPUs of an OProfile tree. */
#include "oprofile/load_tree.h"
#include "base/limits.h"
#include "oprofile/check/record_checks.h"
#include "oprofile/resolve/resolver.h"

static const char *const architectures[] = {"alpha", "arm",   "i386", "ia64", "linux", "mips",
					    "ppc",   "ppc64", "s390", "tile", "x86-64"};

static bool is_architecture(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(architectures); i++) {
		if (!strcmp(name, architectures[i]))
			return true;
	}
	return false;
}

static bool root_has_architecture(const struct tree *tree)
{
	for (size_t i = 0; i < COUNT_OF(architectures); i++) {
		if (tree_has_directory(tree, architectures[i]))
			return true;
	}
	return false;
}

static bool is_cpu_file(const char *name)
{
	for (enum file_kind kind = 0; kind < FILE_KINDS; kind++) {
		if (!strcmp(name, file_names[kind]))
			return true;
	}
	return !strcmp(name, "cpu");
}

/* A CPU lies two below the root, as i386/atom does; or one, beside the architectures, as rtc. */
static void find_root(struct tree *tree)
{
	if (tree_has(tree, "events") && !tree_has_directory(tree, "events")) {
		tree_raise_root(tree);
		if (is_architecture(tree_root_name(tree)) || !root_has_architecture(tree))
			tree_raise_root(tree);
	} else if (is_architecture(tree_root_name(tree)) && !root_has_architecture(tree)) {
		tree_raise_root(tree);
	}
}

/* When a descriptor cannot be read, its machines must not get a more general CPU's events. */
static void drop_catch_alls(struct database *database, size_t first)
{
	size_t kept = first;

	for (size_t i = first; i < database->machines.count; i++) {
		const struct machines *machines = &database->machines.items[i];
		const bool leaves_model_open =
			(machines->kind == EVCC_ID_X86 &&
			 !machines->fields[EVCC_X86_MODEL].count) ||
			(machines->kind == EVCC_ID_ARM && !machines->fields[EVCC_ARM_PART].count);

		if (!machines->is_fallback && !leaves_model_open)
			database->machines.items[kept++] = *machines;
	}
	database->machines.count = kept;
}

static void load_cpu(struct tree_review *review, const char *directory,
		     const struct listing *listing)
{
	struct oprofile_tree *from = review->from;
	struct job *job = from->tree->job;
	struct arena scratch = {0};
	const size_t faults = job_loose_faults(job);
	struct gathered gathered;

	if (!from->built_in)
		from->built_in = descriptors_built_in(job);
	if (gather_cpu(from, directory, listing, &scratch, &gathered)) {
		const struct cpu *cpu = resolve_cpu(job, &gathered, &scratch);

		if (!job->census)
			check_records(review, &gathered, cpu, &scratch);
	}
	arena_release(&scratch);
	job_blame_cpu(job, directory, faults);
	if (gathered.lost_machines || !gathered.where.at)
		job->doubtful_ids = UINT32_MAX;
}

/* Returns whether there is a CPU here or below. A link may be a CPU, but is not descended. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_DIRECTORY_DEPTH
static bool walk(struct tree_review *review, const char *directory, int depth_left)
{
	struct job *job = review->from->tree->job;
	const struct listing listing = tree_list(review->from->tree, directory);
	const struct tree_item *events = listing_find(&listing, "events");
	bool found = events && !events->is_directory && directory[0];

	if (found && job_wants_cpu(job, directory, NULL, CHOICE_MARK)) {
		if (job->name_count <= LIMIT_ALL_NAMES)
			load_cpu(review, directory, &listing);
		else
			job->findings.faults++; /* it is lost to a limit that has been reported */
	}
	for (size_t i = 0; i < listing.count && depth_left && !findings_flooded(&job->findings);
	     i++) {
		const struct tree_item *item = &listing.items[i];

		/* A CPU in any directory tells the format, so only a census may skip one. */
		if (item->is_directory && !(job->census && job_skips_directory(job, item->path)))
			found |= walk(review, item->path, item->is_link ? 0 : depth_left - 1);
	}
	return found;
}

bool load_oprofile(struct tree *tree)
{
	struct job *job = tree->job;
	struct oprofile_tree from = {tree, {&job->arena, NULL}, NULL};
	struct tree_review review = {.from = &from,
				     .first_source = job->sources.all.count,
				     .included.arena = &job->arena};
	const size_t first = job->database.machines.count;
	bool found;

	/* One of a CPU's files stands for the CPU, as an editor or a git hook would name it. */
	if (!tree->is_directory && !(is_cpu_file(tree_root_name(tree)) && tree_raise_root(tree) &&
				     tree_open(job, tree->given_root, tree)))
		return false;
	/* A whole checkout stands for its events directory, or its CPUs would be misnamed. */
	if (tree_has_directory(tree, "events") && !root_has_architecture(tree) &&
	    !tree_descend(tree, "events"))
		return true;
	find_root(tree);
	found = walk(&review, tree->below, LIMIT_DIRECTORY_DEPTH);
	if (!job->census)
		check_tree(&review);
	if (job_loose_faults(job))
		job->doubtful_ids = UINT32_MAX;
	if (job->doubtful_ids)
		drop_catch_alls(&job->database, first);
	return found;
}
