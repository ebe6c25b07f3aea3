/* The events of each POWER group, against each other and against event_mappings. */
#include "base/limits.h"
#include "ir/check.h"

/* A group's members, less any that want a counter that an earlier one has. */
struct power_group {
	struct entry *members[LIMIT_COUNTERS];
	size_t count;
	struct power_group *next;
};

static void report_clash(struct findings *findings, struct entry *first, struct entry *entry)
{
	struct finding *finding =
		advise(findings, RULE_GROUP_COUNTER_CLASH, entry->event_at->counters, entry->name,
		       "each event of a group has a counter and a code of its own",
		       "%.*s shares counter %d of group %u with %.*s", TEXT_ARGS(entry->name),
		       __builtin_ctz(first->counters & entry->counters), entry->group,
		       TEXT_ARGS(first->name));

	finding_note(findings, finding, first->event_at->counters, "the other event");
	entry_withhold(first, finding);
	entry_withhold(entry, finding);
}

static void join_group(struct findings *findings, struct power_group *group, struct entry *entry)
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
static const struct mapping *majority_of(const struct power_group *group)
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

static void check_agreement(struct findings *findings, const struct power_group *group)
{
	const struct mapping *majority = majority_of(group);
	const struct mapping *usual = majority ? majority : group->members[0]->mapping;
	struct finding *finding = NULL;

	for (size_t i = 0; i < group->count; i++) {
		struct entry *entry = group->members[i];

		if (same_registers(entry->mapping, usual) || (finding && !majority))
			continue;
		finding = advise(findings, RULE_MAPPINGS_DISAGREE, entry->mapping->where,
				 entry->name, "every event of a group has the same three registers",
				 "the mapping of %.*s differs from others in group %u",
				 TEXT_ARGS(entry->name), entry->group);
		finding_note(findings, finding, usual->where, "another mapping of the group");
		entry_withhold(entry, finding);
	}
	for (size_t i = 0; !majority && i < group->count; i++)
		entry_withhold(group->members[i], finding);
}

void check_group_counters(struct check *check)
{
	const struct cpu *cpu = check->cpu;
	struct map by_number = {check->scratch, NULL};
	struct power_group **end = &check->groups;

	for (size_t i = 0; cpu->grouped && i < cpu->entry_count; i++) {
		struct entry *entry = &cpu->entries[i];
		union map_value *slot;

		if (!entry->group || !entry->mapping || !entry->counters ||
		    entry->kind == EVCC_MASK)
			continue;
		slot = map_slot(&by_number, BYTES_OF(entry->group));
		if (!slot->pointer) {
			slot->pointer = *end = NEW(check->scratch, struct power_group);
			end = &(*end)->next;
		}
		join_group(check->findings, slot->pointer, entry);
	}
}

void check_group_registers(struct check *check)
{
	for (const struct power_group *group = check->groups; group; group = group->next)
		check_agreement(check->findings, group);
}

/* What decides the event that a counter counts. mmcra only adds sampling. */
static union map_value *counter_slot(struct map *map, const struct entry *entry, bool add)
{
	const uint64_t key[] = {entry->mapping->mmcr0, entry->mapping->mmcr1, entry->counters};

	return add ? map_slot_copy(map, key, sizeof(key)) : map_find(map, BYTES_OF(key));
}

/* CYCLES is in no group, but borrows the registers of one. */
void check_cycles_counter(struct check *check)
{
	struct findings *findings = check->findings;
	const struct cpu *cpu = check->cpu;
	struct map cycles = {check->scratch, NULL};

	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];

		if (!entry->group && entry->mapping && text_starts_with(entry->name, "cycles"))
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
