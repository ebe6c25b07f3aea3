#include "cli/options.h"
#include "base/terminal.h"

#include <getopt.h>

/* getopt_long returns the bit, moved above the values of the short options. */
#define LONG(bit) ((bit) << 8)

static const struct option long_options[] = {
	{"output", required_argument, NULL, LONG(OPTION_OUTPUT)},
	{"cpu", required_argument, NULL, LONG(OPTION_CPU)},
	{"event", required_argument, NULL, LONG(OPTION_EVENT)},
	{"exclude", required_argument, NULL, LONG(OPTION_EXCLUDE)},
	{"exclude-cpu", required_argument, NULL, LONG(OPTION_EXCLUDE_CPU)},
	{"no-descriptions", no_argument, NULL, LONG(OPTION_NO_DESCRIPTIONS)},
	{"name", required_argument, NULL, LONG(OPTION_NAME)},
	{"standalone", optional_argument, NULL, LONG(OPTION_STANDALONE)},
	{"constants", no_argument, NULL, LONG(OPTION_CONSTANTS)},
	{"depfile", required_argument, NULL, LONG(OPTION_DEPFILE)},
	{"verify", no_argument, NULL, LONG(OPTION_VERIFY)},
	{"Werror", no_argument, NULL, LONG(OPTION_WERROR)},
	{"format", required_argument, NULL, LONG(OPTION_FORMAT)},
	{"cpuid", required_argument, NULL, LONG(OPTION_CPUID)},
	{"counting", no_argument, NULL, LONG(OPTION_COUNTING)},
	{"base", required_argument, NULL, LONG(OPTION_BASE)},
	{"against", required_argument, NULL, LONG(OPTION_AGAINST)},
	{"fix", no_argument, NULL, LONG(OPTION_FIX)},
	{"allocate", no_argument, NULL, LONG(OPTION_ALLOCATE)},
	{"help", no_argument, NULL, LONG(OPTION_HELP)},
	{"version", no_argument, NULL, LONG(OPTION_VERSION)},
	{0},
};

static const char *option_name(unsigned bit)
{
	const struct option *option = long_options;

	while ((unsigned)option->val != LONG(bit))
		option++;
	return option->name;
}

static const char **value_of(struct options *options, unsigned bit)
{
	switch (bit) {
	case OPTION_OUTPUT:
		return &options->output;
	case OPTION_NAME:
		return &options->name;
	case OPTION_STANDALONE:
		return &options->standalone;
	case OPTION_DEPFILE:
		return &options->depfile;
	case OPTION_FORMAT:
		return &options->format;
	case OPTION_CPUID:
		return &options->cpuid;
	case OPTION_BASE:
		return &options->base;
	case OPTION_AGAINST:
		return &options->against;
	default:
		return NULL;
	}
}

static bool take_option(const struct command *command, struct options *options, unsigned bit)
{
	const char **value = value_of(options, bit);

	if (!((command->options | OPTION_HELP | OPTION_VERSION) & bit)) {
		complain("--%s does not go with %s", option_name(bit),
			 command->name[0] ? command->name : "compiling");
		return false;
	}
	if (value && options->given & bit) {
		complain("--%s is given twice", option_name(bit));
		return false;
	}
	options->given |= bit;
	if (value)
		*value = optarg;
	else if (bit == OPTION_CPU || bit == OPTION_EXCLUDE_CPU)
		options->cpus.items[options->cpus.count++] =
			(struct glob){.pattern = optarg, .excludes = bit == OPTION_EXCLUDE_CPU};
	else if (bit == OPTION_EXCLUDE)
		options->excluded_events.items[options->excluded_events.count++].pattern = optarg;
	else if (bit == OPTION_EVENT)
		options->events.items[options->events.count++].pattern = optarg;
	return true;
}

static bool has_format(const struct command *command, const char *format)
{
	struct text rest = text_of(command->formats);
	struct text known;

	while (text_split(&rest, '|', &known)) {
		if (text_equal(known, text_of(format)))
			return true;
	}
	complain("unknown format '%s': %s has %s", format, command->name, command->formats);
	return false;
}

/* 0 for an option that is unknown, which has then been said. */
static unsigned bit_of(int found)
{
	if (found == 'o' || found == 'h')
		return found == 'o' ? OPTION_OUTPUT : OPTION_HELP;
	if (found != 'W')
		return (unsigned)found >> 8;
	if (!strcmp(optarg, "error"))
		return OPTION_WERROR;
	complain("unknown option -W%s: there is only -Werror", optarg);
	return 0;
}

bool options_parse(const struct command *command, int argc, char **argv, struct arena *arena,
		   struct options *options)
{
	int found;

	*options = (struct options){.format = "text"};
	options->cpus.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	options->events.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	options->excluded_events.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	while ((found = getopt_long(argc, argv, "ho:W:", long_options, NULL)) != -1) {
		const unsigned bit = bit_of(found);

		if (!bit || !take_option(command, options, bit))
			return false;
	}
	options->arguments = argv + optind;
	options->argument_count = (size_t)(argc - optind);
	if (options->given & (OPTION_HELP | OPTION_VERSION))
		return true;
	if (options->argument_count < command->least_arguments) {
		complain("too few arguments");
		return false;
	}
	if (options->argument_count > command->most_arguments) {
		complain("unexpected argument '%s'", options->arguments[command->most_arguments]);
		return false;
	}
	return !(options->given & OPTION_FORMAT) || has_format(command, options->format);
}
