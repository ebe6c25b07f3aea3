#include "ir/job.h"
#include "base/limits.h"

#include <fnmatch.h>

/* After so many floods, the input is rubbish and not one vendor's slip. */
#define MOST_SET_ASIDE ((size_t)9 * LIMIT_FATAL_FINDINGS)

void job_start(struct job *job)
{
	*job = (struct job){0};
	job->sources.arena = &job->arena;
	job->findings.arena = &job->arena;
	job->findings.sources = &job->sources;
	job->tidied.arena = &job->arena;
	job->findings.seen.arena = &job->arena;
}

void job_release(struct job *job)
{
	arena_release(&job->arena);
}

bool globs_match(const struct globs *globs, const char *name)
{
	bool any = !globs->count;

	for (size_t i = 0; i < globs->count; i++) {
		if (!fnmatch(globs->items[i].pattern, name, FNM_CASEFOLD))
			any = globs->items[i].matched = true;
	}
	return any;
}

bool job_names_cpus(const struct job *job)
{
	for (size_t i = 0; i < job->cpu_globs.count; i++) {
		if (!job->cpu_globs.items[i].excludes)
			return true;
	}
	return false;
}

static bool glob_matches(const struct glob *glob, const char *name)
{
	return name && !fnmatch(glob->pattern, name, FNM_CASEFOLD);
}

bool job_excludes_cpu(const struct job *job, const char *name)
{
	for (size_t i = 0; i < job->cpu_globs.count; i++) {
		if (job->cpu_globs.items[i].excludes &&
		    glob_matches(&job->cpu_globs.items[i], name))
			return true;
	}
	return false;
}

bool job_wants_cpu(struct job *job, const char *name, const char *model, enum choice choice)
{
	bool is_chosen = !job_names_cpus(job);

	for (size_t i = 0; i < job->cpu_globs.count; i++) {
		struct glob *glob = &job->cpu_globs.items[i];

		if (glob_matches(glob, name) || glob_matches(glob, model)) {
			glob->matched |= choice == CHOICE_MARK;
			is_chosen = true;
		}
	}
	if (is_chosen && choice == CHOICE_MARK && job->census == CENSUS_NAMES) {
		*LIST_ADD(&job->arena, &job->met_names) = name;
		if (model)
			*LIST_ADD(&job->arena, &job->met_names) = model;
		return false;
	}
	return is_chosen && !job_excludes_cpu(job, name) && !job_excludes_cpu(job, model);
}

bool job_skips_directory(const struct job *job, const char *prefix)
{
	if (!job->skips_other_directories || !job_names_cpus(job))
		return false;
	for (size_t i = 0; i < job->cpu_globs.count; i++) {
		const char *pattern = job->cpu_globs.items[i].pattern;
		const size_t literal = strcspn(pattern, GLOB_CHARACTERS);

		if (!strncasecmp(pattern, prefix,
				 literal < strlen(prefix) ? literal : strlen(prefix)))
			return false;
	}
	return true;
}

bool job_place_faults(struct job *job, size_t before)
{
	struct findings *findings = &job->findings;
	const size_t count = job_loose_faults(job) - before;

	job->placed_faults += count;
	if (count && job->reads_on && findings_flooded(findings) &&
	    findings->set_aside < MOST_SET_ASIDE)
		findings->set_aside = findings->fatal_count;
	return count;
}

bool job_blame_cpu(struct job *job, const char *name, size_t before)
{
	if (!job_place_faults(job, before))
		return false;
	*LIST_ADD(&job->arena, &job->faulty_cpus) = name;
	return true;
}

bool job_blames(const struct job *job, const char *name)
{
	for (size_t i = 0; i < job->faulty_cpus.count; i++) {
		if (!strcmp(job->faulty_cpus.items[i], name))
			return true;
	}
	return false;
}

bool job_is_faulty(const struct job *job, const struct cpu *cpu)
{
	return job_blames(job, cpu->name) || job_blames(job, cpu->model->name);
}

void job_not_examined(struct job *job, const char *what, const char *name)
{
	struct unexamined *kind = NULL;

	if (!job->wants_warnings)
		return;
	for (size_t i = 0; !kind && i < job->unexamined.count; i++) {
		if (!strcmp(job->unexamined.items[i].what, what))
			kind = &job->unexamined.items[i];
	}
	if (!kind) {
		kind = LIST_ADD(&job->arena, &job->unexamined);
		*kind = (struct unexamined){.what = what, .seen.arena = &job->arena};
	}
	if (!map_slot(&kind->seen, text_of(name))->number++)
		*LIST_ADD(&job->arena, &kind->names) = name;
}

struct model *job_new_model(struct job *job, const char *name)
{
	return arena_copy(&job->arena, &(struct model){.name = name}, sizeof(struct model));
}

struct cpu *job_add_cpu(struct job *job, struct model *model, const char *name, struct text where,
			enum input_format format, enum evcc_scheme scheme)
{
	struct cpu *cpu = NEW(&job->arena, struct cpu);

	if (!model)
		model = job_new_model(job, name);
	cpu->name = name;
	cpu->model = model;
	cpu->where = where;
	cpu->format = format;
	cpu->title = text_of(name);
	cpu->default_period = 100000;
	cpu->number = -1;
	cpu->scheme = scheme;
	cpu->code_bits = schemes[scheme].code_bits;
	cpu->mask_bits = schemes[scheme].mask_bits;
	*LIST_ADD(&job->arena, &job->database.cpus) = cpu;
	if (!model->cpus.count)
		*LIST_ADD(&job->arena, &job->database.models) = model;
	*LIST_ADD(&job->arena, &model->cpus) = cpu;
	return cpu;
}
