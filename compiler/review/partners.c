#include "machines/sets.h"
#include "machines/survey.h"
#include "review/meaning.h"

#include <stdio.h>

/* The highest machine in both sets, because other CPUs often take a catch-all's lower ones. */
static bool common_machine(const struct machines *a, const struct machines *b, struct evcc_id *id)
{
	const struct text name = a->name.length > b->name.length ? a->name : b->name;

	if (!b->cpu || b->is_fallback || !machines_intersect(a, b, id->fields))
		return false;
	id->kind = a->kind;
	snprintf(id->name, sizeof(id->name), "%.*s", TEXT_ARGS(name));
	/* A POWER platform and a PVR say nothing about each other. */
	return (a->name.length && b->name.length) ||
	       (machines_field_count(a) && machines_field_count(b));
}

static bool is_detected(struct version *version, const struct evcc_id *id, const struct cpu *cpu)
{
	const struct detected found = detect(version_tables(version), id);

	return is_among(&found, cpu);
}

static struct map index_cpus(struct job *job)
{
	struct map by_name = {&job->arena, NULL};

	for (size_t i = 0; i < job->database.cpus.count; i++)
		map_slot(&by_name, text_of(job->database.cpus.items[i]->name))->number = i;
	return by_name;
}

static void add_by_machine(struct version *ours, const struct machines *own, struct version *theirs,
			   const struct map *their_names, struct partners *partners)
{
	const struct database *database = &theirs->job->database;

	for (size_t i = 0; i < database->machines.count; i++) {
		const struct machines *other = &database->machines.items[i];
		struct evcc_id id;
		size_t known = 0;
		size_t index;

		if (!common_machine(own, other, &id) ||
		    (own->cpu->pmu && other->cpu->pmu &&
		     strcmp(own->cpu->pmu, other->cpu->pmu) != 0))
			continue;
		index = map_find(their_names, text_of(other->cpu->name))->number;
		while (known < partners->count && partners->items[known] != index)
			known++;
		if (known == partners->count && is_detected(ours, &id, own->cpu) &&
		    is_detected(theirs, &id, other->cpu))
			*LIST_ADD(&ours->job->arena, partners) = index;
	}
}

struct partners *find_partners(struct version *ours, struct version *theirs)
{
	struct arena *arena = &ours->job->arena;
	const struct database *database = &ours->job->database;
	struct partners *partners = NEW_ARRAY(arena, struct partners, database->cpus.count);
	const struct map our_names = index_cpus(ours->job);
	const struct map their_names = index_cpus(theirs->job);

	if (database->cpus.count == 1 && theirs->job->database.cpus.count == 1) {
		*LIST_ADD(arena, partners) = 0;
		return partners;
	}
	for (size_t i = 0; i < database->cpus.count; i++) {
		const union map_value *slot =
			map_find(&their_names, text_of(database->cpus.items[i]->name));

		if (slot)
			*LIST_ADD(arena, &partners[i]) = slot->number;
	}
	for (size_t i = 0; i < database->machines.count; i++) {
		const struct machines *own = &database->machines.items[i];

		if (own->cpu && !own->is_fallback &&
		    !map_find(&their_names, text_of(own->cpu->name)))
			add_by_machine(
				ours, own, theirs, &their_names,
				&partners[map_find(&our_names, text_of(own->cpu->name))->number]);
	}
	return partners;
}
