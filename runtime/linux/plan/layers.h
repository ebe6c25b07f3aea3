/*
 * The layers in which a name is looked for. Each call adds the parts of one event. One that returns
 * EVCC_ABSENT has added none and set no error, so the next layer may be tried.
 */
#ifndef EVCC_LINUX_LAYERS_H
#define EVCC_LINUX_LAYERS_H

#include "core/request.h"
#include "linux/plan/parts.h"

#include <evcc/uncore.h>

/* An event that is being looked for. */
struct evcc_search {
	struct evcc_plan *plan;
	size_t index; /* in plan->wanted */
	struct evcc_spec spec;
	char head[NAME_MAX + 1]; /* what stands before the slash; empty if none, or too long */
};

/* core_tables.c: the tables of one kind of core, and the kernel's events */

/* One table's answer to a spec. */
struct evcc_attempt {
	struct evcc_cpu cpu;
	struct evcc_request request;
	struct evcc_encoding encoding;
	bool own; /* the table is the kind's own */
	int status;
};

/* The request points at the attempt's CPU, so a plain copy would not do. */
EVCC_INTERNAL void evcc_copy_attempt(struct evcc_attempt *to, const struct evcc_attempt *from);

/* Whether the name means nothing to the table, or is for another kind of core. */
EVCC_INTERNAL bool evcc_lacks_name(const struct evcc_attempt *attempt);

EVCC_INTERNAL void evcc_try_tables(const struct evcc_plan *plan, const struct evcc_kind *kind,
				   struct evcc_spec *spec, struct evcc_attempt *result);

/* The kernel's events alone. */
EVCC_INTERNAL void evcc_try_kernel_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
					 const struct evcc_spec *spec,
					 struct evcc_attempt *attempt);

/* The kind's own table; unless the spec is table_only, also names like UNHALTED_CORE_CYCLES. */
EVCC_INTERNAL void evcc_try_own_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
				      const struct evcc_spec *spec, struct evcc_attempt *attempt);

/* unknown_names.c */

/* Put a table's refusal into plan->error, and return its status. */
EVCC_INTERNAL int evcc_refuse_attempt(struct evcc_search *search,
				      const struct evcc_attempt *attempt);

/* sysfs_events.c: one event on one PMU, packed by that PMU's format/ */

/* Where the name of an event is in its spec. */
struct evcc_name {
	const char *text; /* null if terms alone make up the event */
	size_t length;
	uint64_t terms; /* a bit for each term that is part of it */
};

/* Of NAME:MODIFIERS or NAME/TERMS/: what it starts with. */
static inline struct evcc_name evcc_leading_name(const struct evcc_spec *spec)
{
	return spec->pmu ? (struct evcc_name){spec->pmu, spec->pmu_length, 0}
			 : (struct evcc_name){spec->name, spec->name_length, 0};
}

/* Of PMU/TERMS/: the first word that is no term. */
EVCC_INTERNAL int evcc_name_in_terms(const struct evcc_search *search, const char *pmu,
				     struct evcc_name *name);

/* Its terms are `event`'s, or if that is null, those of the alias of that name. */
EVCC_INTERNAL int evcc_add_sysfs_part(struct evcc_search *search, const char *pmu,
				      const struct evcc_name *name,
				      const struct evcc_uncore *event);

/* Apply the terms between the slashes that have a bit in `chosen`, replacing what was there. */
EVCC_INTERNAL int evcc_pack_terms(const struct evcc_search *search, const char *pmu,
				  uint64_t chosen, uint64_t words[EVCC_CONFIG_WORDS]);

/* Give a part its PMU, whose name must outlast the plan, and that PMU's cpumask. */
EVCC_INTERNAL int evcc_put_on_pmu(struct evcc_search *search, struct evcc_part *part,
				  const char *pmu);

/* stems.c, once an event has all its parts */

EVCC_INTERNAL int evcc_choose_stems(struct evcc_search *search);

/* core_events.c */

/* With EVCC_ABSENT, *lacking is the refusal to give if no other layer has the name. */
EVCC_INTERNAL int evcc_add_core_parts(struct evcc_search *search, struct evcc_attempt *lacking);

/* uncore_events.c */

/* PMU/.../, for the PMUs outside the cores. */
EVCC_INTERNAL int evcc_add_parts_by_pmu(struct evcc_search *search);

/* NAME or NAME/.../, from the tables' uncore events or else from any PMU's aliases. */
EVCC_INTERNAL int evcc_add_parts_by_name(struct evcc_search *search);

/* Give a part that was written as TYPE:CONFIG the PMU that has that type. */
EVCC_INTERNAL int evcc_find_pmu_by_type(struct evcc_search *search, struct evcc_part *part);

#endif
