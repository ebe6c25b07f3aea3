/* What `encode` does with an uncore spec. */
#include "cli/query/uncore_spec.h"

/* This and encode_namesakes return why the spec is refused, or null. */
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
	return format_string(arena, "there is no uncore event or field '%.*s'", TEXT_ARGS(name));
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
