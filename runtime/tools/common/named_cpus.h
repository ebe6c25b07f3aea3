/* The CPUs that a name means in a tool's built-in tables. */
#ifndef TOOLS_COMMON_NAMED_CPUS_H
#define TOOLS_COMMON_NAMED_CPUS_H

#include "tools/common/cpu_names.h"

#include <evcc.h>

struct named_cpus {
	size_t count; /* several for a hybrid's model; 0 if the name has not exactly one meaning */
	struct evcc_cpu cpus[MOST_KINDS];

	bool is_ambiguous;
	struct name_list others; /* with no CPU: the meanings, or else near names; may be empty */
};

void find_named_cpus(const struct evcc_db *db, const char *typed, struct named_cpus *found);

#endif
