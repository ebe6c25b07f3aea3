/* Changes in the CPUs themselves. */
#include "machines/notation.h"
#include "machines/survey.h"
#include "review/diff.h"
#include "review/meaning.h"

#include <inttypes.h>

static const struct text no_name;

static const char *facts_of(struct arena *arena, const struct cpu *cpu, enum change_kind kind)
{
	switch (kind) {
	case CHANGE_ENCODING:
		return format_string(arena, "scheme=%s%s%s%s", schemes[cpu->scheme].name,
				     cpu->pmu ? " pmu=" : "", cpu->pmu ? cpu->pmu : "",
				     cpu->flags & EVCC_NO_DRIVER ? " perf=no" : "");
	case CHANGE_DEFAULT:
		return format_string(arena, "default=%.*s period=%" PRIu32,
				     TEXT_ARGS(cpu->default_event), cpu->default_period);
	case CHANGE_CONSTRAINTS:
		return format_string(arena, "counters=%d%s%s", cpu->counters,
				     cpu->flags & EVCC_ASK_COUNTERS ? " or more" : "",
				     cpu->flags & EVCC_NO_MODES ? " modes=no" : "");
	default:
		return format_string(arena, "%.*s%s%.*s", TEXT_ARGS(cpu->title),
				     cpu->manual.length ? "; " : "", TEXT_ARGS(cpu->manual));
	}
}

static void diff_descriptors(struct changes *changes, const struct compared_cpu *old,
			     const struct compared_cpu *new)
{
	static const enum change_kind kinds[] = {CHANGE_ENCODING, CHANGE_DEFAULT,
						 CHANGE_CONSTRAINTS, CHANGE_DESCRIPTION};
	const bool same_name = !strcmp(old->cpu->name, new->cpu->name);

	/* A title may be made from the name, and a file outside its tree has no machines. */
	for (size_t i = 0; i < COUNT_OF(kinds) - !same_name; i++)
		add_change(changes, kinds[i], no_name, facts_of(changes->arena, old->cpu, kinds[i]),
			   facts_of(changes->arena, new->cpu, kinds[i]));
	if (same_name && old->cpu->number != new->cpu->number)
		add_change(changes, CHANGE_DESCRIPTION, no_name,
			   format_string(changes->arena, "number=%" PRId32, old->cpu->number),
			   format_string(changes->arena, "number=%" PRId32, new->cpu->number));
}

static const char *match_text(const struct compared_cpu *compared)
{
	struct job *job = compared->version->job;

	return machines_text(&job->arena, &job->database, compared->cpu);
}

/* Its own rows if they changed, or else a machine that another CPU's rows took or gave up. */
static void diff_reach(struct changes *changes, const struct compared_cpu *old,
		       const struct compared_cpu *new, const struct map *reaches, bool surveyed)
{
	const union map_value *slot = map_find(reaches, text_of(new->cpu->name));
	const struct reach *reach = slot ? slot->constant : NULL;

	if (!reach)
		return;
	if ((reach->rows_differ || !surveyed) &&
	    add_change(changes, CHANGE_CONSTRAINTS, no_name, match_text(old), match_text(new)))
		return;
	if (reach->old)
		add_change(changes, CHANGE_CONSTRAINTS, no_name, reach->old, reach->new);
}

static const char *size_of(struct arena *arena, const struct cpu *cpu)
{
	size_t names = 0;

	for (size_t i = 0; i < cpu->entry_count; i++)
		names += cpu->entries[i].name.length && cpu->entries[i].kind != EVCC_ALTERNATIVE;
	return format_string(arena, "a CPU with %zu name%s", names, names == 1 ? "" : "s");
}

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

/* A CPU with no partner. It was added or removed only if the other side surely lacks it. */
static void diff_lone_cpu(struct changes *changes, enum change_kind kind, const struct cpu *cpu,
			  const struct job *own, const struct job *other)
{
	const char *size = size_of(changes->arena, cpu);

	changes->cpu = cpu->name;
	if (job_is_faulty(own, cpu) || job_is_faulty(other, cpu))
		return;
	if (job_may_lack_cpus(other))
		leave_out(changes, cpu->name);
	else
		add_change(changes, kind, no_name, kind == CHANGE_REMOVED ? size : NULL,
			   kind == CHANGE_ADDED ? size : NULL);
}

void find_changes(struct changes *changes, struct version *old, struct version *new)
{
	const struct database *before = &old->job->database;
	const struct database *after = &new->job->database;
	const struct partners *partners = find_partners(new, old);
	const bool is_one_pair = before->cpus.count == 1 && after->cpus.count == 1;
	bool *kept = NEW_ARRAY(changes->arena, bool, before->cpus.count);
	struct map names = {changes->arena, NULL};
	struct map reaches = {changes->arena, NULL};
	const bool surveyed = same_machines(before, after) ||
			      survey_machines(&reaches, old->job, version_tables(old), new->job,
					      version_tables(new));

	old->long_texts = new->long_texts = NEW(changes->arena, struct long_texts);
	new->long_texts->by_place.arena = new->long_texts->keys.arena = changes->arena;
	leave_out_faults(changes, old->job);
	leave_out_faults(changes, new->job);
	if (!surveyed)
		leave_out(changes,
			  "the order of map-file rows and match lines, as there are too many");
	for (size_t i = 0; i < after->cpus.count; i++)
		map_slot(&names, text_of(after->cpus.items[i]->name));
	for (size_t i = 0; i < after->cpus.count; i++) {
		const struct compared_cpu now = compared_cpu_at(new, i);
		const char *name = now.cpu->name;
		const struct compared_cpu was =
			partners[i].count ? compared_cpu_at(old, partners[i].items[0]) : now;

		/* A new CPU may take machines from one that stays. */
		if (!partners[i].count || (strcmp(was.cpu->name, name) != 0 &&
					   map_find(&names, text_of(was.cpu->name)))) {
			diff_lone_cpu(changes, CHANGE_ADDED, now.cpu, new->job, old->job);
			continue;
		}
		kept[was.index] = true;
		changes->cpu = name;
		if (job_is_faulty(old->job, was.cpu) || job_is_faulty(new->job, now.cpu))
			continue;
		if (was.cpu->format == now.cpu->format && !is_one_pair)
			add_change(changes, CHANGE_RENAMED, no_name, was.cpu->name, name);
		if (was.cpu->format == now.cpu->format)
			diff_descriptors(changes, &was, &now);
		if (was.cpu->format == now.cpu->format && !strcmp(was.cpu->name, name))
			diff_reach(changes, &was, &now, &reaches, surveyed);
		diff_entries(changes, &was, &now);
	}
	for (size_t i = 0; i < before->cpus.count; i++) {
		if (!kept[i])
			diff_lone_cpu(changes, CHANGE_REMOVED, before->cpus.items[i], old->job,
				      new->job);
	}
}
