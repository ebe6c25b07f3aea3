#include "base/limits.h"
#include "rules/rules.h"

/* A group's sound members so far, each on counters of its own. */
struct group {
	struct entry *members[LIMIT_COUNTERS];
	size_t count;
};

static void report_clash(struct findings *findings, struct entry *first, struct entry *entry)
{
	struct finding *finding =
		report(findings, RULE_GROUP_COUNTER_CLASH, entry->event_at->counters, entry->name,
		       "%.*s shares counter %d of group %u with %.*s", TEXT_ARGS(entry->name),
		       __builtin_ctz(first->counters & entry->counters), entry->group,
		       TEXT_ARGS(first->name));

	finding_note(findings, finding, first->event_at->counters, "the other event");
	finding_help(findings, finding,
		     "each event of a group has a counter and a code of its own");
	entry_withhold(first, finding);
	entry_withhold(entry, finding);
}

static void join_group(struct findings *findings, struct group *group, struct entry *entry)
{
	for (size_t i = 0; i < group->count; i++) {
		if (group->members[i]->counters & entry->counters) {
			report_clash(findings, group->members[i], entry);
			return;
		}
	}
	group->members[group->count++] = entry;
}

/* The registers that more than half of the members have, or null. */
static const struct mapping *majority_of(const struct group *group)
{
	for (size_t i = 0; i < group->count; i++) {
		size_t votes = 0;

		for (size_t j = 0; j < group->count; j++)
			votes += same_registers(group->members[i]->mapping,
						group->members[j]->mapping);
		if (votes * 2 > group->count)
			return group->members[i]->mapping;
	}
	return NULL;
}

static void check_agreement(struct findings *findings, const struct group *group)
{
	const struct mapping *majority = majority_of(group);
	const struct mapping *usual = majority ? majority : group->members[0]->mapping;
	struct finding *finding = NULL;

	for (size_t i = 0; i < group->count; i++) {
		struct entry *entry = group->members[i];

		if (same_registers(entry->mapping, usual) || (finding && !majority))
			continue;
		finding = report(findings, RULE_MAPPINGS_DISAGREE, entry->mapping->where,
				 entry->name, "the mapping of %.*s differs from others in group %u",
				 TEXT_ARGS(entry->name), entry->group);
		finding_note(findings, finding, usual->where, "another mapping of the group");
		finding_help(findings, finding,
			     "every event of a group has the same three registers");
		entry_withhold(entry, finding);
	}
	for (size_t i = 0; !majority && i < group->count; i++)
		entry_withhold(group->members[i], finding);
}

void check_groups(struct findings *findings, struct cpu *cpu, struct arena *scratch)
{
	struct map by_number = {scratch, NULL};
	LIST(struct group *) groups = {0};
	struct group *group = NULL;

	for (size_t i = 0; i < cpu->entry_count; i++) {
		struct entry *entry = &cpu->entries[i];

		if (!entry->group || !entry->mapping || !entry->counters ||
		    entry->kind == EVCC_MASK)
			continue;
		if (!group || group->members[0]->group != entry->group) {
			union map_value *slot =
				map_slot_copy(&by_number, &entry->group, sizeof(entry->group));

			if (!slot->pointer)
				slot->pointer = *LIST_ADD(scratch, &groups) =
					NEW(scratch, struct group);
			group = slot->pointer;
		}
		join_group(findings, group, entry);
	}
	for (size_t i = 0; i < groups.count; i++)
		check_agreement(findings, groups.items[i]);
}

/* What decides the event that a counter counts. mmcra only adds sampling. */
static union map_value *counter_slot(struct map *map, const struct entry *entry, bool add)
{
	const uint64_t key[] = {entry->mapping->mmcr0, entry->mapping->mmcr1, entry->counters};

	return add ? map_slot_copy(map, key, sizeof(key))
		   : map_find(map, (struct text){(const char *)key, sizeof(key)});
}

void check_cycles_counters(struct findings *findings, const struct cpu *cpu, struct arena *scratch)
{
	struct map cycles = {scratch, NULL};

	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];

		if (!entry->group && entry->mapping &&
		    text_find(entry->name, "cycles") == entry->name.at)
			counter_slot(&cycles, entry, true)->constant = entry;
	}
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *member = &cpu->entries[i];
		const union map_value *slot = member->group && member->mapping && !member->defect
						      ? counter_slot(&cycles, member, false)
						      : NULL;
		const struct entry *entry = slot ? slot->constant : NULL;
		struct finding *finding;

		if (!entry || text_find(member->name, "pm_cyc") ||
		    text_find(member->name, "run_cyc"))
			continue;
		finding = report(findings, RULE_CYCLES_COUNTER, entry->event_at->counters,
				 entry->name, "the mapping of %.*s makes its counter count %.*s",
				 TEXT_ARGS(entry->name), TEXT_ARGS(member->name));
		finding_note(findings, finding, member->event_at->name,
			     "this has the same registers and counter");
		finding_help(findings, finding, "give it the counter that PM_CYC has in group %u",
			     member->group);
	}
}
