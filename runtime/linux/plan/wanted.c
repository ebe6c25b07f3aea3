/* From the caller's specs to events: a group in braces gives one for each member. */
#include "linux/plan/steps.h"

#include <string.h>

/* No group can be read at once with more: see perf_event_validate_size in Linux's events/core.c. */
#define MOST_IN_BRACES 2048

/* Only a text with a brace is split. To split "a,b" would shift the index of every later spec. */
static bool is_group(const char *spec)
{
	struct evcc_list list = {.rest = strchr(spec, '{') ? spec : NULL};

	while (evcc_list_next(&list) && !list.in_group)
		continue;
	return list.in_group || list.fault;
}

static int count_events(const struct evcc_plan *plan, const char *spec, size_t *count)
{
	struct evcc_list list = {.rest = is_group(spec) ? spec : NULL};
	size_t members = 0;

	*count += !list.rest;
	while (!list.fault && evcc_list_next(&list)) {
		members = list.in_group && !list.leads_group ? members + 1 : 1;
		if (!list.length)
			list.fault = "the list has an empty event";
		else if (members > MOST_IN_BRACES)
			list.fault = "the group is past the limit of 2,048 events";
		++*count;
	}
	if (list.fault) {
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "", "%.200s: %s", spec, list.fault);
		return EVCC_BAD_SPEC;
	}
	if (*count > EVCC_MAX_SPECS)
		return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "one open takes at most %d events", EVCC_MAX_SPECS);
	return 0;
}

static int add_members(struct evcc_plan *plan, const char *spec, const struct evcc_error *refusal)
{
	struct evcc_list list = {.rest = spec};
	size_t group = EVCC_NO_GROUP;

	while (evcc_list_next(&list)) {
		const size_t size = evcc_list_print(&list, NULL, 0) + 1;
		const char *text = evcc_keep_text(plan, list.event, list.length);
		char *whole = evcc_keep(plan, size);

		if (!text || !whole)
			return EVCC_SYSTEM;
		evcc_list_print(&list, whole, size);
		group = list.leads_group ? plan->spec_count : list.in_group ? group : EVCC_NO_GROUP;
		plan->wanted[plan->spec_count++] =
			(struct evcc_wanted){text, whole, group, 0, refusal};
	}
	return 0;
}

static int add_single(struct evcc_plan *plan, const char *spec, const struct evcc_error *refusal)
{
	const char *text = evcc_keep_text(plan, spec, strlen(spec));

	plan->wanted[plan->spec_count++] =
		(struct evcc_wanted){text, text, EVCC_NO_GROUP, 0, refusal};
	return text ? 0 : EVCC_SYSTEM;
}

int evcc_split_groups(struct evcc_plan *plan, const char *const *specs, size_t count)
{
	size_t events = 0;
	int status = 0;

	for (size_t i = 0; !status && i < count; i++)
		status = count_events(plan, specs[i], &events);
	if (status)
		return status;
	plan->wanted = evcc_keep(plan, events * sizeof(*plan->wanted));
	if (!plan->wanted)
		return EVCC_SYSTEM;
	for (size_t i = 0; !status && i < count; i++) {
		const struct evcc_error *refusal = plan->refusals ? plan->refusals[i] : NULL;

		status = is_group(specs[i]) ? add_members(plan, specs[i], refusal)
					    : add_single(plan, specs[i], refusal);
	}
	return status;
}
