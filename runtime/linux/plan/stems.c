/* What the labels of an event start with, where its name and modifiers would not read back. */
#include "core/modifiers.h"
#include "linux/plan/layers.h"

#include <string.h>

/* The label that name= gives, less its quotes; or an empty one. */
static struct evcc_name own_label(const struct evcc_spec *spec)
{
	struct evcc_name label = {NULL, 0, 0};

	for (const struct evcc_spec_term *term = spec->terms;
	     term < spec->terms + spec->inner_count; term++) {
		if (evcc_term_is(term, "name") && term->length > term->name_length + 1U)
			label = (struct evcc_name){term->text + term->name_length + 1,
						   term->length - term->name_length - 1, 0};
	}
	if (label.length > 2 && label.text[0] == '\'' && label.text[label.length - 1] == '\'')
		label = (struct evcc_name){label.text + 1, label.length - 2, 0};
	return label;
}

/* A name and modifiers cannot say all that may stand between slashes, nor every sum of masks. */
static bool is_labelled_as_typed(const struct evcc_search *search, const struct evcc_part *part)
{
	const uint32_t raw_fields =
		EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(MASK) | 1U << EVCC_SET_CONFIG;

	if (!part->encoding.name[0] && part->encoding.named_masks)
		return true;
	return search->spec.pmu &&
	       (part->stem || part->encoding.given & raw_fields || part->opened.partial);
}

/* Whether a term outside slashes says what is counted, as a mask does, and not where or how. */
static bool chooses_event(const struct evcc_spec_term *term)
{
	const enum evcc_term_kind kind = evcc_kind_of_term(term);

	return kind ? kind == EVCC_SELECT_TERM
		    : term->form == EVCC_WORD &&
			       strspn(term->text, EVCC_PERF_LETTERS) < term->length;
}

/* The spec as it was typed, less the modifiers that a label adds for itself. */
static const char *keep_typed_stem(struct evcc_search *search)
{
	struct evcc_spec stem = search->spec;
	char text[sizeof(search->plan->parts->label)];

	stem.count = stem.inner_count;
	stem.group_count = 0;
	for (size_t i = stem.inner_count; i < search->spec.count - search->spec.group_count; i++) {
		if (chooses_event(&search->spec.terms[i]))
			stem.terms[stem.count++] = search->spec.terms[i];
	}
	if (stem.count == stem.inner_count && stem.count) {
		const char *last =
			stem.terms[stem.count - 1].text + stem.terms[stem.count - 1].length;

		return evcc_keep_text(search->plan, stem.pmu,
				      (size_t)(strchr(last, '/') + 1 - stem.pmu));
	}
	evcc_spec_print(&stem, text, sizeof(text));
	return evcc_keep_text(search->plan, text, strlen(text));
}

int evcc_choose_stems(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	const struct evcc_wanted *wanted = &plan->wanted[search->index];
	struct evcc_part *first = &plan->parts[wanted->first_part];
	struct evcc_name label = own_label(&search->spec);
	const char *stem;

	/* A prefix or a type that chooses a kind of core must stay in sight. */
	if (!label.length && first->opened.partial &&
	    (search->spec.model || (wanted->text[0] >= '0' && wanted->text[0] <= '9')))
		label = (struct evcc_name){wanted->spec, strlen(wanted->spec), 0};
	if (!label.length && !is_labelled_as_typed(search, first))
		return 0;
	stem = label.length ? evcc_keep_text(plan, label.text, label.length)
			    : keep_typed_stem(search);
	for (struct evcc_part *part = first; stem && part < plan->parts + plan->part_count;
	     part++) {
		part->stem = stem;
		part->has_own_label = label.length;
	}
	return stem ? 0 : EVCC_SYSTEM;
}
