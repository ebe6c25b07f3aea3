#include "base/terminal.h"
#include "cli/cpu_choice.h"

#include <errno.h>

static const struct command *const commands[] = {
	&compile_command, &check_command,  &diff_command,   &list_command,
	&encode_command,  &decode_command, &metric_command, &explain_command,
};

static const char cpu_help[] =
	"\n--cpu takes a CPU's name, the last part of it, a glob, or native for this machine.\n"
	"  --cpuid ID   in its place: the CPU for a machine, such as GenuineIntel-6-5E-3\n"
	"               or 0x410fd070\n";

static void print_usage(FILE *stream, const struct command *only)
{
	const char *label = "usage:";

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const struct command *command = commands[i];

		if (only != command && only != &compile_command)
			continue;
		fprintf(stream, "%-6s evcc %s%s%s\n", label, command->name,
			command->name[0] ? " " : "", command->usage);
		label = "";
	}
}

static enum exit_status run(const struct command *command, struct options *options,
			    struct arena *arena)
{
	const bool takes_only_inputs = command == &compile_command || command == &check_command ||
				       command == &diff_command;
	const struct inputs inputs = {options->arguments,
				      takes_only_inputs ? options->argument_count : 1,
				      command == &diff_command};
	const enum exit_status status = choose_cpus(options, inputs, arena);

	/* That a machine has no CPU is an answer from list, and stops any other command. */
	if (status)
		return command == &list_command ? status : EXIT_TROUBLE;
	return command->run(options);
}

int main(int argc, char **argv)
{
	const struct command *command = &compile_command;
	enum exit_status status = EXIT_FINE;
	struct arena arena = {0};
	struct options options;

	for (size_t i = 1; argc > 1 && i < COUNT_OF(commands); i++) {
		if (!strcmp(argv[1], commands[i]->name))
			command = commands[i];
	}
	if (command != &compile_command) {
		argc--;
		argv++;
	}
	if (!options_parse(command, argc, argv, &arena, &options)) {
		print_usage(stderr, command);
		status = EXIT_TROUBLE;
	} else if (options.given & OPTION_HELP) {
		print_usage(stdout, command);
		printf("\n%s%s", command->help, command->options & OPTION_CPU ? cpu_help : "");
	} else if (options.given & OPTION_VERSION) {
		puts("evcc " EVCC_VERSION);
	} else {
		status = run(command, &options, &arena);
	}
	arena_release(&arena);
	if (fflush(stdout) || ferror(stdout)) {
		complain("cannot write the output: %s", strerror(errno));
		status = EXIT_TROUBLE;
	}
	return (int)status;
}
