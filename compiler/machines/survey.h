/*
 * Which machines get which CPU, and how that differs between two versions. Sets overlap and the
 * first that matches wins, so the answers come from the runtime, given each version's tables.
 */
#ifndef MACHINES_SURVEY_H
#define MACHINES_SURVEY_H

#include "base/map.h"
#include "ir/job.h"

#define MOST_KINDS_OF_CORE 8

struct detected {
	struct evcc_cpu cpus[MOST_KINDS_OF_CORE];
	size_t count;
};

/* The CPUs that a machine gets; none if `tables` is null. */
struct detected detect(const struct evcc_db *tables, const struct evcc_id *id);

/* By name, so the CPU may be of either version. */
bool is_among(const struct detected *detected, const struct cpu *cpu);

/* Whether two databases list the same sets for the same CPUs in the same order. */
bool same_machines(const struct database *old, const struct database *new);

/* How the machines of one CPU differ between two versions. */
struct reach {
	bool rows_differ;      /* its own sets stand for other machines */
	const char *old, *new; /* what a machine that it won or lost is detected as; or null */
	uint8_t held[2];       /* survey.c's own, for the old version and the new */
};

/* Map CPU names to their struct reach. False if it was too much work. */
bool survey_machines(struct map *reaches, const struct job *old, const struct evcc_db *old_tables,
		     const struct job *new, const struct evcc_db *new_tables);

#endif
