#include "tables/tables.h"

static bool entry_matches(const struct entry *entry, const struct globs *globs)
{
	char name[EVCC_NAME_MAX + 1] = {0};
	uint32_t group;
	bool matches;

	if (!entry->name.length)
		return false;
	memcpy(name, entry->name.at, entry->name.length);
	matches = globs_match(globs, name);

	/* Whatever can stand for the name in a spec can here too. */
	if (entry->group)
		name[name_without_group(entry->name, &group).length] = '\0';
	else
		name[strcspn(name, ".")] = '\0';
	return globs_match(globs, name) || matches;
}

void select_events(struct database *database, const struct globs *globs)
{
	for (size_t i = 0; globs->count && i < database->cpus.count; i++) {
		struct cpu *cpu = database->cpus.items[i];
		size_t kept = 0;

		for (size_t event = 0, end; event < cpu->entry_count; event = end) {
			bool wanted = false;

			end = family_end(cpu, event);
			for (size_t j = event; j < end; j++)
				wanted |= entry_matches(&cpu->entries[j], globs);
			for (size_t j = event; wanted && j < end; j++)
				cpu->entries[kept++] = cpu->entries[j];
		}
		cpu->entry_count = kept;
		cpu->skipped.count = 0;
	}
}
