/* The terms of an uncore event, packed by its PMU's layout. */
#include "cli/query/uncore_spec.h"
#include "core/field_terms.h"
#include "core/modifiers.h"

#include <inttypes.h>

static bool are_one_field(const char *a, const char *b)
{
	const char *name = a;

	for (unsigned i = 0; name && strcmp(name, b) != 0; i++)
		name = evcc_format_synonym(a, strlen(a), i);
	return name;
}

static void pack(struct uncore_encoding *encoding)
{
	uint64_t used[EVCC_CONFIG_WORDS] = {0};

	memset(encoding->words, 0, sizeof(encoding->words));
	encoding->has_config = true;
	encoding->overlaps = false;
	for (size_t i = 0; i < encoding->terms.count; i++) {
		const struct evcc_uncore_term *term = &encoding->terms.items[i];
		struct pmu_field field;

		if (layout_find(encoding->pmu.layout, term->name, &field) &&
		    evcc_format_set(&field.format, term->value, encoding->words)) {
			encoding->overlaps |= (used[field.format.word] & field.format.bits) != 0;
			used[field.format.word] |= field.format.bits;
		} else {
			encoding->has_config = false;
		}
	}
	/* With no layout, a field may lie in any word that is given whole. */
	for (size_t word = 0; !encoding->has_config && word < EVCC_CONFIG_WORDS; word++)
		encoding->overlaps |= used[word] != 0;
}

void uncore_encoding_start(struct query *query, const struct uncore_request *request,
			   const struct evcc_uncore *event, struct uncore_encoding *encoding)
{
	*encoding = (struct uncore_encoding){.pmu = request->pmu, .box = request->box};
	if (event) {
		encoding->event = *event;
		encoding->pmu = *query_uncore_entry(query, event)->uncore->pmu;
		if (!encoding->box && request->pmu.name &&
		    strcmp(pmu_linux_name(&request->pmu), pmu_linux_name(&encoding->pmu)) != 0)
			encoding->box = pmu_linux_name(&request->pmu);
		for (size_t i = 0; i < event->term_count; i++)
			*LIST_ADD(&query->job.arena, &encoding->terms) = event->terms[i];
	}
	pack(encoding);
}

const char *uncore_encoding_set(struct arena *arena, struct uncore_encoding *encoding,
				const char *name, uint64_t value)
{
	const struct pmu_layout *layout = encoding->pmu.layout;
	uint64_t words[EVCC_CONFIG_WORDS] = {0};
	struct pmu_field field;
	size_t kept = 0;

	if (layout && !layout_find(layout, name, &field))
		return format_string(arena, "%s has no field '%s'; it has %s", encoding->pmu.name,
				     name, layout_names(arena, layout));
	if (layout && !evcc_format_set(&field.format, value, words))
		return format_string(arena, "%s 0x%" PRIx64 " does not fit in %s's %d bit%s", name,
				     value, encoding->pmu.name, field_width(&field),
				     plural((size_t)field_width(&field)));
	for (size_t i = 0; i < encoding->terms.count; i++) {
		if (!are_one_field(encoding->terms.items[i].name, name))
			encoding->terms.items[kept++] = encoding->terms.items[i];
	}
	encoding->terms.count = kept;
	*LIST_ADD(arena, &encoding->terms) = (struct evcc_uncore_term){name, value};
	encoding->is_changed = encoding->event.name;
	pack(encoding);
	return NULL;
}

static const char *apply_term(struct arena *arena, struct uncore_encoding *encoding,
			      const struct evcc_spec *spec, const struct evcc_spec_term *term)
{
	const char *name = text_string(arena, (struct text){term->text, term->name_length});
	const char *fault = evcc_field_fault(spec, term);

	if (!strcmp(name, "period") || !strcmp(name, "freq"))
		return "an uncore event can be counted, but not sampled";
	if (evcc_changes_no_count(term))
		return NULL;
	if (name[0] < 'a' || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
		fault = "is not a term; write one as in umask=0x1";
	if (fault)
		return format_string(arena, "'%.*s' %s", (int)term->length, term->text, fault);
	return uncore_encoding_set(arena, encoding, name, evcc_term_value(term));
}

const char *uncore_encoding_apply(struct arena *arena, struct uncore_encoding *encoding,
				  const struct uncore_request *request)
{
	const struct evcc_spec *spec = &request->spec;
	const uint64_t chosen = request->name_term < EVCC_MAX_TERMS
					? ~(UINT64_C(1) << request->name_term)
					: UINT64_MAX;
	const struct evcc_spec_term *terms[EVCC_MAX_TERMS];
	const size_t count = evcc_order_fields(spec, chosen, terms);
	const char *error = NULL;

	for (size_t i = 0; !error && i < count; i++)
		error = apply_term(arena, encoding, spec, terms[i]);
	/* Where the order makes no difference, it is kept as it was typed. */
	for (size_t i = 0; !error && !encoding->overlaps && i < spec->inner_count; i++)
		error = chosen >> i & 1 ? apply_term(arena, encoding, spec, &spec->terms[i]) : NULL;
	for (size_t i = spec->inner_count; !error && i < spec->count; i++) {
		const struct evcc_spec_term *term = &spec->terms[i];

		if (i != request->name_term)
			error = format_string(arena,
					      "an uncore event takes no modifier such as '%.*s'; "
					      "set a field as in NAME/umask=0x1/",
					      (int)term->length, term->text);
	}
	return error;
}
