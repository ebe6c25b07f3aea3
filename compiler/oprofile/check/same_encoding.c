/* Two names with one encoding on one counter. */
#include "ir/check.h"

#include <inttypes.h>

/* A list of entries with one encoding. No two share a counter, so it is short. */
struct holder {
	const struct entry *entry;
	struct holder *next;
};

/* Whether the code goes on from the event before, or leads to the one after. */
static bool is_in_sequence(const struct cpu *cpu, const struct entry *entry, int direction)
{
	const size_t index = (size_t)(entry - cpu->entries);

	if (direction < 0 ? !index : index + 1 == cpu->entry_count)
		return false;
	return entry[direction].terms.code == entry->terms.code + (uint64_t)direction;
}

/* The later line is the likelier mistake, unless something points at the earlier. */
static bool earlier_looks_wrong(const struct cpu *cpu, const struct entry *earlier,
				const struct entry *later)
{
	if (earlier->event_at != later->event_at)
		return earlier + 1 == later && !is_in_sequence(cpu, earlier, -1) &&
		       is_in_sequence(cpu, later, 1);
	/* A cmask turns a count of events into a count of cycles. */
	return earlier->terms.cmask && !text_find(earlier->mask_at->name, "cycles") &&
	       text_find(later->mask_at->name, "cycles");
}

static void report_alias(struct findings *findings, const struct entry *blamed,
			 const struct entry *other)
{
	const bool in_one_event = blamed->event_at == other->event_at;
	const struct text place = in_one_event ? entry_place(blamed) : blamed->event_at->name;
	const struct text other_place = in_one_event ? entry_place(other) : other->event_at->name;
	const struct text name = blamed->name.length && !in_one_event ? blamed->name : place;
	const struct text other_name =
		other->name.length && !in_one_event ? other->name : other_place;
	struct finding *finding;

	if (in_one_event && !blamed->name.length && !other->name.length)
		finding = report(findings, RULE_SAME_ENCODING, place, place,
				 "two entries have the value 0x%" PRIx64, blamed->terms.mask);
	else if (in_one_event)
		finding = report(findings, RULE_SAME_ENCODING, place, place,
				 "%.*s encodes like %.*s (mask 0x%" PRIx64 ")", TEXT_ARGS(name),
				 TEXT_ARGS(other_name), blamed->terms.mask);
	else
		finding = report(findings, RULE_SAME_ENCODING, place, place,
				 "%.*s encodes like %.*s (code 0x%" PRIx64 ", mask 0x%" PRIx64 ")",
				 TEXT_ARGS(name), TEXT_ARGS(other_name), blamed->terms.code,
				 blamed->terms.mask);
	finding_note(findings, finding, other_place, "%.*s is here", TEXT_ARGS(other_name));
	finding_help(findings, finding,
		     "check both against the manual; waive this if they are aliases");
}

/* Intel names an event X on its fixed counter, and X_P on the programmable ones. */
static bool is_programmable_twin(struct text plain, struct text twin)
{
	return twin.length == plain.length + 2 && plain.length &&
	       !memcmp(twin.at, plain.at, plain.length) && text_ends_with(twin, "_p");
}

/* Intel's, as mask << 8 | code: cycles, instructions, reference cycles, the LLC's and branches. */
static bool is_architectural(const struct evcc_terms *terms)
{
	static const uint16_t configs[] = {0x3c, 0xc0, 0x13c, 0x4f2e, 0x412e, 0xc4, 0xc5};

	for (size_t i = 0; i < COUNT_OF(configs); i++) {
		if ((terms->code | terms->mask << 8) == configs[i])
			return true;
	}
	return false;
}

static bool is_intended_alias(struct findings *findings, const struct cpu *cpu,
			      const struct entry *a, const struct entry *b)
{
	if (is_programmable_twin(a->name, b->name) || is_programmable_twin(b->name, a->name))
		return true;
	/* Two lines that define one name have a rule of their own. */
	if (a->event_at != b->event_at && text_equal(a->event_at->name, b->event_at->name))
		return true;
	if (a->event_at == b->event_at)
		return a->kind != EVCC_MASK || b->kind != EVCC_MASK || a->mask_at == b->mask_at;
	/* Included architectural events have a second name in each model's own list. */
	return (cpu_is(cpu, EVCC_ARCH_PERFMON) ? is_architectural(&a->terms) : cpu_is_power(cpu)) &&
	       source_at(findings->sources, a->event_at->name.at) !=
		       source_at(findings->sources, b->event_at->name.at);
}

static void add_holder(struct findings *findings, const struct cpu *cpu, struct map *holders,
		       const struct entry *entry)
{
	uint64_t key[EVCC_FIELD_COUNT];
	union map_value *slot;
	struct holder *holder;

	for (enum evcc_field field = 0; field < EVCC_FIELD_COUNT; field++)
		key[field] = evcc_term(&entry->terms, field);
	slot = map_slot_copy(holders, key, sizeof(key));
	for (holder = slot->pointer; holder; holder = holder->next) {
		const struct entry *earlier = holder->entry;

		if (!(earlier->counters & entry->counters) &&
		    (earlier->counters || entry->counters))
			continue;
		if (is_intended_alias(findings, cpu, earlier, entry))
			holder->entry = entry;
		else if (earlier_looks_wrong(cpu, earlier, entry))
			report_alias(findings, earlier, entry);
		else
			report_alias(findings, entry, earlier);
		return;
	}
	holder = NEW(holders->arena, struct holder);
	*holder = (struct holder){entry, slot->pointer};
	slot->pointer = holder;
}

void check_same_encodings(struct check *check)
{
	const struct cpu *cpu = check->cpu;
	struct map holders = {check->scratch, NULL};

	/* Vendors' lists are full of aliases, and so are the kernel's own events. */
	if (cpu->format != FORMAT_OPROFILE || cpu->grouped || cpu_is(cpu, EVCC_COUNTERLESS))
		return;
	for (size_t event = 0, end; event < cpu->entry_count; event = end) {
		end = family_end(cpu, event);
		for (size_t i = event; i < end; i++) {
			const struct entry *entry = &cpu->entries[i];

			/* Entries that wait for a config1 will differ in that. */
			if (entry->defect || check->doubted[i] ||
			    entry->terms.marks & EVCC_NEEDS_CONFIG1)
				continue;
			/* An event with masks encodes like its default, so only the masks count. */
			if (entry->kind == EVCC_MASK || cpu->entries[end - 1].kind != EVCC_MASK)
				add_holder(check->findings, cpu, &holders, entry);
		}
	}
}
