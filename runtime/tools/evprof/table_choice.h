/* --cpu and --cpuid: tables in place of detection. */
#ifndef EVPROF_TABLE_CHOICE_H
#define EVPROF_TABLE_CHOICE_H

#include "tools/common/named_cpus.h"

#include <evcc/linux.h>

struct table_choice {
	const char *name, *cpuid; /* the options, or null */
	size_t count;             /* 0 for detection */
	struct evcc_cpu cpus[MOST_KINDS];
};

/*
 * Fill in the CPUs, and point options->cpu at the first. The options must already describe the
 * machine. Only a listing can take a hybrid that this machine is not. Returns the exit status.
 */
int choose_tables(struct table_choice *choice, struct evcc_options *options, bool is_listing);

#endif
