/*
 * Events of the CPU's own table. The planner looks there first, and for most of them has nothing to
 * add. tests/porting checks that both give the same.
 */
#include "core/encode.h"
#include "linux/attr/attr.h"
#include "linux/plan/topdown.h"

#include <string.h>

/* Give the encoding its type, unless it is one that the planner has more to say about. */
EVCC_HOT bool finish_direct(const struct evcc_direct_kind *kind, struct evcc_answer *answer)
{
	struct evcc_encoding *encoding = &answer->encoding;
	const bool is_raw =
		kind->cpu->pmu[0]
			? encoding->pmu == kind->cpu->pmu && (encoding->type == PERF_TYPE_RAW ||
							      encoding->type == EVCC_NO_TYPE)
			: !encoding->pmu[0] && encoding->type == PERF_TYPE_RAW;

	encoding->type = kind->type;
	answer->config3 = 0;
	return is_raw && !(encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP)) &&
	       !evcc_is_generic(encoding->given) && !evcc_is_topdown_config(encoding->config) &&
	       evcc_is_covered(kind->coverage, encoding);
}

/* A spec that names no kind of core is for all of them. */
static const struct evcc_direct_kind *only_kind(const struct evcc_host *host)
{
	return host->plan.kind_count == 1 && host->direct_count ? host->direct : NULL;
}

/* The kind that libpfm4 calls so, in lower case; or null. */
static const struct evcc_direct_kind *kind_with_prefix(const struct evcc_host *host,
						       const char *prefix, size_t length)
{
	for (size_t i = 0; length && i < host->direct_count; i++) {
		const struct evcc_cpu *cpu = host->direct[i].cpu;

		for (const char *word = cpu->names + cpu->row->libpfm4_names; *word;) {
			size_t same = 0;

			while (same < length && word[same] == prefix[same] && word[same] != ' ')
				same++;
			word += same;
			if (same == length && (!*word || *word == ' '))
				return &host->direct[i];
			while (*word && *word++ != ' ')
				continue;
		}
	}
	return NULL;
}

/* The parts of [PREFIX::]NAME[:MASK][:u][:k]. */
struct plain_spec {
	const struct evcc_direct_kind *kind;
	bool user, kernel;
	bool is_bare_after_prefix;    /* it is PREFIX::NAME, with no mask */
	char name[EVCC_NAME_MAX + 1]; /* NAME.MASK */
};

/* Take each :u and :k from the end of a text, and return the length that is left. */
static size_t take_last_modes(struct plain_spec *plain, const char *text, size_t length)
{
	for (; length > 2 && text[length - 2] == ':'; length -= 2) {
		if (text[length - 1] == 'u')
			plain->user = true;
		else if (text[length - 1] == 'k')
			plain->kernel = true;
		else
			break;
	}
	return length;
}

/* `colon` is the first in the text. */
static bool split_plain_spec(const struct evcc_host *host, const char *text, size_t length,
			     const char *colon, struct plain_spec *plain)
{
	const bool has_prefix = colon[1] == ':';
	const char *end = text + take_last_modes(plain, text, length);

	if (has_prefix) {
		plain->kind = kind_with_prefix(host, text, (size_t)(colon - text));
		text = colon + 2;
		colon = strchr(text, ':');
		colon = colon ? colon : end;
	}
	if (!plain->kind || text >= end || end - text > EVCC_NAME_MAX ||
	    ((plain->user || plain->kernel) && !plain->kind->has_plain_modes))
		return false;
	length = (size_t)(end - text);
	plain->is_bare_after_prefix = colon == end && has_prefix && !memchr(text, '.', length);
	/* A number is a count, and in NAME.A:B the B is a second mask. */
	if (colon < end && (colon[1] <= '9' || memchr(text, '.', (size_t)(colon - text))))
		return false;
	memcpy(plain->name, text, length);
	plain->name[colon - text] = '.';
	plain->name[length] = '\0';
	return true;
}

/* Whether libpfm4 may mean something else by an event with no mask than the table does. */
static bool differs_in_libpfm4(const struct plain_spec *plain, const struct evcc_event *event)
{
	struct evcc_request request;

	request.name = plain->name;
	request.length = strlen(plain->name);
	return evcc_has_several_masks(plain->kind->cpu, event->index) ||
	       evcc_names_reference_cycles(&request);
}

bool evcc_answer_plainly(const struct evcc_host *host, const char *spec, size_t length,
			 unsigned form, struct evcc_answer *answer)
{
	const char *colon = memchr(spec, ':', length);
	struct plain_spec plain;
	struct evcc_event event;

	plain.kind = only_kind(host);
	plain.user = plain.kernel = plain.is_bare_after_prefix = false;
	return (colon ? split_plain_spec(host, spec, length, colon, &plain) : plain.kind != NULL) &&
	       !evcc_event_find(plain.kind->cpu, colon ? plain.name : spec, &event) &&
	       !(plain.is_bare_after_prefix && differs_in_libpfm4(&plain, &event)) &&
	       !evcc_encode_in_modes(plain.kind->cpu, event.index, form, plain.user, plain.kernel,
				     &answer->encoding) &&
	       !(form & EVCC_COUNTING && answer->encoding.marks & EVCC_SAMPLED_ONLY) &&
	       finish_direct(plain.kind, answer);
}

/* In PMU/NAME/ the PMU chooses the kind. Any other term there might be one that only sysfs has. */
static const struct evcc_direct_kind *kind_of_spec(const struct evcc_host *host,
						   const struct evcc_spec *spec)
{
	if (spec->model)
		return kind_with_prefix(host, spec->model, spec->model_length);
	if (!spec->pmu)
		return only_kind(host);
	for (size_t i = 0; spec->inner_count == 1 && i < host->direct_count; i++) {
		if (evcc_is_own_pmu(host->direct[i].cpu, spec))
			return &host->direct[i];
	}
	return NULL;
}

bool evcc_answer_from_table(const struct evcc_host *host, const char *spec, unsigned form,
			    struct evcc_answer *answer)
{
	const struct evcc_direct_kind *kind;
	struct evcc_spec parsed;

	/* A brace, even in a term's value, is for the planner to judge. */
	if (strchr(spec, '{') || evcc_spec_parse(spec, &parsed))
		return false;
	parsed.table_only = true;
	kind = kind_of_spec(host, &parsed);
	return kind && !evcc_encode_spec(kind->cpu, &parsed, form, &answer->encoding) &&
	       (!parsed.pmu || answer->encoding.name[0]) && finish_direct(kind, answer);
}
