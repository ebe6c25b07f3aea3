#include "ir/uncore.h"
#include "tables/name_hash.h"
#include "tables/pack.h"
#include "tables/select_metrics.h"

/* What is to be kept of one model, or of the system tables. */
struct selection {
	const struct globs *chosen, *excluded;
	bool keeps_all;    /* but for what is excluded */
	struct map needed; /* the names of the events that the chosen metrics need */
	struct map gone;   /* those of the excluded events */
};

/* Empty globs match nothing here. */
static bool name_matches(const struct globs *globs, struct text name)
{
	char string[EVCC_NAME_MAX + 1] = {0};

	if (!globs->count || !name.length)
		return false;
	memcpy(string, name.at, name.length);
	return globs_match(globs, string);
}

/* Try every name, here and below: a glob records that it matched, and one that never did is
 * refused. */
static bool family_is_chosen(const struct cpu *cpu, size_t event, const struct selection *selection)
{
	const struct globs *chosen = selection->chosen;
	bool any = selection->keeps_all;

	for (size_t i = event, end = family_end(cpu, event); i < end; i++) {
		any |= map_find(&selection->needed, cpu->entries[i].name) != NULL;
		any |= name_matches(chosen, cpu->entries[i].name);
		any |= name_matches(chosen, entry_stem(&cpu->entries[i]));
	}
	return any;
}

/* A stem that is also a whole name excludes only that entry, or it could never be excluded alone.
 */
static bool is_excluded(const struct entry *entry, const struct globs *excluded,
			const struct map *names)
{
	const struct text stem = entry_stem(entry);
	const bool by_stem =
		(entry->group || !map_find(names, stem)) && name_matches(excluded, stem);

	return name_matches(excluded, entry->name) || by_stem;
}

static void select_in(struct cpu *cpu, struct selection *selection)
{
	const struct globs *excluded = selection->excluded;
	struct arena scratch = {0};
	struct map names = {&scratch, NULL};
	bool family_stays = false;
	size_t kept = 0;

	for (size_t i = 0; excluded->count && i < cpu->entry_count; i++)
		map_slot(&names, cpu->entries[i].name);
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		const bool stays = !is_excluded(entry, excluded, &names);

		if (entry->kind == EVCC_EVENT)
			family_stays = family_is_chosen(cpu, i, selection) && stays;
		if (!stays && entry->name.length)
			map_slot(&selection->gone, entry->name);
		if (family_stays && stays)
			cpu->entries[kept++] = *entry;
	}
	cpu->entry_count = kept;
	arena_release(&scratch);
}

static void select_uncore(struct model *model, struct selection *selection)
{
	const struct globs *chosen = selection->chosen;
	const struct globs *excluded = selection->excluded;
	struct entry *entries = model->uncore_events.items;
	struct arena scratch = {0};
	struct map names = {&scratch, NULL};
	size_t kept = 0;

	for (size_t i = 0; excluded->count && i < model->uncore_events.count; i++)
		map_slot(&names, entries[i].name);
	for (size_t i = 0; i < model->uncore_events.count; i++) {
		bool is_chosen =
			selection->keeps_all || map_find(&selection->needed, entries[i].name);

		is_chosen |= name_matches(chosen, entries[i].name);
		is_chosen |= name_matches(chosen, entry_stem(&entries[i]));
		if (is_excluded(&entries[i], excluded, &names))
			map_slot(&selection->gone, entries[i].name);
		else if (is_chosen)
			entries[kept++] = entries[i];
	}
	model->uncore_events.count = kept;
	if (!selection->keeps_all)
		model->skipped.count = 0;
	arena_release(&scratch);
}

/* `models` are one model, or all the system tables. Returns how many metrics lose an event. */
static size_t select_in_models(struct model *const *models, size_t count, struct metric_set *set,
			       struct selection selection, const struct globs *metrics)
{
	const bool changes_events = !selection.keeps_all || selection.excluded->count;
	struct arena scratch = {0};
	size_t dropped = 0;

	selection.needed = selection.gone = (struct map){&scratch, NULL};
	if (!selection.keeps_all)
		choose_metrics(set, metrics, &selection.needed);
	for (size_t i = 0; changes_events && i < count; i++) {
		for (size_t j = 0; j < models[i]->cpus.count; j++)
			select_in(models[i]->cpus.items[j], &selection);
		select_uncore(models[i], &selection);
	}
	if (set->metrics.count)
		dropped = drop_metrics_without_events(set, &selection.gone);
	arena_release(&scratch);
	return dropped;
}

void select_events(struct database *database, const struct globs *chosen,
		   const struct globs *excluded, const struct globs *metrics)
{
	const struct selection selection = {.chosen = chosen,
					    .excluded = excluded,
					    .keeps_all = !chosen->count && !metrics->count};

	for (size_t i = 0; i < database->models.count; i++)
		database->dropped_metrics +=
			select_in_models(&database->models.items[i], 1,
					 &database->models.items[i]->metrics, selection, metrics);
	database->dropped_metrics +=
		select_in_models(database->systems.items, database->systems.count,
				 &database->system_metrics, selection, metrics);
}
