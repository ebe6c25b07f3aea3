#include "review/diff.h"

#include <inttypes.h>

struct differ {
	struct changes *changes;
	const struct compared_cpu *old, *new;
	bool across_formats;
	bool same_hardware;  /* so that equal fields mean an equal encoding */
	struct change event; /* in the constraints of the event whose masks are being compared */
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

static void diff_programming(struct differ *differ, const struct entry *a, const struct entry *b)
{
	struct arena *arena = differ->changes->arena;
	const struct text name = entry_label(arena, b);
	const char *old = entry_encoding(differ->old, a);
	const char *new = entry_encoding(differ->new, b);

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
	add_change(differ->changes,
		   default_has_moved(differ, a, b) ? CHANGE_DEFAULT : CHANGE_ENCODING, name, old,
		   new);

	old = entry_constraints(differ->old, a, differ->across_formats);
	new = entry_constraints(differ->new, b, differ->across_formats);
	if (b->kind == EVCC_EVENT)
		differ->event = (struct change){.old = old, .new = new};
	else if (differ->event.old && !strcmp(differ->event.old, old) &&
		 !strcmp(differ->event.new, new))
		return;
	add_change(differ->changes, CHANGE_CONSTRAINTS, name, old, new);
}

static const char *description_of(const struct compared_cpu *owner, const struct entry *entry,
				  const char *side, struct text name)
{
	const uint32_t marks = entry->terms.marks;
	const struct text brief = text_to_show(owner, entry->description, side, name);
	const struct text more = text_to_show(owner, entry->long_description, side, name);

	return format_string(&owner->version->job->arena, "%s%s%.*s%s%.*s",
			     marks & EVCC_DEPRECATED ? "(deprecated) " : "",
			     marks & EVCC_ERRATA ? "(errata) " : "", TEXT_ARGS(brief),
			     more.length ? " " : "", TEXT_ARGS(more));
}

static void diff_description(const struct differ *differ, const struct entry *a,
			     const struct entry *b)
{
	struct text name;
	const char *old;

	if (same_text(differ->new, a->description, b->description) &&
	    same_text(differ->new, a->long_description, b->long_description) &&
	    !((a->terms.marks ^ b->terms.marks) & DESCRIPTION_MARKS))
		return;
	name = entry_label(differ->changes->arena, b);
	old = description_of(differ->old, a, "old", name); /* first, as the new may refer to it */
	add_change(differ->changes, CHANGE_DESCRIPTION, name, old,
		   description_of(differ->new, b, "new", name));
}

static bool is_renamed(const struct differ *differ, const struct entry *a, const struct entry *b)
{
	struct arena *arena = differ->changes->arena;

	/* A mask that has only a number is never renamed: the change is shown for its event. */
	if (text_equal(a->name, b->name))
		return false;
	return !differ->across_formats ||
	       !text_equal(plain_name(arena, a->name, '_'), plain_name(arena, b->name, '_'));
}

static void diff_pair(struct differ *differ, const struct entry *a, const struct entry *b)
{
	struct arena *arena = differ->changes->arena;

	if (is_renamed(differ, a, b))
		add_change(differ->changes, CHANGE_RENAMED, entry_label(arena, b),
			   text_string(arena, a->name), text_string(arena, b->name));
	if (!is_untouched(differ, a, b))
		diff_programming(differ, a, b);
	if (a->period != b->period && (!differ->across_formats || (a->period && b->period)))
		add_change(differ->changes, CHANGE_DEFAULT, entry_label(arena, b),
			   format_string(arena, "period=%" PRIu32, a->period),
			   format_string(arena, "period=%" PRIu32, b->period));
	diff_description(differ, a, b);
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

void diff_entries(struct changes *changes, const struct compared_cpu *old,
		  const struct compared_cpu *new)
{
	const struct cpu *before = old->cpu;
	const struct cpu *after = new->cpu;
	struct differ differ = {changes, old, new, before->format != after->format, false, {0}};
	struct arena scratch = {0};
	struct pairing pairing;

	differ.same_hardware = before->scheme == after->scheme &&
			       before->counters == after->counters &&
			       !((before->flags ^ after->flags) & EVCC_NO_DRIVER);
	pairing = pair_entries(&scratch, old, new);
	for (size_t i = 0; i < before->entry_count; i++) {
		const struct entry *entry = &before->entries[i];

		if (!pairing.partners[0][i] && !is_implied(before, i))
			add_change(changes, CHANGE_REMOVED, entry_label(changes->arena, entry),
				   entry_encoding(old, entry), NULL);
	}
	for (size_t i = 0; i < after->entry_count; i++) {
		const struct entry *entry = &after->entries[i];
		const struct entry *partner = pairing.partners[1][i];

		if (entry->kind == EVCC_EVENT)
			differ.event.old = NULL;
		if (partner && is_implied(after, i) &&
		    is_implied(before, (size_t)(partner - before->entries)))
			diff_description(&differ, partner, entry);
		else if (partner)
			diff_pair(&differ, partner, entry);
		else if (!is_implied(after, i))
			add_change(changes, CHANGE_ADDED, entry_label(changes->arena, entry), NULL,
				   entry_encoding(new, entry));
	}
	arena_release(&scratch);
}
