/* Changes in the entries of one CPU. */
#include "review/diff/entry_pairs.h"
#include "review/diff/field_changes.h"
#include "review/diff/formulas/users.h"

#include <inttypes.h>

struct differ {
	struct comparison *comparison;
	const struct compared_cpu *old, *new;
	bool across_formats;
	bool same_hardware; /* so that equal fields mean an equal encoding */

	/* The constraints of the event whose masks are being compared, or null. */
	const char *event_was, *event_is;
};

static bool same_programming(const struct entry *a, const struct entry *b)
{
	return same_terms(&a->terms, &b->terms) && a->counters == b->counters &&
	       a->minimum == b->minimum && a->filter == b->filter &&
	       a->config1_kind == b->config1_kind &&
	       (a->defect ? b->defect && a->defect->rule == b->defect->rule : !b->defect) &&
	       (a->mapping ? b->mapping && same_registers(a->mapping, b->mapping) : !b->mapping);
}

/* Most entries have not changed at all, and need not be encoded. */
static bool is_untouched(const struct differ *differ, const struct entry *a, const struct entry *b)
{
	const size_t ways = count_ways(differ->old->cpu, a);
	bool same = differ->same_hardware && ways == count_ways(differ->new->cpu, b);

	for (size_t i = 0; same && i < ways; i++)
		same = same_programming(a + i, b + i);
	return same;
}

/* The name of the mask that an event takes by default; empty if that is a number or several. */
static struct text default_name(const struct cpu *cpu, const struct entry *event)
{
	const size_t end = family_end(cpu, (size_t)(event - cpu->entries));

	for (const struct entry *mask = event + 1; mask < cpu->entries + end; mask++) {
		if (mask->kind == EVCC_MASK && mask->mask_at == event->mask_at &&
		    mask->terms.mask == event->terms.mask && mask->name.length)
			return mask->mask_at->name;
	}
	return (struct text){0};
}

/* Whether the bare name now stands for another of its masks, as opposed to the same one changed. */
static bool default_has_moved(const struct differ *differ, const struct entry *a,
			      const struct entry *b)
{
	struct text name;

	if (!has_masks(differ->old->cpu, a) || !has_masks(differ->new->cpu, b) ||
	    a->terms.code != b->terms.code || !differ->same_hardware ||
	    (same_terms(&a->terms, &b->terms) && !a->defect == !b->defect))
		return false;
	name = default_name(differ->old->cpu, a);
	return !name.length || !text_equal(name, default_name(differ->new->cpu, b));
}

static const char *with_fields(struct arena *arena, const char *encoding, const struct entry *entry)
{
	return format_string(arena, "%s code=0x%" PRIx64 " mask=0x%" PRIx64, encoding,
			     entry->terms.code, entry->terms.mask);
}

static const char *with_register(struct arena *arena, const char *encoding,
				 const struct entry *entry)
{
	static const char *const names[] = {
		[EVCC_CONFIG1_NONE] = "none",     [EVCC_CONFIG1_OFFCORE] = "offcore_rsp",
		[EVCC_CONFIG1_LATENCY] = "ldlat", [EVCC_CONFIG1_FRONTEND] = "frontend",
		[EVCC_CONFIG1_OTHER] = "other",
	};

	return format_string(arena, "%s register=%s", encoding, names[entry->config1_kind]);
}

/* For entries that have no records to show their keys. */
static void list_terms(const struct differ *differ, const struct entry *a, const struct entry *b,
		       struct change *change)
{
	struct arena *arena = &differ->comparison->scratch;
	const uint32_t unshown = EVCC_FIELD_BIT(PRECISE) | EVCC_FIELD_BIT(OWN_CODE) |
				 EVCC_FIELD_BIT(NEEDS_CONFIG1) |
				 (differ->new->cpu->grouped ? EVCC_FIELD_BIT(CODE) : 0);

	for (enum evcc_field field = 0; field < EVCC_FIELD_COUNT; field++) {
		const char *prefix = evcc_field_is_flag(field) ? "" : "0x";
		const uint64_t old = evcc_term(&a->terms, field);
		const uint64_t new = evcc_term(&b->terms, field);

		if (old != new && !(unshown >> field & 1))
			add_field_change(differ->comparison, change, evcc_field_name(field),
					 format_string(arena, "%s%" PRIx64, prefix, old),
					 format_string(arena, "%s%" PRIx64, prefix, new));
	}
}

static void spell_encodings(const struct differ *differ, const struct entry *a,
			    const struct entry *b, bool with_precision, struct change *change)
{
	struct arena *arena = &differ->comparison->scratch;
	const char *old = entry_encoding(differ->old, a, with_precision);
	const char *new = entry_encoding(differ->new, b, with_precision);

	/* A scheme may drop a field that OProfile's tools would program. */
	if (!strcmp(old, new) && a->mask_at && b->mask_at && !differ->new->cpu->grouped &&
	    (a->terms.code != b->terms.code || a->terms.mask != b->terms.mask)) {
		old = with_fields(arena, old, a);
		new = with_fields(arena, new, b);
	}
	if (!strcmp(old, new) && !a->mask_at && !b->mask_at && a->config1_kind != b->config1_kind &&
	    a->terms.config1) {
		old = with_register(arena, old, a);
		new = with_register(arena, new, b);
	}
	change->old = old;
	change->new = new;
	change->shows_both = true;
}

static void diff_programming(struct differ *differ, const struct entry *a, const struct entry *b,
			     struct entry_changes *changes)
{
	struct change *encoding =
		&changes->of[default_has_moved(differ, a, b) ? CHANGE_DEFAULT : CHANGE_ENCODING];
	const char *old = entry_constraints(differ->old, a, differ->across_formats);
	const char *new = entry_constraints(differ->new, b, differ->across_formats);

	spell_encodings(differ, a, b, false, encoding);
	if (says_something(encoding))
		spell_encodings(differ, a, b, true, encoding);
	changes->of[CHANGE_PRECISION].old = entry_precision(differ->old, a, differ->across_formats);
	changes->of[CHANGE_PRECISION].new = entry_precision(differ->new, b, differ->across_formats);

	if (b->kind == EVCC_EVENT) {
		differ->event_was = old;
		differ->event_is = new;
	} else if (differ->event_was && !strcmp(differ->event_was, old) &&
		   !strcmp(differ->event_is, new)) {
		return;
	}
	changes->of[CHANGE_CONSTRAINTS].old = old;
	changes->of[CHANGE_CONSTRAINTS].new = new;
}

/* A change of precision is a kind of its own only where the encoding stays. */
static void take_precision(const struct differ *differ, struct change *encoding,
			   struct change *precision)
{
	if (precision->old && !precision->fields.count)
		add_field_change(differ->comparison, encoding, "precision", precision->old,
				 precision->new);
	for (size_t i = 0; i < precision->fields.count; i++)
		*LIST_ADD(&differ->comparison->scratch, &encoding->fields) =
			precision->fields.items[i];
	*precision = (struct change){0};
}

static bool is_renamed(const struct differ *differ, const struct entry *a, const struct entry *b)
{
	struct arena *arena = &differ->comparison->scratch;

	/* A mask that has only a number is never renamed: the change is shown for its event. */
	if (text_equal(a->name, b->name))
		return false;
	return !differ->across_formats ||
	       !text_equal(plain_name(arena, a->name, '_'), plain_name(arena, b->name, '_'));
}

static struct subject subject_of(const struct differ *differ, const struct entry *entry)
{
	return (struct subject){.kind = SUBJECT_EVENT,
				.cpu = differ->new->cpu->name,
				.name = entry_label(&differ->comparison->scratch, entry)};
}

static void list_reach(const struct differ *differ, const struct entry *entry,
		       struct change *change)
{
	list_users(differ->comparison,
		   (struct operand){.name = entry->name, .core = differ->new->cpu->pmu}, change);
}

static void diff_period(const struct differ *differ, const struct subject *subject,
			const struct entry *a, const struct entry *b, struct change *change)
{
	struct arena *arena = &differ->comparison->scratch;
	const char *old;
	const char *new;

	if (a->period == b->period || (differ->across_formats && !(a->period && b->period)))
		return;
	old = format_string(arena, "period=%" PRIu32, a->period);
	new = format_string(arena, "period=%" PRIu32, b->period);
	/* The default mask may have moved as well. */
	if (change->old) {
		add_plain_change(differ->comparison->changes, CHANGE_DEFAULT, *subject, old, new);
	} else {
		change->old = old;
		change->new = new;
	}
}

/* With `is_shown_by_event`, only the description is compared: see is_implied. */
static void diff_pair(struct differ *differ, const struct entry *a, const struct entry *b,
		      bool is_shown_by_event)
{
	struct comparison *comparison = differ->comparison;
	const struct entry *const entries[2] = {a, b};
	const struct subject subject = subject_of(differ, b);
	struct entry_changes changes = {0};
	struct change *encoding = &changes.of[CHANGE_ENCODING];
	struct change *renamed = &changes.of[CHANGE_RENAMED];

	if (!is_shown_by_event && is_renamed(differ, a, b)) {
		renamed->old = text_string(&comparison->scratch, a->name);
		renamed->new = text_string(&comparison->scratch, b->name);
		if (compare_folded(a->name, b->name))
			list_reach(differ, a, renamed);
	}
	if (!is_shown_by_event && !is_untouched(differ, a, b))
		diff_programming(differ, a, b, &changes);
	if (!is_shown_by_event)
		diff_period(differ, &subject, a, b, &changes.of[CHANGE_DEFAULT]);
	/* A fixed counter's terms do not come from its keys alone. */
	diff_entry_fields(comparison, &subject, entries,
			  !says_something(encoding) && !b->terms.fixed, &changes);
	if (says_something(encoding)) {
		if (!encoding->fields.count)
			list_terms(differ, a, b, encoding);
		take_precision(differ, encoding, &changes.of[CHANGE_PRECISION]);
		list_reach(differ, b, encoding);
	}
	add_entry_changes(comparison, &subject, &changes);
}

/* The quick way past the many that have not changed in anything. */
static bool is_identical(const struct differ *differ, const struct entry *a, const struct entry *b)
{
	struct comparison *comparison = differ->comparison;

	return text_equal(a->name, b->name) && a->period == b->period &&
	       a->terms.marks == b->terms.marks && is_untouched(differ, a, b) &&
	       same_text(comparison->long_texts, a->description, b->description) &&
	       same_text(comparison->long_texts, a->long_description, b->long_description) &&
	       records_are_alike(comparison, (const struct entry *const[]){a, b});
}

/* Whether its event already says all: an alternative, or an only mask that has no name. */
static bool is_implied(const struct cpu *cpu, size_t index)
{
	const struct entry *entry = &cpu->entries[index];

	return entry->kind == EVCC_ALTERNATIVE ||
	       (!entry->name.length && entry[-1].kind != EVCC_MASK &&
		(index + 1 == cpu->entry_count || entry[1].kind != EVCC_MASK) &&
		entry[-1].terms.mask == entry->terms.mask);
}

static void add_lone(const struct differ *differ, enum side side, const struct entry *entry)
{
	struct change change = {.subject = subject_of(differ, entry)};

	if (side == OLD) {
		change.old = entry_encoding(differ->old, entry, true);
		list_reach(differ, entry, &change);
	} else {
		change.new = entry_encoding(differ->new, entry, true);
	}
	add_change(differ->comparison->changes, side == OLD ? CHANGE_REMOVED : CHANGE_ADDED,
		   &change);
}

void diff_core_entries(struct comparison *comparison, const struct compared_cpu sides[2])
{
	const struct cpu *before = sides[OLD].cpu;
	const struct cpu *after = sides[NEW].cpu;
	const struct matching matching = pair_entries(&comparison->scratch, sides);
	struct differ differ = {comparison, &sides[OLD], &sides[NEW],
				.across_formats = before->format != after->format};

	differ.same_hardware = before->scheme == after->scheme &&
			       before->counters == after->counters &&
			       !((before->flags ^ after->flags) & EVCC_NO_DRIVER);
	for (size_t i = 0; i < before->entry_count; i++) {
		if (matching.partners[OLD][i] == UNMATCHED && !is_implied(before, i))
			add_lone(&differ, OLD, &before->entries[i]);
	}
	for (size_t i = 0; i < after->entry_count; i++) {
		const struct entry *entry = &after->entries[i];
		const size_t partner = matching.partners[NEW][i];

		if (entry->kind == EVCC_EVENT)
			differ.event_was = NULL;
		if (partner == UNMATCHED && !is_implied(after, i))
			add_lone(&differ, NEW, entry);
		else if (partner != UNMATCHED &&
			 !is_identical(&differ, &before->entries[partner], entry))
			diff_pair(&differ, &before->entries[partner], entry,
				  is_implied(after, i) && is_implied(before, partner));
	}
	if (before->grouped && after->grouped)
		diff_group_order(comparison, sides, &matching);
}
