#include "core/explain.h"
#include "core/dialects/dialects.h"
#include "core/encode.h"
#include "core/libc.h"
#include "core/schemes/scheme.h"
#include "core/suggest.h"
#include "core/together.h"
#include "core/wording.h"

#include <evcc/metric.h>
#include <evcc/uncore.h>

#define MOST_LISTED 32

static void say_masks(struct evcc_wording *out, const struct evcc_request *request,
		      bool only_number)
{
	const struct evcc_cpu *cpu = request->cpu;
	uint32_t event = request->row;
	uint32_t listed = 0;

	if (evcc_lookup(cpu, request->name, request->stem, &event))
		return;
	for (uint32_t row = event; row == event || evcc_in_family(cpu, event, request->stem, row);
	     row++) {
		const char *name = evcc_name_of(cpu, row);
		const uint32_t mask = evcc_terms_of(cpu, row).mask;

		if ((name[0] && name[request->stem] != '.') ||
		    (only_number && mask != request->number))
			continue;
		evcc_say(out, listed ? ", " : "; the choices are ");
		if (listed++ == MOST_LISTED) {
			evcc_say(out, "and more");
			return;
		}
		if (name[0])
			evcc_say(out, name);
		else
			evcc_say_number(out, mask, true);
	}
}

static void say_spellings(struct evcc_wording *out, const struct evcc_request *request)
{
	char joined[EVCC_NAME_MAX];
	const char *name = request->token;
	size_t length = request->token_length;
	uint32_t cursor = 0;
	uint32_t row;

	if (name != request->name) {
		length = evcc_join_mask(request, name, length, joined);
		name = joined;
	}
	for (uint32_t listed = 0;
	     listed < MOST_LISTED &&
	     (row = evcc_spelling_next(request->cpu, name, length, &cursor)) != EVCC_NONE;
	     listed++) {
		evcc_say(out, listed ? ", " : " ");
		evcc_say_bytes(out, evcc_name_of(request->cpu, row), length);
	}
}

/* The word that the tables keep for a name that they leave out, or null. */
static const uint32_t *find_skipped(const struct evcc_request *request)
{
#ifdef EVCC_WITHOUT_SKIPPED /* which --standalone defines if there is none */
	(void)request;
#else
	const struct evcc_cpu *cpu = request->cpu;
	const uint32_t *skipped = cpu->slots + cpu->slot_count + cpu->row->spill_count;
	const uint32_t word = evcc_skipped_word(request->name, request->length, false);

	for (uint32_t i = 0; i < cpu->row->skipped_count; i++) {
		if ((skipped[i] & ~UINT32_C(1)) == word)
			return &skipped[i];
	}
#endif
	return NULL;
}

/* If the name is an uncore event's, say so and return true. */
static bool say_uncore(struct evcc_wording *out, const struct evcc_request *request)
{
#ifdef EVCC_WITHOUT_UNCORE
	(void)out;
	(void)request;
	return false;
#else
	struct evcc_uncore event;
	const int status = evcc_uncore_find(request->cpu->db, request->cpu, request->name,
					    request->length, &event);

	if (status == EVCC_UNKNOWN_EVENT)
		return false;
	if (status == EVCC_NEEDS_MASK) {
		evcc_say(out, ": it starts the names of uncore events, such as ");
		evcc_say(out, event.name);
		return true;
	}
	evcc_say(out, ": it is an uncore event, of ");
	evcc_say(out, event.pmu);
	evcc_say(out, ", and no core PMU counts it");
	return true;
#endif
}

static bool names_metric(const struct evcc_request *request)
{
#ifdef EVCC_WITHOUT_METRICS
	(void)request;
	return false;
#else
	struct evcc_metrics set;

	evcc_metrics_of(request->cpu->db, request->cpu, &set);
	return evcc_metric_find(&set, request->name, request->length) >= 0;
#endif
}

bool evcc_has_advice(const struct evcc_request *request)
{
	struct evcc_wording nowhere = {NULL, 0, 0};
	struct evcc_event nearest;

	return request->token != request->name || find_skipped(request) ||
	       say_uncore(&nowhere, request) || names_metric(request) ||
	       evcc_nearest_of_any_kind(request->cpu, request->name, request->length, &nearest, 1);
}

static void say_nearest(struct evcc_wording *out, const struct evcc_request *request)
{
	const uint32_t *skipped = find_skipped(request);
	struct evcc_event nearest[3];
	size_t count;

	if (skipped) {
		evcc_say(out, *skipped & 1 ? ": it is a metric" : ": it is an uncore event");
		evcc_say(out, ", and these tables leave it out");
		return;
	}
	if (say_uncore(out, request))
		return;
	if (names_metric(request)) {
		evcc_say(out, ": it is a metric");
		return;
	}
	count = evcc_nearest_of_any_kind(request->cpu, request->name, request->length, nearest, 3);
	for (size_t i = 0; i < count; i++) {
		evcc_say(out, i ? ", " : "; did you mean ");
		evcc_say(out, nearest[i].name);
	}
	evcc_say(out, count ? "?" : "");
}

/* Not inlined, or one frame would hold these buffers and the spec: too much for a kernel. */
EVCC_OUT_OF_LINE void say_refusal(struct evcc_wording *out, const struct evcc_request *request,
				  int status)
{
	for (const char *why = request->why; *why; why++) {
		if (*why != '%') {
			evcc_say_bytes(out, why, 1);
		} else if (*++why == 't') {
			evcc_say(out, "'");
			evcc_say_bytes(out, request->token, request->token_length);
			evcc_say(out, "'");
		} else if (*why == 'n') {
			if (request->row != EVCC_NONE && request->cpu->rows[request->row].name)
				evcc_say(out, evcc_name_of(request->cpu, request->row));
			else
				evcc_say_bytes(out, request->name, request->length);
		} else if (*why == 'w') {
			evcc_say(out,
				 request->cpu->names +
					 evcc_properties_of(request->cpu, request->row)->withheld);
		} else if (*why == 'm') {
			say_masks(out, request, status == EVCC_AMBIGUOUS);
		} else if (*why == 'c') {
			say_spellings(out, request);
		} else if (EVCC_DIALECTS && *why == 'l') {
			evcc_say_whose_prefix(out, request);
		} else if (*why == 's') {
			say_nearest(out, request);
		} else {
			evcc_say_number(out, request->number, *why == 'x');
		}
	}
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through `out`
size_t evcc_explain_request(const struct evcc_request *request, int status, char *text, size_t size)
{
	struct evcc_wording out = {text, size, 0};

	if (status)
		say_refusal(&out, request, status);
	return evcc_finish_wording(&out);
}

size_t evcc_explain(const struct evcc_cpu *cpu, const char *spec, unsigned flags, char *text,
		    size_t size)
{
	struct evcc_encoding encoding;
	struct evcc_request request;
	struct evcc_spec parsed;

	evcc_spec_parse(spec, &parsed);
	return evcc_explain_request(&request,
				    evcc_encode_request(&request, cpu, &parsed, flags, &encoding),
				    text, size);
}

size_t evcc_explain_allocation(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
			       unsigned flags, struct evcc_encoding *encodings, char *text,
			       size_t size)
{
	struct evcc_wording out = {text, size, 0};
	uint64_t culprits;
	const int status = evcc_allocate(cpu, specs, count, flags, encodings, &culprits);

	for (size_t i = 0; culprits; i++, culprits >>= 1) {
		if (!(culprits & 1))
			continue;
		if (status != EVCC_CONFLICT && evcc_explain(cpu, specs[i], flags, NULL, 0))
			return evcc_explain(cpu, specs[i], flags, text, size);
		evcc_say(&out, specs[i]);
		evcc_say(&out, culprits > 1 ? ", " : ": ");
	}
	if (status == EVCC_CONFLICT && evcc_group_count(cpu) &&
	    !evcc_common_group(cpu, encodings, count, NULL))
		evcc_say(&out, "no group holds these events together");
	else if (status == EVCC_CONFLICT)
		evcc_say(&out, "these events need the same counters or registers");
	else if (status)
		evcc_say(&out, evcc_strerror(status));
	return evcc_finish_wording(&out);
}
