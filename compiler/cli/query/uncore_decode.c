/* What `decode` does with an uncore PMU and its terms. */
#include "base/terminal.h"
#include "cli/query/uncore_spec.h"

#include <inttypes.h>

/* Whether `b` has every term of `a` that is not 0. */
static bool has_terms_of(const struct uncore_encoding *a, const struct uncore_encoding *b)
{
	for (size_t i = 0; i < a->terms.count; i++) {
		const struct evcc_uncore_term *term = &a->terms.items[i];
		bool found = !term->value;

		for (size_t j = 0; j < b->terms.count; j++)
			found |= !strcmp(b->terms.items[j].name, term->name) &&
				 b->terms.items[j].value == term->value;
		if (!found)
			return false;
	}
	return true;
}

static bool encode_alike(const struct uncore_encoding *a, const struct uncore_encoding *b)
{
	if (a->has_config && b->has_config)
		return !memcmp(a->words, b->words, sizeof(a->words));
	return has_terms_of(a, b) && has_terms_of(b, a);
}

/* The terms that refine an event, where it leaves them 0, as "thresh=0x1,edge=0x1". */
static const char *add_refinements(struct arena *arena, struct uncore_encoding *encoding,
				   const struct uncore_encoding *wanted)
{
	static const char *const names[] = {"thresh", "inv",     "edge",
					    "tid_en", "config1", "config2"};
	const char *added = "";

	for (size_t i = 0; wanted->has_config && i < COUNT_OF(names); i++) {
		struct pmu_field field;
		uint64_t value;

		if (!layout_find(encoding->pmu.layout, names[i], &field) ||
		    encoding->words[field.format.word] & field.format.bits)
			continue;
		/* Each of these is one run of bits. */
		value = (wanted->words[field.format.word] & field.format.bits) >>
			__builtin_ctzll(field.format.bits);
		if (value && !uncore_encoding_set(arena, encoding, field.name, value))
			added = format_string(arena, "%s%s%s=0x%" PRIx64, added,
					      added[0] ? "," : "", field.name, value);
	}
	return added;
}

static bool print_matches(struct query *query, const struct uncore_request *request,
			  const struct uncore_encoding *wanted, bool refines)
{
	struct arena *arena = &query->job.arena;
	struct evcc_cpu storage;
	const struct evcc_cpu *cpu = uncore_cpu(query, &storage);
	const char *last = "";

	for (struct evcc_uncore event = {0}; evcc_uncore_next(query->db, cpu, &event);) {
		struct uncore_encoding encoding;
		const char *added;
		const char *spec;

		if (event.withheld[0] || !uncore_request_allows(request, &event))
			continue;
		uncore_encoding_start(query, request, &event, &encoding);
		added = refines ? add_refinements(arena, &encoding, wanted) : "";
		if (!encode_alike(&encoding, wanted))
			continue;
		spec = added[0] ? format_string(arena, "%s/%s/", event.name, added) : event.name;
		if (query->json) {
			yajl_gen_map_open(query->json);
			json_string(query->json, "cpu", query_uncore_owner(query, &event)->name);
			print_uncore_json(query->json, spec, &encoding);
		} else if (strcmp(spec, last) != 0) {
			puts(spec);
		}
		last = spec;
	}
	return last[0];
}

bool decode_uncore(struct query *query, const char *text, enum exit_status *status)
{
	struct uncore_encoding wanted;
	struct uncore_request request;
	const char *error;

	if (!uncore_request_read(query, text, &request))
		return false;
	error = request.error;
	if (!error && request.name.length)
		error = "give a PMU and its terms, as in uncore_cha/config=0x135/";
	if (!error) {
		uncore_encoding_start(query, &request, NULL, &wanted);
		error = uncore_encoding_apply(&query->job.arena, &wanted, &request);
	}
	*status = error ? EXIT_TROUBLE : EXIT_FINE;
	if (error) {
		complain("%s: %s", text, error);
	} else if (!print_matches(query, &request, &wanted, false) &&
		   !print_matches(query, &request, &wanted, true)) {
		complain("no event encodes as %s", text);
		*status = EXIT_FINDINGS;
	}
	return true;
}
