/* An input as the runtime sees it, for the commands that ask questions of it. */
#ifndef CLI_QUERY_H
#define CLI_QUERY_H

#include "cli/commands.h"

struct query {
	struct job job;
	const struct evcc_db *db;
	struct map printed; /* findings */
};

/* Load the first argument. Release query->job afterwards, whatever the result. */
enum exit_status query_open(struct query *query, const struct options *options);

/* Whether the input is one CPU, or the kinds of core of one. If not, says so. */
bool query_has_one_cpu(const struct query *query);

/* Print the finding that withholds an entry, if it has one and it has not been printed. */
void query_print_defect(struct query *query, const struct evcc_cpu *cpu, uint32_t row);

#endif
