#include "ir/uncore.h"
#include "tables/name_hash.h"
#include "tables/pack.h"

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
static bool family_is_chosen(const struct cpu *cpu, size_t event, const struct globs *chosen)
{
	bool any = !chosen->count;

	for (size_t i = event, end = family_end(cpu, event); i < end; i++) {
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

static void select_in(struct cpu *cpu, const struct globs *chosen, const struct globs *excluded)
{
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
			family_stays = family_is_chosen(cpu, i, chosen) && stays;
		if (family_stays && stays)
			cpu->entries[kept++] = *entry;
	}
	cpu->entry_count = kept;
	arena_release(&scratch);
}

static void select_uncore(struct model *model, const struct globs *chosen,
			  const struct globs *excluded)
{
	struct entry *entries = model->uncore_events.items;
	struct arena scratch = {0};
	struct map names = {&scratch, NULL};
	size_t kept = 0;

	for (size_t i = 0; excluded->count && i < model->uncore_events.count; i++)
		map_slot(&names, entries[i].name);
	for (size_t i = 0; i < model->uncore_events.count; i++) {
		bool is_chosen = !chosen->count;

		is_chosen |= name_matches(chosen, entries[i].name);
		is_chosen |= name_matches(chosen, entry_stem(&entries[i]));
		if (!is_excluded(&entries[i], excluded, &names) && is_chosen)
			entries[kept++] = entries[i];
	}
	model->uncore_events.count = kept;
	if (chosen->count)
		model->skipped.count = 0;
	arena_release(&scratch);
}

void select_events(struct database *database, const struct globs *chosen,
		   const struct globs *excluded)
{
	if (!chosen->count && !excluded->count)
		return;
	for (size_t i = 0; i < database->cpus.count; i++)
		select_in(database->cpus.items[i], chosen, excluded);
	for (size_t i = 0; i < uncore_owner_count(database); i++)
		select_uncore(uncore_owner(database, i), chosen, excluded);
}
