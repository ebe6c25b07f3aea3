/* What a name means when several lines define it. */
#include "base/limits.h"
#include "oprofile/resolve/resolver.h"

#include <inttypes.h>

/* The lines that define one name, in the order met. */
struct namesake {
	const struct definition *definition;
	const struct mask_list *masks;
	struct namesake *next;
	bool is_first;
	bool replaced;
};

static const struct event_record *record_of(const struct namesake *namesake)
{
	return namesake->definition->record;
}

static bool includes(const struct inclusion *outer, const struct inclusion *inner)
{
	while (inner && inner->parent != outer)
		inner = inner->parent;
	return inner != NULL;
}

/* A file's own lines replace the included ones, unless one of them has the same code. */
static bool is_replaced(const struct namesake *first, const struct namesake *namesake)
{
	bool overridden = false;

	for (const struct namesake *other = first; other; other = other->next) {
		if (!includes(other->definition->from, namesake->definition->from))
			continue;
		if (record_of(other)->code == record_of(namesake)->code && !other->replaced)
			return false;
		overridden = true;
	}
	return overridden;
}

/*
 * POWER's counters 5 and 6 each count one thing, which a programmable counter can count under the
 * same select (power9_event_alternatives in power9-pmu.c).
 */
static bool are_power_twins(const struct namesake *a, const struct namesake *b)
{
	const uint64_t codes[] = {record_of(a)->code, record_of(b)->code};

	return !((codes[0] ^ codes[1]) & ~POWER_COUNTER) &&
	       ((codes[0] & POWER_COUNTER) >= 0x50000 || (codes[1] & POWER_COUNTER) >= 0x50000);
}

/*
 * Returns the lines that no other replaces. With `has_twins`, a replaced line for which
 * are_power_twins holds is kept behind them, to become an alternative.
 */
static struct namesake *drop_replaced(struct namesake *first, bool has_twins)
{
	struct namesake *lists[2] = {NULL, NULL}; /* those that stay, and those replaced */
	struct namesake **ends[2] = {&lists[0], &lists[1]};

	/* Whether a line is replaced depends on the lines above it, so go on until it settles. */
	for (bool changed = true; changed;) {
		changed = false;
		for (struct namesake *namesake = first; namesake; namesake = namesake->next) {
			if (!namesake->replaced && is_replaced(first, namesake))
				changed = namesake->replaced = true;
		}
	}
	for (struct namesake *namesake = first; namesake; namesake = namesake->next) {
		*ends[namesake->replaced] = namesake;
		ends[namesake->replaced] = &namesake->next;
	}
	*ends[1] = NULL;
	for (struct namesake *namesake = lists[1]; has_twins && lists[0] && namesake;
	     namesake = namesake->next) {
		if (are_power_twins(namesake, lists[0])) {
			*ends[0] = namesake;
			ends[0] = &namesake->next;
		}
	}
	*ends[0] = NULL;
	return lists[0] ? lists[0] : first;
}

static const struct finding *find_conflict(struct resolver *resolver, const struct namesake *first)
{
	struct finding *finding = NULL;

	for (const struct namesake *later = first->next; later; later = later->next) {
		const struct event_record *b = record_of(later);

		for (const struct namesake *earlier = first; earlier != later;
		     earlier = earlier->next) {
			const struct event_record *a = record_of(earlier);

			if (a->code == b->code ||
			    (a->counters && b->counters && !(a->counters & b->counters)))
				continue;
			finding = advise(resolver->findings, RULE_CONFLICTING_NAME, b->at.name,
					 b->at.name, "rename or remove one",
					 "%.*s has the codes 0x%" PRIx64 " and 0x%" PRIx64
					 " on the same counters",
					 TEXT_ARGS(b->at.name), a->code, b->code);
			finding_note(resolver->findings, finding, a->at.name,
				     "the other definition");
			break;
		}
	}
	return finding;
}

/* A later line is another way to count the event if it opens up a counter or has another code. */
static void add_alternative(struct resolver *resolver, size_t event, const struct namesake *later)
{
	const struct event_record *record = record_of(later);
	struct entry entry = entry_with_default(resolver, record, later->masks);

	for (size_t i = event; i < resolver->entries.count; i++) {
		const struct entry *other = &resolver->entries.items[i];

		if (other->terms.code == record->code &&
		    (!(record->counters & ~other->counters) ||
		     evcc_fields_differing(&other->terms, &entry.terms)))
			return;
	}
	entry.kind = EVCC_ALTERNATIVE;
	add_entry(resolver, &entry);
}

static void add_event(struct resolver *resolver, struct namesake *first)
{
	const size_t event = resolver->entries.count;
	const struct finding *conflict = NULL;
	struct entry entry;

	if (first->next) {
		first = drop_replaced(first,
				      cpu_is_power(resolver->cpu) && !resolver->cpu->grouped);
		conflict = cpu_is_power(resolver->cpu) ? NULL : find_conflict(resolver, first);
	}
	entry = entry_with_default(resolver, record_of(first), first->masks);
	add_entry(resolver, &entry);
	if (!first->next && !first->masks->entry_count && !entry.defect)
		return;
	for (const struct namesake *later = first->next; later && !resolver->full;
	     later = later->next)
		add_alternative(resolver, event, later);
	for (const struct namesake *each = first; each && !resolver->full; each = each->next) {
		const struct namesake *earlier = first;

		while (earlier != each &&
		       !text_equal(record_of(earlier)->masks, record_of(each)->masks))
			earlier = earlier->next;
		if (earlier == each)
			add_masks(resolver, event, record_of(each), each->masks);
	}
	for (size_t i = event; conflict && i < resolver->entries.count; i++)
		entry_withhold(&resolver->entries.items[i], conflict);
}

static void join_namesakes(struct resolver *resolver, struct namesake *first,
			   struct namesake *added)
{
	const struct text name = record_of(added)->at.name;
	size_t count = 1;

	for (; first->next; first = first->next)
		count++;
	if (count < LIMIT_DEFINITIONS) {
		first->next = added;
		return;
	}
	advise(resolver->findings, RULE_OVER_LIMIT, record_of(first)->at.name, name,
	       "remove the repeats", "%.*s is defined more than the limit of 64 times",
	       TEXT_ARGS(name));
}

static void add_events(struct resolver *resolver)
{
	const struct gathered *gathered = resolver->gathered;
	const size_t count = gathered->definitions.count;
	struct namesake *namesakes = arena_take_raw(resolver->scratch, count * sizeof(*namesakes));
	struct map by_name = {resolver->scratch, NULL};
	size_t expected = count;

	map_expect(&by_name, count);

	for (size_t i = 0; i < count; i++) {
		const struct event_record *record = gathered->definitions.items[i].record;
		union map_value *slot;

		namesakes[i] = (struct namesake){.definition = &gathered->definitions.items[i],
						 .masks = find_masks(resolver, record)};
		if (!namesakes[i].masks || record->broken)
			continue;
		expected += namesakes[i].masks->entry_count;
		slot = map_slot(&by_name, record->at.name);
		namesakes[i].is_first = !slot->pointer;
		if (slot->pointer)
			join_namesakes(resolver, slot->pointer, &namesakes[i]);
		else
			slot->pointer = &namesakes[i];
	}
	map_expect(&resolver->mask_names, expected < LIMIT_NAMES ? expected - count : LIMIT_NAMES);
	resolver->entries.capacity = expected < LIMIT_NAMES ? expected : LIMIT_NAMES;
	resolver->entries.items =
		arena_take_raw(resolver->arena, resolver->entries.capacity * sizeof(struct entry));
	for (size_t i = 0; i < count && !resolver->full; i++) {
		if (namesakes[i].is_first)
			add_event(resolver, &namesakes[i]);
	}
}

struct cpu *resolve_cpu(struct job *job, const struct gathered *gathered, struct arena *scratch)
{
	const struct setting *scheme = gathered->descriptor.settings[KEY_SCHEME];
	struct resolver resolver = {
		.findings = &job->findings,
		.arena = &job->arena,
		.scratch = scratch,
		.gathered = gathered,
		.corrections = {scratch, NULL},
		.mask_names = {scratch, NULL},
		.mask_uses = {scratch, NULL},
	};
	struct cpu *cpu = resolver.cpu =
		job_add_cpu(job, NULL, gathered->name, gathered->where, FORMAT_OPROFILE,
			    scheme ? (enum evcc_scheme)scheme->number : EVCC_SCHEME_NONE);

	describe_cpu(&resolver, &job->database);
	if (job->census)
		return cpu;
	add_events(&resolver);
	if (cpu->grouped)
		attach_mappings(&resolver);
	cpu->entry_count = resolver.entries.count;
	cpu->entries = resolver.entries.items;
	check_corrections(&resolver);
	job->name_count +=
		gathered->masks.count + resolver.dropped +
		(cpu->entry_count > gathered->definitions.count ? cpu->entry_count
								: gathered->definitions.count);
	if (job->name_count > LIMIT_ALL_NAMES && !resolver.full)
		advise(&job->findings, RULE_OVER_LIMIT, cpu->where, NO_SUBJECT,
		       "choose fewer CPUs with --cpu",
		       "with %s, the input goes past the limit of 4,000,000 names in all",
		       cpu->name);
	return cpu;
}
