/* Checks over a CPU's entries, whatever format they came from. Defects withhold their entries. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "ir/job.h"

/* Run them all. `scratch` is released after each CPU. */
void check_cpu(struct job *job, struct cpu *cpu, struct arena *scratch);

/* entries.c: each entry against the hardware. */
void check_entries(struct findings *findings, struct cpu *cpu);

/* groups.c: the members of each POWER group against each other. */
void check_groups(struct findings *findings, struct cpu *cpu, struct arena *scratch);

/* Across inputs. */
void check_cpu_names(struct job *job);

#endif
