/* An input as the runtime sees it, for the commands that ask questions of it. */
#ifndef CLI_QUERY_QUERY_H
#define CLI_QUERY_QUERY_H

#include "base/json.h"
#include "cli/commands.h"

#include <evcc/uncore.h>

struct query {
	struct job job;
	const struct evcc_db *db;
	yajl_gen json;      /* null unless that is the format */
	bool is_sound;      /* the input has no fault */
	struct map printed; /* findings */
};

/* Load the first argument, whatever faults its CPUs have. Close the query even if this fails. */
enum exit_status query_load(struct query *query, const struct options *options);

/* Fail on a fault in any CPU that --cpu chooses. */
enum exit_status query_check_cpus(struct query *query);

/* Both of the above, for an input of one model, perhaps a hybrid, or of system tables alone. */
enum exit_status query_open(struct query *query, const struct options *options);
void query_close(struct query *query);

/* The CPU that a table was made from. */
const struct cpu *query_cpu(const struct query *query, const struct evcc_cpu *cpu);

/* Print a defect, unless it is null, waived or already printed. */
void query_print_finding(struct query *query, const struct finding *defect);

/* The same, for the one that withholds an entry or an uncore event. */
void query_print_defect(struct query *query, const struct evcc_cpu *cpu, uint32_t row);
void query_print_uncore_defect(struct query *query, const struct evcc_uncore *event);

/* The model or system table that an uncore event comes from, and its entry there. */
const struct model *query_uncore_owner(const struct query *query, const struct evcc_uncore *event);
const struct entry *query_uncore_entry(const struct query *query, const struct evcc_uncore *event);

/* An encoding as one line for people. */
void print_encoding(const struct evcc_encoding *encoding);

/* Add its keys to an open object, and print that. */
void print_encoding_json(yajl_gen json, const char *spec, const struct evcc_encoding *encoding);

/* One line that `perf -e` takes. The encoding has a config. */
void print_encoding_for_perf(const struct evcc_encoding *encoding);

/* A line of a listing: a name, padded to a width, and a text. */
void print_columns(const char *name, int width, const char *text);

#endif
