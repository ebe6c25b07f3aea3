/* The names of a CPU's events against each other. */
#include "rules/names.h"
#include "core/number.h"
#include "ir/check.h"
#include "rules/aliases.h"

uint64_t number_in_name(struct text name, const char *before, const char *after)
{
	const char *at = text_find(name, before);
	struct text rest;
	size_t digits = 0;
	uint64_t number;

	if (!at)
		return 0;
	rest = text_after(name, (size_t)(at - name.at) + strlen(before));
	while (digits < rest.length && rest.at[digits] >= '0' && rest.at[digits] <= '9')
		digits++;
	if (!evcc_read_digits(rest.at, digits, 10, &number))
		return 0;
	rest = text_after(rest, digits);
	return text_starts_with(rest, after) ? number : 0;
}

/* Most vendors keep to one case, and then no two names can differ in it alone. */
static bool mixes_cases(const struct cpu *cpu)
{
	bool has_lower = false;
	bool has_upper = false;

	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct text name = cpu->entries[i].name;

		for (size_t j = 0; j < name.length; j++) {
			has_lower |= name.at[j] >= 'a' && name.at[j] <= 'z';
			has_upper |= name.at[j] >= 'A' && name.at[j] <= 'Z';
		}
	}
	return has_lower && has_upper;
}

void check_name_cases(struct check *check)
{
	const struct cpu *cpu = check->cpu;
	struct map by_name = {check->scratch, NULL};

	if (cpu->format == FORMAT_OPROFILE || !mixes_cases(cpu))
		return;
	map_expect(&by_name, cpu->entry_count);
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		const struct text place = entry->event_at->name;
		const char *lower = to_lower_case(text_string(check->scratch, entry->name));
		const struct entry *first;
		union map_value *slot;
		struct finding *finding;

		slot = map_slot(&by_name, (struct text){lower, entry->name.length});
		first = slot->constant;
		if (!first)
			slot->constant = entry;
		if (!first || text_equal(first->name, entry->name))
			continue;
		finding = advise(check->findings, RULE_NAMES_DIFFER_IN_CASE, place, place,
				 "rename or remove one", "%.*s differs from %.*s only in case",
				 TEXT_ARGS(entry->name), TEXT_ARGS(first->name));
		finding_note(check->findings, finding, first->event_at->name, "%.*s is here",
			     TEXT_ARGS(first->name));
		doubt_encoding(check, entry);
	}
}

static void index_names(const struct cpu *cpu, struct map *by_name)
{
	map_expect(by_name, cpu->entry_count);
	for (size_t i = 0; i < cpu->entry_count; i++)
		map_slot(by_name, cpu->entries[i].name)->constant = &cpu->entries[i];
}

/* An event on a fixed counter has a pseudo code, and so encodes unlike its programmable alias. */
static bool encode_apart(const struct entry *a, const struct entry *b)
{
	return !a->defect && !b->defect && !a->terms.fixed == !b->terms.fixed &&
	       evcc_fields_differing(&a->terms, &b->terms) & ~EVCC_FIELD_BIT(PRECISE);
}

void check_declared_aliases(struct check *check)
{
	static const char phrase[] = "is alias to ";
	const struct cpu *cpu = check->cpu;
	struct map by_name = {check->scratch, NULL};

	for (size_t i = 0; cpu->format != FORMAT_OPROFILE && i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		const struct text brief = entry->description;
		const struct text place = entry->event_at->name;
		const union map_value *slot;
		const struct entry *other;
		struct finding *finding;

		/* Intel ends a description with "[This event is alias to NAME]". */
		if (!brief.length || brief.at[brief.length - 1] != ']' ||
		    !memmem(brief.at, brief.length, phrase, sizeof(phrase) - 1))
			continue;
		if (!by_name.nodes)
			index_names(cpu, &by_name);
		slot = map_find(&by_name, declared_alias(entry));
		other = slot ? slot->constant : NULL;
		/* Two that name each other are one mistake. */
		if (!other || !encode_apart(entry, other) ||
		    (other < entry && text_equal(declared_alias(other), entry->name)))
			continue;
		finding = advise(check->findings, RULE_ALIAS_DIFFERS, place, place,
				 "give both the same fields, or correct the description",
				 "%.*s is declared an alias of %.*s, but encodes differently",
				 TEXT_ARGS(entry->name), TEXT_ARGS(other->name));
		finding_note(check->findings, finding, other->event_at->name, "%.*s is here",
			     TEXT_ARGS(other->name));
	}
}
