#include "core/choice.h"

static void cover_add(struct evcc_cover *cover, uint32_t entry, const struct evcc_terms *terms)
{
	if (!cover->found) {
		cover->found = true;
		cover->entry = entry;
		cover->first = *terms;
	} else if (!evcc_same_but_mask(&cover->first, terms)) {
		cover->mixed = true;
	}
	cover->bits |= terms->mask;
}

void evcc_choice_offer(struct evcc_choice *choice, uint32_t entry, const struct evcc_terms *terms)
{
	/* Whether it has a cmask or a flag such as edge, which a number alone does not show. */
#define X(constant, name, member, bit) | (EVCC_QUALIFIERS & EVCC_FIELD_BIT(constant) ? (bit) : 0)
	const bool flagged = terms->cmask || terms->marks & (0 EVCC_FIELDS(X));
#undef X

	if (terms->mask == choice->wanted)
		cover_add(&choice->exact, entry, terms);
	else if (terms->marks & EVCC_BITMASK && terms->mask && !(terms->mask & ~choice->wanted))
		cover_add(flagged ? &choice->flagged : &choice->plain, entry, terms);
}

int evcc_choice_result(const struct evcc_choice *choice, uint32_t *entry)
{
	const struct evcc_cover *cover = &choice->exact;

	if (!cover->found)
		cover = choice->plain.bits == choice->wanted ? &choice->plain : &choice->flagged;
	if (!cover->found || cover->bits != choice->wanted)
		return EVCC_UNKNOWN_MASK;
	*entry = cover->entry;
	return cover->mixed ? EVCC_AMBIGUOUS : 0;
}
