/* What `encode` and `decode` do with uncore events. */
#include "base/terminal.h"
#include "cli/query/uncore_spec.h"

#include <inttypes.h>

/* These return why the spec is refused, or null. */
static const char *encode_one(struct query *query, const struct options *options, const char *spec,
			      const struct uncore_request *request, const struct evcc_uncore *event)
{
	struct uncore_encoding encoding;
	const char *error;

	if (event && event->withheld[0]) {
		query_print_uncore_defect(query, event);
		return format_string(&query->job.arena, "%s is withheld: %s", event->name,
				     event->withheld);
	}
	uncore_encoding_start(query, request, event, &encoding);
	error = uncore_encoding_apply(&query->job.arena, &encoding, request);
	if (error)
		return error;
	if (format_is(options, "perf"))
		return print_uncore_for_perf(&encoding);
	if (query->json) {
		yajl_gen_map_open(query->json);
		print_uncore_json(query->json, spec, &encoding);
	} else {
		print_uncore(&encoding);
	}
	return NULL;
}

static const char *explain_name(struct arena *arena, struct text name, int status,
				const struct evcc_uncore *event)
{
	if (status == EVCC_NEEDS_MASK)
		return format_string(arena, "%.*s needs a mask, as in %s", TEXT_ARGS(name),
				     event->name);
	return format_string(arena,
			     status == EVCC_AMBIGUOUS ? "%.*s could mean several uncore events"
						      : "there is no uncore event or field '%.*s'",
			     TEXT_ARGS(name));
}

/* A name can be on several PMUs. One with no driver is shown only if there is no other. */
static const char *encode_namesakes(struct query *query, const struct options *options,
				    const char *spec, const struct uncore_request *request)
{
	struct evcc_cpu storage;
	const struct evcc_cpu *cpu = uncore_cpu(query, &storage);
	struct evcc_uncore first;
	const int status =
		evcc_uncore_find(query->db, cpu, request->name.at, request->name.length, &first);
	const char *refusal = NULL;
	bool found = false;

	if (status && status != EVCC_WITHHELD)
		return explain_name(&query->job.arena, request->name, status, &first);
	for (int lacks_driver = 0; lacks_driver < 2 && !found; lacks_driver++) {
		struct evcc_uncore event = first;

		do {
			if (event.lacks_driver == lacks_driver &&
			    uncore_request_allows(request, &event)) {
				const char *error =
					encode_one(query, options, spec, request, &event);

				refusal = refusal ? refusal : error;
				found = true;
			}
		} while (evcc_uncore_next_namesake(query->db, cpu, &event));
	}
	return found ? refusal
		     : format_string(&query->job.arena, "%s is an event of %s, not of %s",
				     first.name, first.pmu, request->pmu.name);
}

bool encode_uncore(struct query *query, const struct options *options, const char *spec,
		   const char **refusal)
{
	struct uncore_request request;

	if (!uncore_request_read(query, spec, &request))
		return false;
	if (request.error)
		*refusal = request.error;
	else if (options->given & OPTION_ALLOCATE)
		*refusal = "--allocate knows only the counters of the core";
	else if (request.name.length)
		*refusal = encode_namesakes(query, options, spec, &request);
	else
		*refusal = encode_one(query, options, spec, &request, NULL);
	return true;
}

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
