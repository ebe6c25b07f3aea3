/* Which CPUs of two versions stand for the same hardware. */
#ifndef REVIEW_PARTNERS_H
#define REVIEW_PARTNERS_H

#include "review/meaning.h"

struct partners {
	size_t *items; /* indexes of the other version's CPUs */
	size_t count, capacity;
};

/*
 * For each CPU of `ours`, those of `theirs` that stand for the same hardware: the only one if each
 * has one, else the one with its name, else those that some machine would be detected as too.
 */
struct partners *find_partners(struct version *ours, struct version *theirs);

#endif
