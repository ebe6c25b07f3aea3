/* One event on one PMU, from symbolic terms and that PMU's files in sysfs. */
#include "core/explain.h"
#include "core/field_terms.h"
#include "core/modifiers.h"
#include "core/number.h"
#include "linux/plan/layers.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* An event as it is put together. */
struct evcc_draft {
	struct evcc_search *search;
	const char *pmu;
	uint64_t words[EVCC_CONFIG_WORDS];
	const char *name, *scale, *unit;
	bool is_per_package, is_level;
};

static int pack_term(const struct evcc_search *search, const char *pmu, const char *name,
		     size_t length, uint64_t value, uint64_t words[EVCC_CONFIG_WORDS])
{
	const struct evcc_plan *plan = search->plan;
	struct evcc_format format;
	const int status = evcc_read_field(&plan->options, pmu, name, length, &format, plan->error);

	if (status == EVCC_ABSENT)
		return evcc_refuse_event(plan, search->index, EVCC_BAD_SPEC,
					 "a PMU's terms are the files in its format/ in "
					 "/sys/bus/event_source/devices",
					 "the kernel's PMU %s has no term '%.*s'", pmu,
					 (int)(length < 80 ? length : 80), name);
	if (status || evcc_format_set(&format, value, words))
		return status;
	return evcc_refuse_event(plan, search->index, EVCC_BAD_SPEC, "",
				 "%.*s=%#" PRIx64
				 " is too wide for the kernel's PMU %s, which has %d bits for it",
				 (int)length, name, value, pmu, __builtin_popcountll(format.bits));
}

int evcc_pack_terms(const struct evcc_search *search, const char *pmu, uint64_t chosen,
		    uint64_t words[EVCC_CONFIG_WORDS])
{
	const struct evcc_spec_term *terms[EVCC_MAX_TERMS];
	const size_t count = evcc_order_fields(&search->spec, chosen, terms);
	int status = 0;

	for (size_t i = 0; !status && i < count; i++) {
		const struct evcc_spec_term *term = terms[i];
		const char *fault = evcc_field_fault(&search->spec, term);

		if (fault)
			return evcc_refuse_event(
				search->plan, search->index, EVCC_BAD_SPEC, "", "'%.*s' %s",
				term->length < 80 ? (int)term->length : 80, term->text, fault);
		status = pack_term(search, pmu, term->text, term->name_length,
				   evcc_term_value(term), words);
	}
	return status;
}

int evcc_name_in_terms(const struct evcc_search *search, const char *pmu, struct evcc_name *name)
{
	const struct evcc_plan *plan = search->plan;

	*name = (struct evcc_name){NULL, 0, 0};
	for (size_t i = 0; i < search->spec.inner_count; i++) {
		const struct evcc_spec_term *term = &search->spec.terms[i];
		struct evcc_format format;
		int status;

		if (!term->length || !evcc_is_bare_word(term) ||
		    evcc_kind_of_term(term) == EVCC_GENERAL_TERM)
			continue;
		status = evcc_read_field(&plan->options, pmu, term->text, term->length, &format,
					 plan->error);
		if (status == EVCC_ABSENT)
			*name = (struct evcc_name){term->text, term->length, UINT64_C(1) << i};
		if (status)
			return status == EVCC_ABSENT ? 0 : status;
	}
	return 0;
}

static int start_from_table(struct evcc_draft *draft, const struct evcc_uncore *event)
{
	int status = 0;

	draft->name = event->name;
	draft->scale = event->scale;
	draft->unit = event->unit;
	draft->is_per_package = event->per_package;
	for (const struct evcc_uncore_term *term = event->terms;
	     !status && term < event->terms + event->term_count; term++)
		status = pack_term(draft->search, draft->pmu, term->name, strlen(term->name),
				   term->value, draft->words);
	return status;
}

/* An alias has terms as a spec does, and also such as "core=?", whose value the spec must give. */
static int start_from_alias(struct evcc_draft *draft, const struct evcc_alias *alias)
{
	const struct evcc_search *search = draft->search;
	char text[sizeof(alias->terms) + sizeof(alias->name) + 16];
	const struct evcc_spec_term *ordered[EVCC_MAX_TERMS];
	struct evcc_spec terms;
	size_t count;
	bool is_sound;
	int status = 0;

	draft->name = alias->name;
	draft->scale = alias->scale;
	draft->unit = alias->unit;
	draft->is_per_package = alias->is_per_package;
	draft->is_level = alias->is_level;
	snprintf(text, sizeof(text), "x/%s/", alias->terms);
	is_sound = !evcc_spec_parse(text, &terms) && terms.inner_count &&
		   terms.count == terms.inner_count;
	count = evcc_order_fields(&terms, UINT64_MAX, ordered);
	for (size_t i = 0; is_sound && !status && i < count; i++) {
		const struct evcc_spec_term *term = ordered[i];
		const bool is_question = term->length == term->name_length + 2U &&
					 term->text[term->length - 1] == '?';

		is_sound = term->name_length &&
			   (is_question || term->form != EVCC_WORD || evcc_is_bare_word(term));
		if (is_sound && is_question && !evcc_same_field_in(&search->spec, term))
			return evcc_refuse_event(search->plan, search->index, EVCC_BAD_SPEC, "",
						 "it needs a value for its term %.*s",
						 (int)term->name_length, term->text);
		/* A driver may suggest a period, which is no field. */
		if (is_sound && !is_question && evcc_kind_of_term(term) != EVCC_GENERAL_TERM)
			status = pack_term(search, draft->pmu, term->text, term->name_length,
					   evcc_term_value(term), draft->words);
	}
	snprintf(text, sizeof(text), "events/%s", alias->name);
	return is_sound ? status
			: evcc_fail_on_file(search->plan->error, draft->pmu, text, alias->terms);
}

/*
 * Modes, periods and options mean the same on every PMU, so the kernel's table reads them, as if
 * for a raw code. *fields gets the set of terms that are left for this PMU.
 */
static int read_modifiers(const struct evcc_search *search, const struct evcc_name *name,
			  struct evcc_attempt *attempt, uint64_t *fields)
{
	const struct evcc_spec *typed = &search->spec;
	struct evcc_spec spec;
	char why[256];

	evcc_spec_start(&spec, "r0", 2);
	spec.group_count = typed->group_count;
	spec.is_cut = typed->is_cut;
	*fields = 0;
	for (size_t i = 0; i < typed->count; i++) {
		const struct evcc_spec_term *term = &typed->terms[i];
		const enum evcc_term_kind kind = evcc_kind_of_term(term);

		if (name->terms >> i & 1)
			continue;
		if (i < typed->inner_count && kind != EVCC_GENERAL_TERM) {
			*fields |= UINT64_C(1) << i;
			continue;
		}
		if ((kind == EVCC_SELECT_TERM ||
		     (!kind && term->name_length && term->name_length < term->length)) &&
		    i < typed->count - typed->group_count)
			return evcc_refuse_event(
				search->plan, search->index, EVCC_BAD_SPEC, "",
				"this PMU's fields go between slashes, as in NAME/edge,thresh=1/");
		spec.inner_count += i < typed->inner_count;
		spec.terms[spec.count++] = *term;
	}
	evcc_try_kernel_table(search->plan, search->plan->kinds, &spec, attempt);
	evcc_explain_request(&attempt->request, attempt->status, why, sizeof(why));
	return attempt->status ? evcc_refuse_event(search->plan, search->index, attempt->status, "",
						   "%s", why)
			       : 0;
}

int evcc_put_on_pmu(struct evcc_search *search, struct evcc_part *part, const char *pmu)
{
	struct evcc_plan *plan = search->plan;
	char cpus[EVCC_FILE_SIZE];
	int status;

	part->encoding.type = EVCC_NO_TYPE;
	part->encoding.pmu = part->opened.pmu = pmu;
	part->is_outside_cores = part->lacks_modes = !evcc_is_core_pmu(plan, pmu);
	status = part->is_outside_cores ? evcc_read_cpumask(&plan->options, pmu, cpus, plan->error)
					: EVCC_ABSENT;
	if (status)
		return status == EVCC_ABSENT ? 0 : status;
	if (!cpus[0])
		return evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, ENODEV, "",
				 "cannot open %.200s: none of the CPUs of %s is online",
				 evcc_spec_text(plan, part), pmu);
	if (part->encoding.exclude_kernel || part->encoding.exclude_user ||
	    part->encoding.options & EVCC_FILTER_OPTIONS)
		return evcc_refuse_event(plan, search->index, EVCC_BAD_SPEC,
					 "leave out the modifier",
					 "%s counts for the whole machine, in all modes", pmu);
	part->cpumask = evcc_keep_text(plan, cpus, strlen(cpus));
	return part->cpumask ? 0 : EVCC_SYSTEM;
}

static int add_draft(const struct evcc_draft *draft, const struct evcc_encoding *modifiers)
{
	struct evcc_plan *plan = draft->search->plan;
	const char *name = evcc_keep_text(plan, draft->name, strlen(draft->name));
	const char *unit = evcc_keep_text(plan, draft->unit, strlen(draft->unit));
	struct evcc_part *part =
		name && unit ? evcc_add_part(plan, draft->search->index, modifiers) : NULL;

	if (!part)
		return EVCC_SYSTEM;
	evcc_set_config_words(part, draft->words);
	part->encoding.name = part->stem = name;
	part->opened.unit = unit;
	part->is_per_package = draft->is_per_package;
	part->is_level = draft->is_level;
	for (size_t i = 0; i < draft->search->spec.inner_count; i++)
		part->has_typed_config |= evcc_term_is(&draft->search->spec.terms[i], "config");
	if (!evcc_parse_scale(draft->scale, &part->opened.scale))
		return evcc_fail_on_file(plan->error, draft->pmu, "events/*.scale", draft->scale);
	return evcc_put_on_pmu(draft->search, part, draft->pmu);
}

/* The term cpu=KIND, as in msr/tsc,cpu=cpu_core/, taken out of *fields; or null. */
static const struct evcc_spec_term *take_kind_term(const struct evcc_spec *spec, uint64_t *fields)
{
	for (size_t i = 0; i < spec->inner_count; i++) {
		const struct evcc_spec_term *term = &spec->terms[i];

		if (term->form == EVCC_WORD && term->length > 4 &&
		    !strncmp(term->text, "cpu=", 4)) {
			*fields &= ~(UINT64_C(1) << i);
			return term;
		}
	}
	return NULL;
}

/* Have the newest part opened only on the CPUs of that kind of core. */
static int keep_to_kind(const struct evcc_search *search, const struct evcc_spec_term *term)
{
	struct evcc_plan *plan = search->plan;
	struct evcc_part *part = evcc_newest_part(plan);
	char kind[sizeof(plan->pmus->name) + 1];

	snprintf(kind, sizeof(kind), "%.*s", (int)term->length - 4, term->text + 4);
	part->kept_to = evcc_cpus_of_pmu(plan, kind);
	if (!part->kept_to)
		return evcc_refuse_event(plan, search->index, EVCC_BAD_SPEC, "",
					 "this machine has no kind of core named %s", kind);
	if (!part->is_outside_cores || part->cpumask)
		return evcc_refuse_event(plan, search->index, EVCC_BAD_SPEC, "",
					 "cpu= is only for a PMU that every CPU has, such as msr");
	if (!evcc_targets_cpus(plan))
		return evcc_refuse_event(plan, search->index, EVCC_BAD_SPEC, "",
					 "it can be kept to %s only when whole CPUs are measured",
					 kind);
	return 0;
}

int evcc_add_sysfs_part(struct evcc_search *search, const char *pmu, const struct evcc_name *name,
			const struct evcc_uncore *event)
{
	struct evcc_draft draft = {search, pmu, {0}, "", "", "", false, false};
	const struct evcc_plan *plan = search->plan;
	const struct evcc_spec_term *kind;
	struct evcc_attempt modifiers;
	struct evcc_alias alias;
	uint64_t fields;
	int status = 0;

	if (event) {
		status = start_from_table(&draft, event);
	} else if (name->text) {
		status = evcc_read_alias(&plan->options, pmu, name->text, name->length, &alias,
					 plan->error);
		if (!status)
			status = start_from_alias(&draft, &alias);
		else if (status == EVCC_ABSENT && name->terms &&
			 evcc_read_raw(name->text, name->length, draft.words))
			status = 0;
	}
	if (!status)
		status = read_modifiers(search, name, &modifiers, &fields);
	if (status)
		return status;
	kind = take_kind_term(&search->spec, &fields);
	status = evcc_pack_terms(search, pmu, fields, draft.words);
	if (!status)
		status = add_draft(&draft, &modifiers.encoding);
	return status || !kind ? status : keep_to_kind(search, kind);
}
