/* An event outside the cores: one part for each box that has it. */
#include "core/boxes.h"
#include "core/match.h"
#include "core/modifiers.h"
#include "linux/plan/layers.h"

#include <stdio.h>
#include <string.h>

/* An uncore event of the tables, with the CPU whose model has it. */
struct evcc_found {
	struct evcc_uncore event;
	const struct evcc_db *db;
	const struct evcc_cpu *cpu; /* null for the tables that are for no CPU */
	struct evcc_cpu other;
};

static int find_in_tables(const struct evcc_plan *plan, const char *name, size_t length,
			  struct evcc_found *found)
{
	const struct evcc_kind *kind = plan->kinds;
	uint32_t cursor = 0;
	int status;

	found->db = kind->known ? kind->cpu.db : plan->db;
	found->cpu = kind->known ? &kind->cpu : NULL;
	status = found->db ? evcc_uncore_find(found->db, found->cpu, name, length, &found->event)
			   : EVCC_UNKNOWN_EVENT;
	while (status == EVCC_UNKNOWN_EVENT && kind->has_others &&
	       evcc_next_match(&kind->cpu, &kind->id, &cursor, &found->other)) {
		found->cpu = &found->other;
		status = evcc_uncore_find(found->db, found->cpu, name, length, &found->event);
	}
	return status;
}

/* Look up STEM.TERM, where STEM is the name up to any dot. */
static int find_joined(const struct evcc_search *search, const struct evcc_name *name,
		       const struct evcc_spec_term *term, struct evcc_found *found)
{
	const size_t stem = evcc_span(name->text, name->length, '.', '.');
	char joined[EVCC_NAME_MAX + 1];

	/* NAME=NUMBER is no mask, and the period that the planner adds has no text before it. */
	if ((term->form != EVCC_WORD && term->name_length) || term->text[-1] != ':' ||
	    stem + 1 + term->length > EVCC_NAME_MAX)
		return EVCC_UNKNOWN_EVENT;
	snprintf(joined, sizeof(joined), "%.*s.%.*s", (int)stem, name->text, (int)term->length,
		 term->text);
	return find_in_tables(search->plan, joined, strlen(joined), found);
}

/* NAME:MASK means NAME.MASK, and then the mask is part of *name. A second gives EVCC_BAD_SPEC. */
static int find_with_mask(const struct evcc_search *search, struct evcc_name *name,
			  struct evcc_found *found)
{
	const struct evcc_spec *spec = &search->spec;
	const bool has_dot = memchr(name->text, '.', name->length);
	const struct evcc_spec_term *mask = NULL;

	for (size_t i = 0; i < spec->count - spec->group_count; i++) {
		if (find_joined(search, name, &spec->terms[i], found) == EVCC_UNKNOWN_EVENT)
			continue;
		/* A mask such as S must not pass for perf's letter. */
		if (mask || has_dot)
			return EVCC_BAD_SPEC;
		mask = &spec->terms[i];
		name->terms |= UINT64_C(1) << i;
	}
	return mask ? find_joined(search, name, mask, found)
		    : find_in_tables(search->plan, name->text, name->length, found);
}

/* Returns 0, EVCC_ABSENT or a refusal. An event that is withheld is judged once it has a PMU. */
static int find_event(const struct evcc_search *search, struct evcc_name *name,
		      struct evcc_found *found)
{
	const int status = name->text ? find_with_mask(search, name, found) : EVCC_UNKNOWN_EVENT;

	if (status == EVCC_NEEDS_MASK)
		return evcc_refuse_event(search->plan, search->index, status, "",
					 "it only starts the names of uncore events, such as %s",
					 found->event.name);
	if (status == EVCC_BAD_SPEC)
		return evcc_refuse_event(search->plan, search->index, status,
					 "count each by itself, or give NAME/umask=N/",
					 "the masks of an uncore event do not combine");
	return status == EVCC_UNKNOWN_EVENT ? EVCC_ABSENT : 0;
}

/* The first event of that name that is for this PMU. */
static bool choose_namesake(const struct evcc_plan *plan, const struct evcc_found *found,
			    const char *pmu, struct evcc_uncore *event)
{
	*event = found->event;
	while (!evcc_pmu_has_event(&plan->options, pmu, event)) {
		if (!evcc_uncore_next_namesake(found->db, found->cpu, event))
			return false;
	}
	return true;
}

static int refuse_withheld_event(const struct evcc_search *search, const struct evcc_uncore *event)
{
	return evcc_refuse_event(search->plan, search->index, EVCC_WITHHELD, "",
				 "%s is withheld by the rule %s", event->name, event->withheld);
}

static int add_from_table(struct evcc_search *search, const char *pmu, const struct evcc_name *name,
			  const struct evcc_uncore *event)
{
	return event->withheld[0] ? refuse_withheld_event(search, event)
				  : evcc_add_sysfs_part(search, pmu, name, event);
}

/* Whether two PMUs have the same name but for their numbers. */
static bool are_of_one_family(const char *a, const char *b)
{
	static const char numbers[] = "0123456789_";
	const char *a_number = strrchr(a, '_');
	const char *b_number = strrchr(b, '_');

	/* Some are numbered by an address, in hex. */
	if (a_number && b_number && a_number - a == b_number - b &&
	    !strncmp(a, b, (size_t)(a_number - a)) &&
	    !a_number[1 + strspn(a_number + 1, "0123456789abcdef")] &&
	    !b_number[1 + strspn(b_number + 1, "0123456789abcdef")])
		return true;
	for (;; a++, b++) {
		a += strspn(a, numbers);
		b += strspn(b, numbers);
		if (*a != *b || !*a)
			return *a == *b;
	}
}

/* A bare name or a glob must not add up different things, such as two families' clocks. */
static int check_one_family(const struct evcc_search *search)
{
	const struct evcc_plan *plan = search->plan;
	const size_t start = plan->wanted[search->index].first_part;

	for (size_t i = start; i < plan->part_count; i++) {
		const char *first = plan->parts[start].opened.pmu;
		const char *other = plan->parts[i].opened.pmu;

		if (!are_of_one_family(first, other))
			return evcc_refuse_event(plan, search->index, EVCC_AMBIGUOUS,
						 "name the PMU, as in PMU/NAME/",
						 "both %s and %s have such an event", first, other);
	}
	return 0;
}

static bool has_parts(const struct evcc_search *search)
{
	return search->plan->part_count > search->plan->wanted[search->index].first_part;
}

static int refuse_for_no_box(const struct evcc_search *search, const struct evcc_uncore *event)
{
	const struct evcc_plan *plan = search->plan;
	const char *text = plan->wanted[search->index].text;

	if (event->withheld[0])
		return refuse_withheld_event(search, event);
	if (event->lacks_driver)
		evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, 0, "",
			  "cannot open %.200s: Linux has no driver for its PMU, %s", text,
			  event->pmu);
	else
		evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, 0,
			  "a virtual machine hides the uncore; elsewhere load its driver, such as "
			  "intel_uncore or amd_uncore, or use a newer kernel",
			  "cannot open %.200s: the kernel has no PMU named %s%s%s", text,
			  event->driver_pmu[0] ? event->driver_pmu : event->pmu,
			  event->compat[0] ? " with the identifier " : "", event->compat);
	return EVCC_SYSTEM;
}

/* Where a file repeats an event on a PMU that has no driver, that copy is only a last resort. */
static int add_on_every_box(struct evcc_search *search, const struct evcc_name *name,
			    const struct evcc_found *found)
{
	const struct evcc_pmu_list *pmus = &search->plan->all_pmus;
	struct evcc_uncore event;
	int status = 0;

	for (int lacks_driver = 0; lacks_driver < 2 && !has_parts(search); lacks_driver++) {
		for (size_t i = 0; !status && i < pmus->count; i++) {
			if (choose_namesake(search->plan, found, pmus->names[i], &event) &&
			    event.lacks_driver == lacks_driver)
				status = add_from_table(search, pmus->names[i], name, &event);
		}
	}
	if (status)
		return status;
	return has_parts(search) ? check_one_family(search)
				 : refuse_for_no_box(search, &found->event);
}

/* A sum must not lack a box of its family. `lacking` marks each PMU that was asked in vain. */
static int check_none_missed(const struct evcc_search *search, const bool *lacking)
{
	const struct evcc_plan *plan = search->plan;

	for (size_t i = 0; i < plan->all_pmus.count; i++) {
		const char *pmu = plan->all_pmus.names[i];

		if (lacking[i] && (!has_parts(search) ||
				   are_of_one_family(pmu, evcc_newest_part(plan)->opened.pmu)))
			return evcc_refuse_event(plan, search->index, EVCC_UNKNOWN_EVENT,
						 "evprof list shows the events of this machine",
						 "the PMU %s has no event or term of that name",
						 pmu);
	}
	return 0;
}

static int add_aliases(struct evcc_search *search, const struct evcc_name *name)
{
	const struct evcc_pmu_list *pmus = &search->plan->all_pmus;
	bool *lacking = evcc_keep(search->plan, pmus->count);

	if (!lacking)
		return EVCC_SYSTEM;
	for (size_t i = 0; i < pmus->count; i++) {
		const int status = evcc_add_sysfs_part(search, pmus->names[i], name, NULL);

		if (status < 0)
			return status;
		lacking[i] = status == EVCC_ABSENT;
	}
	if (!has_parts(search))
		return EVCC_ABSENT;
	return check_one_family(search) ? EVCC_AMBIGUOUS : check_none_missed(search, lacking);
}

int evcc_add_parts_by_name(struct evcc_search *search)
{
	const struct evcc_spec *spec = &search->spec;
	struct evcc_plan *plan = search->plan;
	struct evcc_name name = evcc_leading_name(spec);
	struct evcc_found found;
	int status = evcc_list_pmus(&plan->options, &plan->all_pmus, plan->error);

	if (!status)
		status = find_event(search, &name, &found);
	if (status < 0)
		return status;
	return status ? add_aliases(search, &name) : add_on_every_box(search, &name, &found);
}

/* PMU/.../ on one box. EVCC_ABSENT means that the box lacks the name. */
static int add_on_box(struct evcc_search *search, const char *pmu)
{
	struct evcc_uncore event;
	struct evcc_found found;
	struct evcc_name name;
	int status = evcc_name_in_terms(search, pmu, &name);

	if (!status)
		status = find_event(search, &name, &found);
	if (status < 0)
		return status;
	if (!status && choose_namesake(search->plan, &found, pmu, &event))
		return add_from_table(search, pmu, &name, &event);
	return evcc_add_sysfs_part(search, pmu, &name, NULL);
}

static int add_on_named_boxes(struct evcc_search *search, const char *typed,
			      enum evcc_pmu_naming naming)
{
	struct evcc_plan *plan = search->plan;
	bool *lacking = evcc_keep(plan, plan->all_pmus.count);
	int status = lacking ? 0 : EVCC_SYSTEM;

	for (size_t i = 0; status >= 0 && i < plan->all_pmus.count; i++) {
		if (evcc_pmu_is_named(&plan->options, plan->all_pmus.names[i], typed, naming)) {
			status = add_on_box(search, plan->all_pmus.names[i]);
			lacking[i] = status == EVCC_ABSENT;
		}
	}
	if (status >= 0)
		status = check_one_family(search);
	if (!status)
		status = check_none_missed(search, lacking);
	return status || has_parts(search) ? status : EVCC_ABSENT;
}

/* What Linux calls a family that the tables call otherwise, as uncore_mdf_sbo is; or null. */
static const char *driver_name_of(const struct evcc_plan *plan, const char *typed)
{
	struct evcc_uncore event;

	event.name = NULL;
	while (plan->kinds->known &&
	       evcc_uncore_next(plan->kinds->cpu.db, &plan->kinds->cpu, &event)) {
		if (event.driver_pmu[0] &&
		    !strcmp(evcc_without_uncore(event.pmu), evcc_without_uncore(typed)))
			return event.driver_pmu;
	}
	return NULL;
}

/* uncore_imc_* means the boxes of uncore_imc, if there are any, and not uncore_imc_free_running. */
static int add_on_starred_family(struct evcc_search *search)
{
	char family[sizeof(search->head)];
	const size_t length = strcspn(search->head, "*?[");

	if (length < 2 || strcmp(search->head + length - 1, "_*") != 0)
		return EVCC_ABSENT;
	snprintf(family, sizeof(family), "%.*s", (int)length - 1, search->head);
	return add_on_named_boxes(search, family, EVCC_BY_PATTERN);
}

int evcc_add_parts_by_pmu(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	int status = evcc_list_pmus(&plan->options, &plan->all_pmus, plan->error);
	struct evcc_found found;
	const char *driver;

	status = status ? status : add_on_starred_family(search);
	for (int naming = EVCC_BY_NAME; status == EVCC_ABSENT && naming < EVCC_PMU_NAMINGS;
	     naming++) {
		/* To read every PMU's alias is a waste if this is NAME/TERMS/. */
		if (naming == EVCC_BY_ALIAS &&
		    find_in_tables(plan, search->head, strlen(search->head), &found) !=
			    EVCC_UNKNOWN_EVENT)
			return EVCC_ABSENT;
		status = add_on_named_boxes(search, search->head, (enum evcc_pmu_naming)naming);
	}
	driver = status == EVCC_ABSENT ? driver_name_of(plan, search->head) : NULL;
	return driver ? add_on_named_boxes(search, driver, EVCC_BY_PATTERN) : status;
}

int evcc_find_pmu_by_type(struct evcc_search *search, struct evcc_part *part)
{
	struct evcc_plan *plan = search->plan;
	const uint32_t wanted = part->encoding.type;
	char label[48];
	int status;

	if (wanted < PERF_TYPE_MAX || wanted > INT32_MAX)
		return 0;
	snprintf(label, sizeof(label), "%u:0x%llx", (unsigned)wanted,
		 (unsigned long long)part->encoding.config);
	part->stem = evcc_keep_text(plan, label, strlen(label));
	status = part->stem ? evcc_list_pmus(&plan->options, &plan->all_pmus, plan->error)
			    : EVCC_SYSTEM;
	for (size_t i = 0; !status && i < plan->all_pmus.count; i++) {
		const char *pmu = plan->all_pmus.names[i];
		uint32_t type;

		if (evcc_read_pmu_type(&plan->options, pmu, &type, NULL) || type != wanted)
			continue;
		status = evcc_put_on_pmu(search, part, pmu);
		part->opened.partial = !part->is_outside_cores && plan->pmu_count > 1;
		part->opened.pmu = part->is_outside_cores || part->opened.partial ? pmu : "";
		return status;
	}
	if (!status)
		evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, 0, "",
			  "cannot open %s: the kernel has no PMU of that type", label);
	return EVCC_SYSTEM;
}
