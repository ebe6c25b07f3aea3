/*
 * Which masks are bits that may be ORed. JSON does not say, so the masks that share a code are the
 * evidence. docs/libpfm4.md gives the rule in words.
 */
#include "json/core/draft.h"

/* A four-bit field with more values than this beside its single bits holds a number. */
#define MOST_SUMS_IN_A_FIELD 3

/* What the masks of one code show. */
struct evidence {
	uint16_t bits;       /* those that are a mask by themselves */
	uint16_t summed;     /* those that the file itself ORs with another */
	uint16_t all;        /* those in a mask that is called "all" */
	uint16_t sums_in[2]; /* for each half of the low byte, the set of its other values */
	bool is_enumeration;
	const struct entry *first; /* of the entries that pass */
};

/* The starts of names of single bits that look like any others, and are not known to add up. */
static const char *const exceptions[] = {
	/* On Nehalem and Westmere, it may narrow the other masks. */
	"BR_INST_EXEC.TAKEN",
	"BR_MISP_EXEC.TAKEN",
	/* Values of one field, which libpfm4 does not combine either. */
	"de_dis_cops_from_decoder.",
	"de_dis_ops_from_decoder.",
};

static bool is_one_bit(uint64_t mask)
{
	return mask && !(mask & (mask - 1));
}

/* A threshold, an edge or an inversion applies to the sum, which is then no union of the parts. */
static bool is_plain(const struct entry *entry, size_t code_count)
{
	const struct evcc_terms *terms = &entry->terms;

	return !entry->defect && terms->code < code_count && !terms->fixed && !terms->cmask &&
	       !entry->config1_kind &&
	       !(terms->marks &
		 (EVCC_EDGE | EVCC_INVERT | EVCC_EQUAL | EVCC_ANY_THREAD | EVCC_NEEDS_CONFIG1));
}

static void note_value(struct evidence *evidence, const struct entry *entry)
{
	const uint16_t mask = (uint16_t)entry->terms.mask;

	if (!mask)
		evidence->is_enumeration = true;
	else if (is_one_bit(mask))
		evidence->bits |= mask;
	else if (!(mask & ~0x0f))
		evidence->sums_in[0] |= 1 << mask;
	else if (!(mask & ~0xf0))
		evidence->sums_in[1] |= 1 << (mask >> 4);
	if (text_ends_with(entry->name, ".all"))
		evidence->all |= mask;
}

static void note_sum(struct evidence *evidence, const struct entry *entry)
{
	const uint16_t known = entry->terms.mask & evidence->bits;

	if (!is_one_bit(known))
		evidence->summed |= known;
	else if (known != entry->terms.mask)
		evidence->is_enumeration = true; /* the other bits qualify this one */
}

static bool is_exception(const struct entry *entry)
{
	for (size_t i = 0; i < COUNT_OF(exceptions); i++) {
		if (text_starts_with(entry->name, exceptions[i]))
			return true;
	}
	return false;
}

/* AMD's masks are bits unless its manual says otherwise. Intel's often choose among signals. */
static bool is_made_of_bits(const struct cpu *cpu, const struct evidence *evidence,
			    const struct entry *entry)
{
	const uint16_t usable = cpu_is(cpu, EVCC_ARCH_PERFMON) ? evidence->summed : evidence->bits;

	return !evidence->is_enumeration && !(entry->terms.mask & ~(uint64_t)usable) &&
	       !(evidence->all && entry->terms.mask & ~(uint64_t)evidence->all) &&
	       !is_one_bit(evidence->bits) &&
	       __builtin_popcount(evidence->sums_in[0]) <= MOST_SUMS_IN_A_FIELD &&
	       __builtin_popcount(evidence->sums_in[1]) <= MOST_SUMS_IN_A_FIELD &&
	       !is_exception(entry);
}

/* Masks together are scheduled as the first of them is. */
static bool is_scheduled_alike(struct evidence *evidence, const struct entry *entry)
{
	if (!evidence->first)
		evidence->first = entry;
	return entry->counters == evidence->first->counters &&
	       !((entry->terms.marks ^ evidence->first->terms.marks) & EVCC_TAKEN_ALONE);
}

void find_bit_masks(struct cpu *cpu)
{
	const size_t code_count = (size_t)1 << schemes[cpu->scheme].code_bits;
	struct entry *const end = cpu->entries + cpu->entry_count;
	struct arena scratch = {0};
	struct evidence *by_code = NEW_ARRAY(&scratch, struct evidence, code_count);

	for (const struct entry *entry = cpu->entries; entry < end; entry++) {
		if (is_plain(entry, code_count))
			note_value(&by_code[entry->terms.code], entry);
	}
	for (const struct entry *entry = cpu->entries; entry < end; entry++) {
		if (is_plain(entry, code_count))
			note_sum(&by_code[entry->terms.code], entry);
	}
	for (struct entry *entry = cpu->entries; entry < end; entry++) {
		if (is_plain(entry, code_count) &&
		    is_made_of_bits(cpu, &by_code[entry->terms.code], entry) &&
		    is_scheduled_alike(&by_code[entry->terms.code], entry))
			entry->terms.marks |= EVCC_BITMASK;
	}
	arena_release(&scratch);
}
