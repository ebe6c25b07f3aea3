/* An event of the cores: one part for each kind of core that has it. */
#include "core/encode.h"
#include "core/modifiers.h"
#include "linux/plan/layers.h"

#include <string.h>

/* A status: the kind has the event, but none of the target's CPUs. */
#define OFF_TARGET 2

/* A glob that also covers other PMUs is not for the cores alone. */
static bool covers_other_pmus(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;

	if (!strpbrk(search->head, "*?[") ||
	    evcc_list_pmus(&plan->options, &plan->all_pmus, plan->error))
		return false;
	for (size_t i = 0; i < plan->all_pmus.count; i++) {
		const char *pmu = plan->all_pmus.names[i];

		if (!evcc_is_core_pmu(plan, pmu) &&
		    evcc_pmu_is_named(&plan->options, pmu, search->head, EVCC_BY_PATTERN))
			return true;
	}
	return false;
}

/* The kinds that stand before the spec's slash, as a set. "cpu" does for a machine's only one. */
static uint32_t named_kinds(const struct evcc_search *search)
{
	const struct evcc_plan *plan = search->plan;
	uint32_t kinds = 0;

	for (int naming = EVCC_BY_NAME; search->head[0] && !kinds && naming <= EVCC_BY_PATTERN;
	     naming++) {
		for (size_t i = 0; i < plan->kind_count; i++) {
			if (evcc_pmu_is_named(&plan->options,
					      evcc_pmu_of_kind(plan, &plan->kinds[i]), search->head,
					      (enum evcc_pmu_naming)naming) ||
			    (!plan->kinds[i].cpu.pmu[0] && !strcmp(search->head, "cpu")))
				kinds |= 1U << i;
		}
	}
	return kinds;
}

/* Take out the terms that only the PMU's format/ knows, such as Arm's `long`. Returns their set. */
static uint64_t set_aside_terms(const struct evcc_search *search, const char *pmu,
				struct evcc_spec *spec)
{
	uint64_t aside = 0;
	size_t kept = 0;

	for (size_t i = 0; i < search->spec.count; i++) {
		const struct evcc_spec_term *term = &search->spec.terms[i];
		struct evcc_format format;

		if (i < search->spec.inner_count && !evcc_kind_of_term(term) &&
		    evcc_read_field(&search->plan->options, pmu, term->text, term->name_length,
				    &format, NULL) != EVCC_ABSENT) {
			aside |= UINT64_C(1) << i;
			spec->inner_count--;
		} else {
			spec->terms[kept++] = *term;
		}
	}
	spec->count = kept;
	return aside;
}

/* Whether the terms did what modifiers could not, so that a label must keep its slashes. */
static bool needs_slashes(const struct evcc_attempt *attempt)
{
	const struct evcc_request *request = &attempt->request;
	const struct evcc_terms chosen = evcc_terms_in(&attempt->encoding);
	struct evcc_terms own;

	if (!request->replaced || request->row == EVCC_NONE)
		return request->replaced && request->spelling[0];
	own = evcc_terms_of(&attempt->cpu, request->row);
	return !attempt->own ||
	       request->replaced & evcc_fields_set(&own) & evcc_fields_differing(&own, &chosen);
}

static int add_encoded_part(struct evcc_search *search, const struct evcc_kind *kind,
			    const struct evcc_attempt *attempt, uint64_t aside)
{
	const struct evcc_encoding *encoding = &attempt->encoding;
	uint64_t words[EVCC_CONFIG_WORDS] = {encoding->config, encoding->config1, encoding->config2,
					     0};
	const int status =
		evcc_pack_terms(search, evcc_pmu_of_kind(search->plan, kind), aside, words);
	struct evcc_part *part =
		status ? NULL : evcc_add_part(search->plan, search->index, encoding);

	if (!part)
		return status ? status : EVCC_SYSTEM;
	if (words[0] != encoding->config && encoding->type != PERF_TYPE_RAW &&
	    encoding->type != EVCC_NO_TYPE)
		return evcc_refuse_event(search->plan, search->index, EVCC_BAD_SPEC,
					 "name the CPU's own event",
					 "the kernel's generic events have no fields in config");
	/* To choose a counter is to encode again, which would lose these terms. */
	part->kind = attempt->own && !aside && !evcc_is_generic(encoding->given) ? kind : NULL;
	part->lacks_modes = attempt->cpu.row->flags & EVCC_NO_MODES;
	part->stem = aside || needs_slashes(attempt) ? "" : NULL;
	evcc_set_config_words(part, words);
	return 0;
}

static int add_alias_part(struct evcc_search *search, const struct evcc_kind *kind, bool is_named)
{
	const struct evcc_spec *spec = &search->spec;
	const char *pmu = evcc_pmu_of_kind(search->plan, kind);
	struct evcc_name name = evcc_leading_name(spec);
	int status = is_named ? evcc_name_in_terms(search, pmu, &name) : 0;

	if (!status)
		status = spec->model || !evcc_machine_has_pmu(search->plan)
				 ? EVCC_ABSENT
				 : evcc_add_sysfs_part(search, pmu, &name, NULL);
	if (!status)
		evcc_newest_part(search->plan)->opened.pmu = kind->cpu.pmu;
	return status;
}

/* On a hybrid, the top half of a generic event's config may already hold a PMU's type. */
static void check_extended_type(const struct evcc_plan *plan, struct evcc_attempt *attempt)
{
	const struct evcc_encoding *encoding = &attempt->encoding;
	uint32_t type;

	if (!attempt->status && evcc_is_hardware_type(encoding->type) && encoding->config >> 32 &&
	    encoding->pmu[0] && !evcc_read_pmu_type(&plan->options, encoding->pmu, &type, NULL) &&
	    type != encoding->config >> 32)
		attempt->status =
			evcc_refuse(&attempt->request, EVCC_UNKNOWN_CPU,
				    "the top half of its config is the type of no kind of core");
}

/* Add the event's part on one kind. With EVCC_ABSENT, *attempt says why the kind lacks it. */
static int add_on_kind(struct evcc_search *search, const struct evcc_kind *kind, bool is_named,
		       struct evcc_attempt *attempt)
{
	const struct evcc_plan *plan = search->plan;
	struct evcc_spec spec = search->spec;
	const uint64_t aside =
		spec.inner_count ? set_aside_terms(search, evcc_pmu_of_kind(plan, kind), &spec) : 0;
	struct evcc_attempt other;
	int status = EVCC_ABSENT;

	if (is_named) {
		spec.pmu = kind->cpu.pmu[0] ? kind->cpu.pmu : "cpu";
		spec.pmu_length = strlen(spec.pmu);
	}
	evcc_try_tables(plan, kind, &spec, attempt);
	/* sysfs has the say on terms that no table can judge. */
	if (evcc_lacks_name(attempt) || (attempt->status && is_named && (aside || !kind->known)))
		status = add_alias_part(search, kind, is_named);
	if (status != EVCC_ABSENT)
		return status;
	/* As in cycles/cmask=1/, a generic event may need the CPU's own code. */
	if (kind->known &&
	    (evcc_lacks_name(attempt) || (attempt->status == EVCC_BAD_SPEC && !attempt->own))) {
		evcc_try_own_table(plan, kind, &spec, &other);
		if (!other.status || evcc_lacks_name(attempt))
			evcc_copy_attempt(attempt, &other);
	}
	check_extended_type(plan, attempt);
	if (evcc_lacks_name(attempt) || attempt->status == EVCC_UNKNOWN_MASK)
		return EVCC_ABSENT;
	return attempt->status ? evcc_refuse_attempt(search, attempt)
			       : add_encoded_part(search, kind, attempt, aside);
}

static int refuse_shared_pmu(const struct evcc_search *search)
{
	evcc_fail(search->plan->error, EVCC_CAUSE_SPEC, 0, "name an event that all the cores share",
		  "%.200s differs between kinds of core that the kernel gives one PMU",
		  search->plan->wanted[search->index].text);
	return EVCC_HYBRID;
}

/* The event's first part on this kind of core, or null. */
static const struct evcc_part *part_on_pmu(const struct evcc_search *search, const char *pmu)
{
	const struct evcc_plan *plan = search->plan;

	for (size_t i = plan->wanted[search->index].first_part; i < plan->part_count; i++) {
		if (!strcmp(plan->parts[i].opened.pmu, pmu))
			return &plan->parts[i];
	}
	return NULL;
}

/* Drop the newest part if an earlier one counts the same, or if it would have no CPU. */
static int drop_if_needless(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	const struct evcc_part *part = evcc_newest_part(plan);
	const struct evcc_part *twin = part_on_pmu(search, part->opened.pmu);
	const char *served = evcc_cpus_of_pmu(plan, part->opened.pmu);

	if (served && evcc_targets_cpus(plan) && !evcc_lists_meet(served, plan->chosen)) {
		plan->part_count--;
		return OFF_TARGET;
	}
	if (twin->encoding.config != part->encoding.config ||
	    twin->encoding.config1 != part->encoding.config1 ||
	    twin->encoding.config2 != part->encoding.config2)
		return refuse_shared_pmu(search);
	if (twin != part)
		plan->part_count--;
	return 0;
}

/* Of the kinds that lack a name, one with the event but not its mask explains that best. */
static bool explains_better(const struct evcc_attempt *attempt, const struct evcc_attempt *earlier)
{
	return attempt->request.row != EVCC_NONE || earlier->status == EVCC_UNKNOWN_CPU;
}

/* A kind that lacks the name is left out. Any other refusal, on any kind, refuses the spec. */
int evcc_add_core_parts(struct evcc_search *search, struct evcc_attempt *lacking)
{
	struct evcc_plan *plan = search->plan;
	const uint32_t named = covers_other_pmus(search) ? 0 : named_kinds(search);
	const size_t first = plan->part_count;
	struct evcc_attempt attempt;
	bool is_off_target = false;
	bool is_lacking = false;
	uint32_t left_out = 0;

	/* A table would take any Arm core's PMU for its own. */
	if (!named && evcc_is_arm_core_pmu(search->spec.pmu, search->spec.pmu_length))
		return evcc_refuse_event(plan, search->index, EVCC_UNKNOWN_EVENT, "",
					 "this machine has no such PMU; its first core's is %s",
					 evcc_pmu_of_kind(plan, plan->kinds));
	for (size_t i = 0; i < plan->kind_count; i++) {
		int status;

		if (named && !(named >> i & 1)) {
			left_out |= 1U << i;
			continue;
		}
		status = add_on_kind(search, &plan->kinds[i], named, &attempt);
		if (!status)
			status = drop_if_needless(search);
		if (status < 0)
			return status;
		is_off_target |= status == OFF_TARGET;
		if (status != EVCC_ABSENT)
			continue;
		if (!is_lacking || explains_better(&attempt, lacking))
			evcc_copy_attempt(lacking, &attempt);
		is_lacking = true;
		left_out |= 1U << i;
	}
	if (plan->part_count == first && is_off_target)
		return evcc_refuse_event(plan, search->index, EVCC_UNAVAILABLE, "",
					 "none of the chosen CPUs is of a kind that counts it");
	if (plan->part_count == first)
		return named || !evcc_lacks_name(lacking) ? evcc_refuse_attempt(search, lacking)
							  : EVCC_ABSENT;
	for (size_t i = 0; i < plan->kind_count; i++) {
		if (left_out >> i & 1 && part_on_pmu(search, plan->kinds[i].cpu.pmu))
			return refuse_shared_pmu(search);
	}
	for (size_t i = first; i < plan->part_count; i++)
		plan->parts[i].opened.partial = left_out && plan->parts[i].opened.pmu[0];
	return 0;
}
