/* Different uncore events with one encoding. Intel's lists hold many aliases that are not declared.
 */
#include "ir/uncore.h"
#include "rules/aliases.h"
#include "rules/names.h"
#include "rules/uncore_warnings.h"

#include <ctype.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Shorter words, such as RD or HIT, turn up in the description of any neighbour. */
#define TELLING_WORD 4

/* Take the next run of letters and digits off *rest. Returns false if there is none. */
static bool take_name_word(struct text *rest, struct text *word)
{
	while (rest->length && !isalnum((unsigned char)rest->at[0]))
		*rest = text_after(*rest, 1);
	*word = (struct text){rest->at, 0};
	while (word->length < rest->length && isalnum((unsigned char)rest->at[word->length]))
		word->length++;
	*rest = text_after(*rest, word->length);
	return word->length;
}

static bool same_word(struct text a, struct text b)
{
	return a.length == b.length && !strncasecmp(a.at, b.at, a.length);
}

static bool mentions(struct text text, struct text wanted)
{
	for (struct text word; text.length && take_name_word(&text, &word);) {
		if (same_word(word, wanted))
			return true;
	}
	return false;
}

/* CH0.ALL and CH0_ALL. */
static bool differ_only_in_separators(struct text a, struct text b)
{
	struct text x, y;
	bool has_more;

	do {
		has_more = take_name_word(&a, &x);
		take_name_word(&b, &y);
	} while (has_more && same_word(x, y));
	return same_word(x, y);
}

/* IA_MISS_FULL_STREAMING_WR is "WCiLF misses", and so is another name for IA_MISS_WCILF. */
static bool describes_name(const struct entry *entry, struct text name)
{
	bool is_telling = false;

	for (struct text word; take_name_word(&name, &word);) {
		if (mentions(entry->name, word))
			continue;
		if (!mentions(entry->description, word))
			return false;
		is_telling |= word.length >= TELLING_WORD;
	}
	return is_telling;
}

/* Some events have only their name for a brief description. */
static struct text own_description(const struct entry *entry)
{
	return text_equal(entry->description, entry->name) ? entry->long_description
							   : entry->description;
}

static bool are_described_in_same_words(const struct entry *a, const struct entry *b)
{
	const struct text x = own_description(a);
	const struct text y = own_description(b);

	/* are_aliases has judged an equal brief description, with the long ones. */
	return x.length && y.length && !text_equal(a->description, b->description) &&
	       differ_only_in_separators(x, y);
}

static bool names_a_sum(struct text name)
{
	for (struct text word; take_name_word(&name, &word);) {
		if (text_starts_with(word, "ALL") || text_is(word, "ANY") || text_is(word, "TOTAL"))
			return true;
	}
	return false;
}

/* The name of a whole family or of a sum, beside the only part that the hardware has. */
static bool is_sum_of(const struct entry *sum, const struct entry *part, uint64_t mask)
{
	const struct text rest = member_of(sum);

	if (!text_equal(family_of(sum), family_of(part)))
		return false;
	return !rest.length ||
	       (names_a_sum(rest) &&
		(!(mask & (mask - 1)) || (part->name.length > sum->name.length &&
					  !memcmp(part->name.at, sum->name.at, sum->name.length))));
}

static bool are_one_event(struct job *job, const struct entry *a, const struct entry *b)
{
	const struct uncore_term *mask = uncore_term_named(a->uncore, "umask");

	if (differ_only_in_separators(a->name, b->name))
		return true;
	/* Where a family's masks are lost, its members often have one description as well. */
	if (!mask && member_of(a).length && member_of(b).length && !declared_alias(a).at &&
	    !declared_alias(b).at)
		return false;
	return are_aliases(a, b) || are_described_in_same_words(a, b) ||
	       describes_name(a, b->name) || describes_name(b, a->name) ||
	       (mask && (is_sum_of(a, b, mask->value) || is_sum_of(b, a, mask->value))) ||
	       is_recommended_name(&job->sources, a, b);
}

static void report_twin(struct job *job, const struct model *model, const struct entry *entry,
			const struct entry *other)
{
	struct findings *findings = &job->findings;
	const struct text place = entry->event_at->name;
	struct finding *finding =
		advise(findings, RULE_SAME_ENCODING, place, place,
		       "check both against the manual; waive this if they are aliases",
		       "%.*s encodes like %.*s (%s)", TEXT_ARGS(entry->name),
		       TEXT_ARGS(other->name), uncore_event_text(&job->arena, entry->uncore));

	finding_note(findings, finding, other->event_at->name, "%.*s is here",
		     TEXT_ARGS(other->name));
	/* Most are bits that a converter lost throughout a unit. */
	finding_cause(findings, finding, "%s %s", model->name, entry->uncore->pmu->name);
}

static uint64_t hash_of(struct text text, uint64_t seed)
{
	return XXH3_64bits_withSeed(text.at, text.length, seed);
}

/* The terms may be in any order. An event with a scale of its own is derived from its twin. */
static uint64_t hash_encoding(const struct uncore_event *event)
{
	uint64_t hash = hash_of(event->compat, (uintptr_t)event->pmu);

	for (size_t i = 0; i < event->terms.count; i++)
		hash += hash_of(text_of(event->terms.items[i].name), event->terms.items[i].value);
	return hash_of(event->unit, hash_of(event->scale, hash));
}

void check_uncore_twins(struct job *job, const struct model *model)
{
	struct arena scratch = {0};
	struct map firsts = {&scratch, NULL};

	map_expect(&firsts, model->uncore_events.count);
	for (size_t i = 0; i < model->uncore_events.count; i++) {
		const struct entry *entry = &model->uncore_events.items[i];
		const uint64_t hash = hash_encoding(entry->uncore);
		const struct entry *first;
		union map_value *slot;

		if (entry->defect)
			continue;
		slot = map_slot_copy(&firsts, &hash, sizeof(hash));
		first = slot->constant;
		if (!first || is_deprecated(first))
			slot->constant = entry;
		else if (!is_deprecated(entry) &&
			 uncore_count_alike(first->uncore, entry->uncore) &&
			 !are_one_event(job, first, entry))
			report_twin(job, model, entry, first);
	}
	arena_release(&scratch);
}
