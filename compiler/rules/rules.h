/* Running the checks that the table of rules names. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "ir/job.h"

/* `scratch` is released after each CPU. */
void check_cpu(struct job *job, struct cpu *cpu, struct arena *scratch);

/* Say what is known of each uncore PMU, and withhold the events that do not fit its layout. */
void check_uncore_layouts(struct job *job);

/* Across inputs. */
void check_cpu_names(struct job *job);

/* Once all is read: the files that were passed over because their names are slightly wrong. */
void check_file_names(struct job *job);

#endif
