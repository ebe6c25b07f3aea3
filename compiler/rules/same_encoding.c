/* Two names with one encoding on one counter. */
#include "ir/check.h"
#include "rules/aliases.h"
#include "rules/names.h"

#include <inttypes.h>

/* How many entries on each side show what is usual in a family, which may be huge. */
#define NEAR 8

/* Intel has renamed most events of this family, and lists the old names beside the new. */
#define CYCLE_ACTIVITY 0xa3

/* A list of entries with one encoding. No two share a counter, so it is short. */
struct holder {
	const struct entry *first;
	const struct entry *entry;  /* the first, or the latest of its aliases */
	const struct entry *blamed; /* the first to be reported, or null */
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

/* Whether a JSON event's family has other members near it, and none of them has its code. */
static bool strays_from_family(const struct cpu *cpu, const struct entry *entry)
{
	const size_t index = (size_t)(entry - cpu->entries);
	const struct text family = family_of(entry);
	bool strays = false;

	for (size_t i = index > NEAR ? index - NEAR : 0; i < cpu->entry_count && i <= index + NEAR;
	     i++) {
		if (i == index || !text_equal(family_of(&cpu->entries[i]), family))
			continue;
		if (cpu->entries[i].terms.code == entry->terms.code)
			return false;
		strays = true;
	}
	return strays;
}

/* Whether a name adds "CORE_" to another's member, and so promises both threads of the core. */
static bool is_core_wide_twin(const struct entry *plain, const struct entry *twin)
{
	const struct text member = member_of(twin);

	return member_of(plain).length && text_starts_with(member, ".core_") &&
	       text_equal(text_after(member, strlen(".core_")), text_after(member_of(plain), 1));
}

/* The later line is the likelier mistake, unless something points at the earlier. */
static bool earlier_looks_wrong(const struct cpu *cpu, const struct entry *earlier,
				const struct entry *later)
{
	if (cpu->format != FORMAT_OPROFILE)
		return is_core_wide_twin(later, earlier) ||
		       (strays_from_family(cpu, earlier) && !strays_from_family(cpu, later));
	if (earlier->event_at != later->event_at)
		return earlier + 1 == later && !is_in_sequence(cpu, earlier, -1) &&
		       is_in_sequence(cpu, later, 1);
	/* A cmask turns a count of events into a count of cycles. */
	return earlier->terms.cmask && !text_find(earlier->mask_at->name, "cycles") &&
	       text_find(later->mask_at->name, "cycles");
}

/* Two masks of one event are told apart at their own lines, and anything else at the event's. */
static struct text place_beside(const struct entry *entry, const struct entry *other)
{
	return entry->event_at == other->event_at ? entry_place(entry) : entry->event_at->name;
}

static struct finding *report_pair(struct findings *findings, const struct entry *blamed,
				   const struct entry *other)
{
	const bool in_one_event = blamed->event_at == other->event_at;
	const struct text place = place_beside(blamed, other);
	const struct text other_place = place_beside(other, blamed);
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
	return finding;
}

/*
 * Intel has second names for ways to use one event: X_P on a programmable counter, X_PS and X_TPEBS
 * for precise samples, and X_R3 in user mode.
 */
static bool is_named_for_use(struct text plain, struct text twin)
{
	static const char *const endings[] = {"_p", "_ps", "_tpebs", "_r3"};

	if (!plain.length || twin.length <= plain.length ||
	    memcmp(twin.at, plain.at, plain.length) != 0)
		return false;
	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		if (text_is(text_after(twin, plain.length), endings[i]))
			return true;
	}
	return false;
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

/* OProfile's names for those. Some CPUs have copies of these lines in place of an include. */
static bool has_architectural_name(const struct entry *entry)
{
	static const char *const names[] = {"UNHALTED_REFERENCE_CYCLES", "LLC_MISSES", "LLC_REFS",
					    "INST_RETIRED_ANY_P"};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (text_is(entry->event_at->name, names[i]))
			return true;
	}
	return false;
}

static const struct source *source_of(struct findings *findings, const struct entry *entry)
{
	return source_at(findings->sources, entry->event_at->name.at);
}

static bool is_oprofile_alias(struct findings *findings, const struct cpu *cpu,
			      const struct entry *a, const struct entry *b)
{
	if (a->event_at == b->event_at)
		return a->kind != EVCC_MASK || b->kind != EVCC_MASK || a->mask_at == b->mask_at;
	/* Two lines that define one name have a rule of their own. */
	if (text_equal(a->event_at->name, b->event_at->name))
		return true;
	/* Architectural events have a second name in each model's own list. */
	if (cpu_is_power(cpu))
		return source_of(findings, a) != source_of(findings, b);
	if (!cpu_is(cpu, EVCC_ARCH_PERFMON))
		return false;
	return are_described_alike(a, b) ||
	       (is_architectural(&a->terms) &&
		(has_architectural_name(a) || has_architectural_name(b) ||
		 source_of(findings, a) != source_of(findings, b)));
}

static bool is_json_alias(struct findings *findings, const struct cpu *cpu, const struct entry *a,
			  const struct entry *b)
{
	if (are_aliases(a, b))
		return declared_alias(a).at || declared_alias(b).at ||
		       !(is_core_wide_twin(a, b) || is_core_wide_twin(b, a));
	if (!cpu_is(cpu, EVCC_X86_SELECT))
		return false;
	/* A fixed counter has several names, and PREC_DIST is INST_RETIRED.ANY for sampling. */
	if (a->terms.fixed || text_is(member_of(a), ".PREC_DIST") ||
	    text_is(member_of(b), ".PREC_DIST"))
		return text_equal(family_of(a), family_of(b));
	if (is_recommended_name(findings->sources, a, b))
		return true;
	/* A family under two names, as IDQ_BUBBLES.CORE and IDQ_UOPS_NOT_DELIVERED.CORE are. */
	return member_of(a).length && text_equal(member_of(a), member_of(b)) &&
	       !strays_from_family(cpu, a) && !strays_from_family(cpu, b);
}

static bool is_intended_alias(struct findings *findings, const struct cpu *cpu,
			      const struct entry *a, const struct entry *b)
{
	if (is_named_for_use(a->name, b->name) || is_named_for_use(b->name, a->name))
		return true;
	if (cpu_is(cpu, EVCC_ARCH_PERFMON) && a->terms.code == CYCLE_ACTIVITY && a->terms.cmask &&
	    a->terms.cmask == a->terms.mask)
		return true;
	return cpu->format == FORMAT_OPROFILE ? is_oprofile_alias(findings, cpu, a, b)
					      : is_json_alias(findings, cpu, a, b);
}

static void judge(struct findings *findings, const struct cpu *cpu, struct holder *holder,
		  const struct entry *entry)
{
	const bool blames_earlier = earlier_looks_wrong(cpu, holder->entry, entry);
	const struct entry *blamed = blames_earlier ? holder->entry : entry;
	const struct entry *other = blames_earlier ? entry : holder->entry;
	struct finding *finding;

	if (is_intended_alias(findings, cpu, holder->entry, entry) ||
	    (cpu->format != FORMAT_OPROFILE && holder->first != holder->entry &&
	     is_intended_alias(findings, cpu, holder->first, entry))) {
		accept_idiom(findings, RULE_SAME_ENCODING, place_beside(blamed, other),
			     place_beside(blamed, other));
		holder->entry = entry;
		return;
	}
	finding = report_pair(findings, blamed, other);
	if (!holder->blamed)
		holder->blamed = entry;
	/* All that share the encoding are one mistake, and so are its copies in other models. */
	if (cpu->format != FORMAT_OPROFILE)
		finding_cause(findings, finding, "%.*s %.*s", TEXT_ARGS(holder->first->name),
			      TEXT_ARGS(holder->blamed->name));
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
		judge(findings, cpu, holder, entry);
		return;
	}
	holder = NEW(holders->arena, struct holder);
	*holder = (struct holder){.first = entry, .entry = entry, .next = slot->pointer};
	slot->pointer = holder;
}

void check_same_encodings(struct check *check)
{
	const struct cpu *cpu = check->cpu;
	struct map holders = {check->scratch, NULL};

	/* A grouped CPU's codes are only keys, and the kernel's own events have many aliases. */
	if (cpu->grouped || cpu_is(cpu, EVCC_COUNTERLESS))
		return;
	map_expect(&holders, cpu->entry_count);
	for (size_t event = 0, end; event < cpu->entry_count; event = end) {
		end = family_end(cpu, event);
		for (size_t i = event; i < end; i++) {
			const struct entry *entry = &cpu->entries[i];

			/* Entries that wait for a config1 will differ in that. */
			if (entry->defect || check->doubted[i] ||
			    entry->terms.marks & EVCC_NEEDS_CONFIG1 || is_deprecated(entry))
				continue;
			/* An event with masks encodes like its default, so only the masks count. */
			if (entry->kind == EVCC_MASK || cpu->entries[end - 1].kind != EVCC_MASK)
				add_holder(check->findings, cpu, &holders, entry);
		}
	}
}
