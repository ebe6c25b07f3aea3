/*
 * On a grouped POWER CPU, a name without _GRPn takes the first of its groups that serves, in the
 * order of the file. There, unlike anywhere else, moving a line can change what is programmed.
 */
#include "review/diff/comparison.h"

/* The groups of one name. */
struct choices {
	struct text name;
	const struct entry *first[2];
	LIST(const struct entry *) kept[2]; /* those that both versions have, in each one's order */
};

static void add_choice(struct comparison *comparison, const struct cpu *cpu,
		       const struct choices *choices)
{
	struct arena *scratch = &comparison->scratch;
	const struct subject subject = {
		.kind = SUBJECT_EVENT, .cpu = cpu->name, .name = choices->name};
	const struct entry *before = choices->first[OLD];
	const struct entry *after = choices->first[NEW];
	const char *prefix = "";

	if (!before || !after)
		return;
	for (size_t i = 0; before->group == after->group && i < choices->kept[OLD].count &&
			   i < choices->kept[NEW].count;
	     i++) {
		before = choices->kept[OLD].items[i];
		after = choices->kept[NEW].items[i];
		prefix = "in a set, next ";
	}
	if (before->group != after->group)
		add_plain_change(comparison->changes, CHANGE_DEFAULT, subject,
				 format_string(scratch, "%s%.*s", prefix, TEXT_ARGS(before->name)),
				 format_string(scratch, "%s%.*s", prefix, TEXT_ARGS(after->name)));
}

void diff_group_order(struct comparison *comparison, const struct compared_cpu sides[2],
		      const struct matching *entries)
{
	struct arena *scratch = &comparison->scratch;
	struct map by_name = {scratch, NULL};
	LIST(struct choices *) all = {0};

	for (enum side side = OLD; side <= NEW; side++) {
		for (size_t i = 0; i < sides[side].cpu->entry_count; i++) {
			const struct entry *entry = &sides[side].cpu->entries[i];
			const size_t partner = entries->partners[side][i];
			union map_value *slot;
			struct choices *choices;
			uint32_t group;

			if (!entry->group || entry->kind != EVCC_EVENT)
				continue;
			slot = map_slot(&by_name, name_without_group(entry->name, &group));
			if (!slot->pointer)
				slot->pointer = *LIST_ADD(scratch, &all) =
					NEW(scratch, struct choices);
			choices = slot->pointer;
			choices->name = name_without_group(entry->name, &group);
			if (!choices->first[side])
				choices->first[side] = entry;
			if (partner != UNMATCHED &&
			    text_equal(entry->name, sides[!side].cpu->entries[partner].name))
				*LIST_ADD(scratch, &choices->kept[side]) = entry;
		}
	}
	for (size_t i = 0; i < all.count; i++)
		add_choice(comparison, sides[NEW].cpu, all.items[i]);
}
