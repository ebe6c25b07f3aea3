/* An input as the runtime sees it, for the commands that ask questions of it. */
#ifndef CLI_QUERY_H
#define CLI_QUERY_H

#include "cli/commands.h"

struct query {
	struct job job;
	const struct evcc_db *db;
	bool is_sound;      /* the input has no fault */
	struct map printed; /* findings */
};

/*
 * Load the first argument, whatever faults its CPUs have. Release query->job afterwards, whatever
 * the result.
 */
enum exit_status query_load(struct query *query, const struct options *options);

/* Fail on a fault in any CPU that --cpu chooses. */
enum exit_status query_check_cpus(struct query *query);

/* Both of the above. */
enum exit_status query_open(struct query *query, const struct options *options);

/* Whether the input is one model, which may be a hybrid. If not, says so. */
bool query_has_one_cpu(const struct query *query);

/* The CPU that a table was made from. */
const struct cpu *query_cpu(const struct query *query, const struct evcc_cpu *cpu);

/* Print the finding that withholds an entry, if it has one and it has not been printed. */
void query_print_defect(struct query *query, const struct evcc_cpu *cpu, uint32_t row);

#endif
