/* Finding what each event means on this machine, layer by layer. */
#include "linux/plan/layers.h"
#include "core/modifiers.h"
#include "linux/plan/steps.h"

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
		    : term->form == EVCC_WORD && strspn(term->text, "ukhpPGHSDIW") < term->length;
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

/* What the parts of one event have in common. */
static int finish_parts(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	struct evcc_part *first = &plan->parts[plan->wanted[search->index].first_part];
	const struct evcc_name label = own_label(&search->spec);
	const bool has_stem = label.length || is_labelled_as_typed(search, first);
	const char *stem = label.length ? evcc_keep_text(plan, label.text, label.length)
			   : has_stem   ? keep_typed_stem(search)
					: NULL;

	if (has_stem && !stem)
		return EVCC_SYSTEM;
	for (struct evcc_part *part = first; part < plan->parts + plan->part_count; part++) {
		part->stem = stem ? stem : part->stem;
		part->has_own_label = label.length;
		if (part->opened.scale < first->opened.scale ||
		    part->opened.scale > first->opened.scale ||
		    strcmp(part->opened.unit, first->opened.unit) != 0 ||
		    !part->cpumask != !first->cpumask)
			return evcc_refuse_event(
				plan, search->index, EVCC_AMBIGUOUS,
				"name one of them, as in PMU/NAME/",
				"%s and %s measure it differently, so it has no total",
				first->encoding.pmu, part->encoding.pmu);
	}
	if (plan->sampling && (first->cpumask || evcc_part_is_tool(first)))
		return evcc_refuse_event(
			plan, search->index, EVCC_BAD_SPEC, "count it instead",
			"it belongs to no task or instruction, so it cannot be sampled");
	return 0;
}

static int add_event(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	const struct evcc_spec *spec = &search->spec;
	const size_t first = plan->part_count;
	struct evcc_attempt lacking;
	int status;

	plan->wanted[search->index].first_part = first;
	evcc_spec_parse(plan->wanted[search->index].spec, &search->spec);
	search->head[0] = '\0';
	if (spec->pmu && spec->pmu_length < sizeof(search->head)) {
		memcpy(search->head, spec->pmu, spec->pmu_length);
		search->head[spec->pmu_length] = '\0';
	}
	status = evcc_add_core_parts(search, &lacking);
	if (!status && evcc_is_generic(plan->parts[first].encoding.given))
		status = evcc_find_pmu_by_type(search, &plan->parts[first]);
	if (status == EVCC_ABSENT && search->head[0])
		status = evcc_add_parts_by_pmu(search);
	if (status == EVCC_ABSENT && !spec->model)
		status = evcc_add_parts_by_name(search);
	if (status == EVCC_ABSENT)
		return evcc_refuse_attempt(search, &lacking);
	return status ? status : finish_parts(search);
}

int evcc_make_parts(struct evcc_plan *plan)
{
	struct evcc_search search;
	int status = 0;

	search.plan = plan;
	for (search.index = 0; !status && search.index < plan->spec_count; search.index++)
		status = add_event(&search);
	return status;
}
