#include "core/choice.h"

bool evcc_same_but_mask(const struct evcc_selection *a, const struct evcc_selection *b)
{
	return a->code == b->code && a->config1 == b->config1 && a->cmask == b->cmask &&
	       a->fixed == b->fixed && !((a->marks ^ b->marks) & EVCC_ENCODED_MARKS);
}

static void cover_add(struct evcc_cover *cover, uint32_t entry,
		      const struct evcc_selection *selection)
{
	if (!cover->found) {
		cover->found = true;
		cover->entry = entry;
		cover->first = *selection;
	} else if (!evcc_same_but_mask(&cover->first, selection)) {
		cover->mixed = true;
	}
	cover->bits |= selection->mask;
}

void evcc_choice_offer(struct evcc_choice *choice, uint32_t entry,
		       const struct evcc_selection *selection)
{
	const uint32_t flags =
		EVCC_EDGE | EVCC_INVERT | EVCC_ANY_THREAD | EVCC_EQUAL | EVCC_PRECISE;
	const bool flagged = selection->cmask || selection->marks & flags;

	if (selection->mask == choice->wanted)
		cover_add(&choice->exact, entry, selection);
	else if (selection->marks & EVCC_BITMASK && selection->mask &&
		 !(selection->mask & ~choice->wanted))
		cover_add(flagged ? &choice->flagged : &choice->plain, entry, selection);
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
