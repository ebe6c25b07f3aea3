/* Choosing the command, and running it. */
#include "options/options.h"
#include "tools/common/environment.h"

#include <stdlib.h>
#include <string.h>

static const struct {
	const char *name;
	enum command command;
	int (*run)(const struct request *request);
} commands[] = {{"list", LIST, run_list}, {"stat", STAT, run_stat}, {"record", RECORD, run_record}};

static int take_environment(struct evcc_options *options, struct evcc_id *id)
{
	const struct machine_variables variables = read_machine_variables();
	const char *cpuid = variables.cpuid;

	options->sysfs = variables.sysfs;
	options->procfs = variables.procfs;
	options->id = cpuid ? id : NULL;
	if (cpuid && evcc_id_parse(cpuid, id))
		return say(EXIT_TROUBLE,
			   "PERF_CPUID is '%s', which is no CPU id such as GenuineIntel-6-5E-3",
			   cpuid);
	return GO_ON;
}

static int take_tables(enum command command, struct request *request)
{
	const int status = choose_tables(&request->tables, &request->options, command == LIST);

	return status ? status : GO_ON;
}

static int print_plans(enum command command, const struct request *request)
{
	int status = 0;

	for (size_t i = 0; !status && i < request->scope_count; i++)
		status = print_plan(&request->scopes[i], command == STAT ? EVCC_COUNTING : 0);
	return status;
}

static int run_command(enum command command, int (*run)(const struct request *request), int count,
		       char **words)
{
	struct request request = {
		.options.target = EVCC_TARGET_COMMAND, .operands = words + count, .runs = 1};
	int status = take_options(command, count, words, &request);
	struct evcc_id id;

	if (status == GO_ON)
		status = take_environment(&request.options, &id);
	if (status == GO_ON)
		status = take_tables(command, &request);
	if (status == GO_ON && command != LIST)
		status = check_request(command, &request);
	if (status == GO_ON && request.dry_run)
		status = print_plans(command, &request);
	if (status == GO_ON)
		status = run(&request);
	free(request.specs);
	free(request.metrics);
	free(request.cgroups);
	free(request.scopes);
	free((void *)request.options.pids);
	return status;
}

int main(int argc, char **argv)
{
	setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
	if (argc < 2) {
		fputs(usage, stderr);
		return EXIT_TROUBLE;
	}
	for (size_t i = 0; i < sizeof(commands) / sizeof(commands[0]); i++) {
		if (!strcmp(argv[1], commands[i].name))
			return run_command(commands[i].command, commands[i].run, argc - 1,
					   argv + 1);
	}
	if (!strcmp(argv[1], "--version"))
		return print_version();
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help"))
		return print_usage();
	if (!strcmp(argv[1], "report") || !strcmp(argv[1], "script") ||
	    !strcmp(argv[1], "annotate"))
		return say(EXIT_TROUBLE, "evprof has no %s; perf %s reads its recordings", argv[1],
			   argv[1]);
	return say(EXIT_TROUBLE, "unknown command '%s'; the commands are list, stat and record",
		   argv[1]);
}
