/* --cpu native, short names and --cpuid, turned into the globs that the loaders take. */
#ifndef CLI_CPU_CHOICE_H
#define CLI_CPU_CHOICE_H

#include "cli/commands.h"

/* The arguments that are inputs, from the first on. */
struct inputs {
	char *const *paths;
	size_t count;
	bool are_versions; /* as for diff: a short name may mean another CPU in each */
};

/*
 * Replace options->cpus with globs over whole names. This takes a census of the inputs, which
 * reads no events. Returns EXIT_FINDINGS if no CPU is for the machine, after saying so.
 */
enum exit_status choose_cpus(struct options *options, struct inputs inputs, struct arena *arena);

/* Whether an input has at most one name for --cpu to choose, system tables aside. */
bool has_one_model(char *const *path);

#endif
