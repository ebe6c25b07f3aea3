/* Which CPUs of some tables a machine has. */
#ifndef CLI_NATIVE_H
#define CLI_NATIVE_H

#include "base/text.h"
#include "tools/common/cpu_names.h"

#include <evcc.h>

/* A machine that an id describes, or else the one that evcc runs on. */
struct machine {
	const char *shown; /* in messages */
	bool is_native;
	bool has_id;
	struct evcc_id id;
};

/* `cpuid` is null for this machine. Returns false after saying what is wrong. */
bool machine_start(struct machine *machine, const char *cpuid, struct arena *arena);

/* Store a CPU for each kind of core, and return how many: 0 if the tables have none. */
size_t machine_cpus(const struct machine *machine, const struct evcc_db *db,
		    struct evcc_cpu cpus[MOST_KINDS]);

#endif
