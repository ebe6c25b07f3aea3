/* Uncore events for `encode` and `decode`: from a spec to terms, and by a layout to a config. */
#ifndef CLI_QUERY_UNCORE_SPEC_H
#define CLI_QUERY_UNCORE_SPEC_H

#include "cli/query/query.h"
#include "pmus/pmus.h"

#include <evcc/spec.h>
#include <evcc/uncore.h>

/* What a spec asks for. */
struct uncore_request {
	struct evcc_spec spec;
	struct uncore_pmu pmu; /* its name is null unless the spec names one */
	const char *box;       /* as the driver calls it, if the spec names one; otherwise null */
	struct text name;      /* the event's, or empty */
	size_t name_term;      /* the term of the spec that is part of the name, or SIZE_MAX */
	const char *error;     /* why the spec cannot be used, or null */
};

struct uncore_encoding {
	struct evcc_uncore event; /* with no name if the spec has only terms */
	struct uncore_pmu pmu;
	const char *box;
	LIST(struct evcc_uncore_term) terms; /* each replaces what its bits held */
	uint64_t words[EVCC_CONFIG_WORDS];
	bool has_config;
	bool overlaps;   /* two terms share bits, or may */
	bool is_changed; /* the spec has replaced or added to an event's terms */
};

/* The core PMU that stands for the query's model, or null. */
const struct evcc_cpu *uncore_cpu(const struct query *query, struct evcc_cpu *cpu);

/* False if the spec names no uncore PMU or event, or names a core event. */
bool uncore_request_read(struct query *query, const char *text, struct uncore_request *request);

/* Whether an event can be counted on the PMU that the request names, if it names one. */
bool uncore_request_allows(const struct uncore_request *request, const struct evcc_uncore *event);

/* Start with an event's own terms; or with none, for a null event on the request's PMU. */
void uncore_encoding_start(struct query *query, const struct uncore_request *request,
			   const struct evcc_uncore *event, struct uncore_encoding *encoding);

/* These two return why they cannot, or null. */
const char *uncore_encoding_set(struct arena *arena, struct uncore_encoding *encoding,
				const char *name, uint64_t value);
const char *uncore_encoding_apply(struct arena *arena, struct uncore_encoding *encoding,
				  const struct uncore_request *request);

/* As text, JSON, or what `perf -e` takes. The last returns why it cannot, or null. */
void print_uncore(const struct uncore_encoding *encoding);
void print_uncore_json(yajl_gen json, const char *spec, const struct uncore_encoding *encoding);
const char *print_uncore_for_perf(const struct uncore_encoding *encoding);

/* False if the spec is not for the uncore. Otherwise it is printed, or *refusal says why not. */
bool encode_uncore(struct query *query, const struct options *options, const char *spec,
		   const char **refusal);

/* False if the text names no uncore PMU. */
bool decode_uncore(struct query *query, const char *text, enum exit_status *status);

#endif
