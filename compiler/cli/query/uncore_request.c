/* Which uncore PMU and event a spec names. */
#include "cli/query/uncore_spec.h"
#include "core/boxes.h"
#include "core/modifiers.h"
#include "ir/uncore.h"

const struct evcc_cpu *uncore_cpu(const struct query *query, struct evcc_cpu *cpu)
{
	return evcc_cpu_at(query->db, 0, cpu) ? NULL : cpu;
}

static bool take_pmu(struct arena *arena, const char *name, const struct uncore_pmu *pmu,
		     struct uncore_request *request)
{
	const char *suffix = evcc_box_suffix(name, pmu->name);

	if (!suffix)
		suffix = evcc_box_suffix(name, pmu_linux_name(pmu));
	if (!suffix)
		return false;
	request->pmu = *pmu;
	request->box = NULL;
	if (*suffix && strchr(pmu->name, ','))
		request->box = evcc_without_uncore(name);
	else if (*suffix)
		request->box = format_string(arena, "%s%s", pmu_linux_name(pmu), suffix);
	return true;
}

/* Unless the request has a PMU, look for a driver's family, with and without "uncore_". */
static void try_driver(struct known_pmus *known, const char *model, const char *name,
		       struct text family, struct uncore_request *request)
{
	static const char *const prefixes[] = {"", "uncore_"};

	for (size_t i = 0; i < COUNT_OF(prefixes) && !request->pmu.name; i++) {
		struct uncore_pmu pmu = {.name = format_string(known->arena, "%s%.*s", prefixes[i],
							       TEXT_ARGS(family))};

		if (pmu_describe(known, model, &pmu))
			take_pmu(known->arena, name, &pmu, request);
	}
}

/* Among the PMUs that have events, then among the drivers'. A family wins over another's box. */
static bool find_pmu(struct job *job, const char *name, struct uncore_request *request)
{
	const struct database *database = &job->database;
	const char *model = database->models.count ? database->models.items[0]->name : "";
	struct known_pmus known = {.arena = &job->arena};

	for (size_t i = 0; i < uncore_owner_count(database); i++) {
		const struct model *owner = uncore_owner(database, i);

		for (size_t p = 0; p < owner->uncore_pmus.count; p++) {
			if (take_pmu(&job->arena, name, owner->uncore_pmus.items[p], request) &&
			    !request->box)
				return true;
		}
	}
	try_driver(&known, model, name, pmu_without_box(text_of(name)), request);
	try_driver(&known, model, name, text_of(name), request);
	return request->pmu.name;
}

bool uncore_request_allows(const struct uncore_request *request, const struct evcc_uncore *event)
{
	return !request->pmu.name ||
	       evcc_box_suffix(request->box ? request->box : pmu_linux_name(&request->pmu),
			       event->driver_pmu[0] ? event->driver_pmu : event->pmu);
}

static bool is_core_name(const struct query *query, struct text name)
{
	struct evcc_event event;
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(query->db, i, &cpu); i++) {
		if (evcc_event_find(&cpu, name.at, &event) != EVCC_UNKNOWN_EVENT)
			return true;
	}
	return false;
}

static bool is_uncore_name(const struct query *query, struct text name)
{
	struct evcc_cpu cpu;

	return evcc_uncore_find(query->db, uncore_cpu(query, &cpu), name.at, name.length, NULL) !=
	       EVCC_UNKNOWN_EVENT;
}

/* In PMU/NAME,TERM/ the first word that is no field of the PMU names the event. */
static void find_name_in_terms(struct query *query, struct uncore_request *request)
{
	for (size_t i = 0; i < request->spec.inner_count; i++) {
		const struct evcc_spec_term *term = &request->spec.terms[i];
		const struct text word = {term->text, term->length};
		struct pmu_field field;

		if (word.length && evcc_is_bare_word(term) &&
		    !layout_find(request->pmu.layout, text_string(&query->job.arena, word),
				 &field) &&
		    (!i || is_uncore_name(query, word))) {
			request->name = word;
			request->name_term = i;
			return;
		}
	}
}

/* NAME:MASK means NAME.MASK. */
static void join_mask(struct query *query, struct uncore_request *request)
{
	const struct evcc_spec_term *term = request->spec.terms;
	struct text joined;

	if (request->spec.pmu || !request->spec.count || !evcc_is_bare_word(term))
		return;
	joined = text_of(format_string(&query->job.arena, "%.*s.%.*s", TEXT_ARGS(request->name),
				       (int)term->length, term->text));
	if (is_uncore_name(query, joined)) {
		request->name = joined;
		request->name_term = 0;
	}
}

bool uncore_request_read(struct query *query, const char *text, struct uncore_request *request)
{
	struct arena *arena = &query->job.arena;
	const struct evcc_spec *spec = &request->spec;
	const char *head;

	*request = (struct uncore_request){.name_term = SIZE_MAX};
	if (evcc_spec_parse(text, &request->spec))
		request->error = "it is malformed, or has too many terms";
	else if (spec->model)
		request->error = "an uncore event takes no prefix with '::'";
	head = text_string(arena, spec->pmu ? (struct text){spec->pmu, spec->pmu_length}
					    : (struct text){spec->name, spec->name_length});
	if (is_core_name(query, text_of(head)))
		return false;
	if (spec->pmu && find_pmu(&query->job, head, request)) {
		find_name_in_terms(query, request);
	} else if (is_uncore_name(query, text_of(head))) {
		request->name = text_of(head);
		join_mask(query, request);
	} else if (spec->pmu && evcc_without_uncore(head) != head) {
		request->error =
			format_string(arena, "this CPU is not known to have a PMU %s", head);
	} else if (!query->db->cpu_count) {
		request->error = "there is no CPU here, and no device has such an event";
	} else {
		return false;
	}
	return true;
}
