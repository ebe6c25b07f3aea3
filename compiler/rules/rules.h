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

/* plausible.c: the warnings about single entries, and then those below. */
void check_plausibility(struct findings *findings, const struct cpu *cpu, struct arena *scratch);

/* plausible.c: a list of counters as written, against the set that it gave. */
void check_counter_list(struct findings *findings, const struct event_places *at,
			uint32_t counters);

/* flags.c: x86 flags against each other and against the name. Returns whether one is suspect. */
bool check_flag_sense(struct findings *findings, const struct cpu *cpu, const struct entry *entry);

/* aliases.c: two names with one encoding. Entries marked in `suspect` already have a finding. */
void check_aliases(struct findings *findings, const struct cpu *cpu, const bool *suspect,
		   struct arena *scratch);

/* groups.c: CYCLES against the group whose registers it borrows. */
void check_cycles_counters(struct findings *findings, const struct cpu *cpu, struct arena *scratch);

/* Across inputs. */
void check_cpu_names(struct job *job);

#endif
