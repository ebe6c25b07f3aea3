/* The machines that CPUs cover. */
#ifndef REVIEW_MACHINES_H
#define REVIEW_MACHINES_H

#include "review/meaning.h"

#define MOST_KINDS_OF_CORE 8

struct detected {
	struct evcc_cpu cpus[MOST_KINDS_OF_CORE];
	size_t count;
};

/* What a machine would get. Rows overlap and the first wins, so only the runtime can say. */
struct detected detect(struct version *version, const struct evcc_id *id);

/* By name, so the CPU may be of either version. */
bool is_among(const struct detected *detected, const struct cpu *cpu);

struct partners {
	size_t *items; /* indexes of the other version's CPUs */
	size_t count, capacity;
};

/*
 * For each CPU of `ours`, those of `theirs` that stand for the same hardware: the only one if each
 * has one, else the one with its name, else those that some machine would be detected as too.
 */
struct partners *find_partners(struct version *ours, struct version *theirs);

/* The machines that a CPU matches, as text that does not depend on order or spelling. */
const char *machines_text(const struct compared_cpu *model);

#endif
