#include "review/diff/versions.h"
#include "ir/uncore.h"
#include "review/diff/cpu_facts.h"

struct walk {
	struct changes *changes;
	struct version *versions[2];
	struct kept_sets kept[2];
	struct comparison comparison; /* of the models of the last two CPUs, if it has a name */
	struct map finished;          /* the names of the new models whose other parts are done */
	struct map reaches;
	bool surveyed;
};

static void leave_out(struct changes *changes, const char *what)
{
	*LIST_ADD(changes->arena, &changes->not_compared) = what;
}

static void leave_out_faults(struct changes *changes, const struct job *job)
{
	for (size_t i = 0; i < job->faulty_cpus.count; i++)
		leave_out(changes, job->faulty_cpus.items[i]);
	if (job->doubtful_ids)
		leave_out(changes, "which machines get which CPU, where the ids cannot be read");
	if (job_loose_faults(job) || findings_flooded(&job->findings))
		leave_out(changes, "the files and directories that cannot be read");
}

static void end_comparison(struct walk *walk)
{
	arena_release(&walk->comparison.scratch);
	walk->comparison = (struct comparison){0};
}

static void start_comparison(struct walk *walk, const char *name,
			     const struct file_set *const sets[2])
{
	struct comparison *comparison = &walk->comparison;

	end_comparison(walk);
	comparison->changes = walk->changes;
	comparison->long_texts = walk->versions[NEW]->long_texts;
	comparison->name = name;
	comparison->values.arena = &comparison->scratch;
	comparison->is_narrowed = walk->versions[NEW]->job->cpu_globs.count;
	for (enum side side = OLD; side <= NEW; side++) {
		const struct file_set *set = sets[side];

		comparison->models[side] = set ? set->model : NULL;
		comparison->tables[side] =
			set && set->standards
				? set->standards
				: table_read(&comparison->scratch, &walk->kept[side], set);
	}
}

static const struct file_set *files_of(const struct walk *walk, enum side side,
				       const struct cpu *cpu)
{
	return files_owned_by(&walk->kept[side], text_of(cpu->model->name));
}

static bool is_faulty(const struct job *job, const struct model *model)
{
	for (size_t i = 0; i < model->cpus.count; i++) {
		if (job_is_faulty(job, model->cpus.items[i]))
			return true;
	}
	return job_blames(job, model->name);
}

static bool has_metrics(const struct model *model)
{
	for (size_t i = 0; i < model->skipped.count; i++) {
		if (model->skipped.items[i].is_metric)
			return true;
	}
	return model->metrics.metrics.count;
}

static bool can_have_uncore(const struct cpu *cpu)
{
	return cpu->format == FORMAT_LINUX || cpu->format == FORMAT_PERFMON;
}

/* The CPUs of a hybrid share their uncore events and metrics, which are compared once. */
static void diff_shared_parts(struct walk *walk, const struct cpu *old, const struct cpu *new)
{
	struct comparison *comparison = &walk->comparison;

	if (map_slot(&walk->finished, text_of(new->model->name))->number++ ||
	    is_faulty(walk->versions[OLD]->job, old->model) ||
	    is_faulty(walk->versions[NEW]->job, new->model))
		return;
	if (can_have_uncore(old) && can_have_uncore(new))
		diff_uncore_entries(comparison);
	if (comparison->across_formats)
		walk->changes->skips_metrics |= has_metrics(old->model) && has_metrics(new->model);
	else
		diff_other_records(comparison);
}

static void diff_cpus(struct walk *walk, const struct compared_cpu sides[2], bool is_one_pair)
{
	struct comparison *comparison = &walk->comparison;
	const struct cpu *old = sides[OLD].cpu;
	const struct cpu *new = sides[NEW].cpu;
	const bool same_format = old->format == new->format;
	const union map_value *reach = map_find(&walk->reaches, text_of(new->name));

	if (same_format && !is_one_pair)
		add_plain_change(walk->changes, CHANGE_RENAMED, (struct subject){.cpu = new->name},
				 old->name, new->name);
	if (same_format)
		diff_descriptors(walk->changes, old, new);
	if (same_format && reach && !strcmp(old->name, new->name))
		diff_machines(walk->changes, sides, reach->constant, walk->surveyed);
	if (comparison->models[OLD] != old->model || comparison->models[NEW] != new->model) {
		const struct file_set *const sets[2] = {
			same_format ? files_of(walk, OLD, old) : NULL,
			same_format ? files_of(walk, NEW, new) : NULL};

		start_comparison(walk, new->model->name, sets);
		comparison->models[OLD] = old->model;
		comparison->models[NEW] = new->model;
		comparison->across_formats = !same_format;
	}
	diff_core_entries(comparison, sides);
	diff_shared_parts(walk, old, new);
}

/* A CPU with no partner. It was added or removed only if the other side surely lacks it. */
static void diff_lone_cpu(struct walk *walk, enum side side, size_t index)
{
	const struct compared_cpu lone = compared_cpu_at(walk->versions[side], index);
	const struct job *other = walk->versions[!side]->job;

	if (job_is_faulty(lone.version->job, lone.cpu) || job_is_faulty(other, lone.cpu))
		return;
	if (job_may_lack_cpus(other))
		leave_out(walk->changes, lone.cpu->name);
	else
		add_whole(walk->changes, side, &walk->kept[side], files_of(walk, side, lone.cpu),
			  &lone);
}

static void diff_all_cpus(struct walk *walk)
{
	struct version *old = walk->versions[OLD];
	struct version *new = walk->versions[NEW];
	const struct database *before = &old->job->database;
	const struct database *after = &new->job->database;
	const struct partners *partners = find_partners(new, old);
	bool *kept = NEW_ARRAY(walk->changes->arena, bool, before->cpus.count);
	struct map names = {walk->changes->arena, NULL};

	for (size_t i = 0; i < after->cpus.count; i++)
		map_slot(&names, text_of(after->cpus.items[i]->name));
	for (size_t i = 0; i < after->cpus.count; i++) {
		const struct compared_cpu now = compared_cpu_at(new, i);
		const struct compared_cpu was =
			partners[i].count ? compared_cpu_at(old, partners[i].items[0]) : now;

		/* A new CPU may take machines from one that stays. */
		if (!partners[i].count || (strcmp(was.cpu->name, now.cpu->name) != 0 &&
					   map_find(&names, text_of(was.cpu->name)))) {
			diff_lone_cpu(walk, NEW, i);
			continue;
		}
		kept[was.index] = true;
		if (!job_is_faulty(old->job, was.cpu) && !job_is_faulty(new->job, now.cpu))
			diff_cpus(walk, (const struct compared_cpu[]){was, now},
				  before->cpus.count == 1 && after->cpus.count == 1);
	}
	for (size_t i = 0; i < before->cpus.count; i++) {
		if (!kept[i])
			diff_lone_cpu(walk, OLD, i);
	}
}

static bool has_same_files(const struct file_set *a, const struct file_set *b)
{
	bool same = a->files.count == b->files.count;

	for (size_t i = 0; same && i < a->files.count; i++) {
		const struct source *left = a->files.items[i]->source;
		const struct source *right = b->files.items[i]->source;

		same = text_equal((struct text){left->bytes, left->size},
				  (struct text){right->bytes, right->size});
	}
	return same;
}

/* Whether a set of files is no CPU's, and was read whole on both sides. */
static bool is_table(const struct walk *walk, const struct file_set *set)
{
	const struct job *old = walk->versions[OLD]->job;
	const struct job *new = walk->versions[NEW]->job;

	if (!set->is_table || job_blames(old, set->owner) || job_blames(new, set->owner))
		return false;
	/* Which standard events no CPU names is known only if every CPU was read. */
	return !set->standards ||
	       (set->files.items[0]->kind == KEPT_STANDARD && !new->cpu_globs.count &&
		!old->findings.faults && !new->findings.faults);
}

static enum input_format format_of(const struct job *job)
{
	const struct database *database = &job->database;

	return database->cpus.count ? database->cpus.items[0]->format : FORMAT_LINUX;
}

static void diff_table(struct walk *walk, enum side side, const struct file_set *set)
{
	const struct kept_sets *other = &walk->kept[!side];
	const struct file_set *partner = files_owned_by(other, text_of(set->owner));

	if (!is_table(walk, set) || format_of(other->job) != format_of(walk->versions[side]->job))
		return;
	if (!partner && !set->standards && job_may_lack_cpus(other->job)) {
		leave_out(walk->changes, set->owner);
	} else if (!partner && !set->standards) {
		add_whole(walk->changes, side, &walk->kept[side], set, NULL);
	} else if (side == NEW && partner && is_table(walk, partner) &&
		   (set->model || !has_same_files(partner, set))) {
		start_comparison(walk, set->owner, (const struct file_set *const[]){partner, set});
		if (partner->model && set->model)
			diff_uncore_entries(&walk->comparison);
		diff_other_records(&walk->comparison);
	}
}

/* Standard events come last, when all the records that name them have been read. */
static void diff_all_tables(struct walk *walk, bool of_standards)
{
	for (enum side side = OLD; side <= NEW; side++) {
		for (size_t i = 0; i < walk->kept[side].sets.count; i++) {
			const struct file_set *set = walk->kept[side].sets.items[i];

			if ((set->standards != NULL) == of_standards)
				diff_table(walk, side, set);
		}
	}
}

void find_changes(struct changes *changes, struct version *old, struct version *new)
{
	struct walk walk = {changes,
			    {old, new},
			    {kept_sets_of(old->job), kept_sets_of(new->job)},
			    .finished.arena = changes->arena,
			    .reaches.arena = changes->arena};

	walk.surveyed = same_machines(&old->job->database, &new->job->database) ||
			survey_machines(&walk.reaches, old->job, version_tables(old), new->job,
					version_tables(new));
	old->long_texts = new->long_texts = NEW(changes->arena, struct long_texts);
	new->long_texts->by_place.arena = new->long_texts->keys.arena = changes->arena;
	leave_out_faults(changes, old->job);
	leave_out_faults(changes, new->job);
	if (!walk.surveyed)
		leave_out(changes,
			  "the order of map-file rows and match lines, as there are too many");
	diff_all_cpus(&walk);
	diff_all_tables(&walk, false);
	diff_all_tables(&walk, true);
	end_comparison(&walk);
}
