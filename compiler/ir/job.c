#include "ir/job.h"

#include <fnmatch.h>

void job_start(struct job *job)
{
	*job = (struct job){0};
	job->sources.arena = &job->arena;
	job->findings.arena = &job->arena;
	job->findings.sources = &job->sources;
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

struct cpu *job_add_cpu(struct job *job, const char *name, struct text where,
			enum input_format format, enum evcc_scheme scheme)
{
	struct cpu *cpu = NEW(&job->arena, struct cpu);

	cpu->name = name;
	cpu->where = where;
	cpu->format = format;
	cpu->title = text_of(name);
	cpu->default_period = 100000;
	cpu->number = -1;
	cpu->scheme = scheme;
	cpu->code_bits = schemes[scheme].code_bits;
	cpu->mask_bits = schemes[scheme].mask_bits;
	*LIST_ADD(&job->arena, &job->database.cpus) = cpu;
	return cpu;
}
