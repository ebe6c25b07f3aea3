#include "base/terminal.h"
#include "cli/commands.h"

#include <getopt.h>

#define KEPT_IN(member) offsetof(struct options, member)

static const struct known_option {
	const char *name;
	enum option_bit bit;
	int argument;
	size_t value; /* where struct options keeps an argument that may not repeat; otherwise 0 */
} known_options[] = {
#define X(constant, name, argument, value) {name, OPTION_##constant, argument, value},
	OPTIONS(X)
#undef X
};

/* getopt_long returns the option's place, moved above the values of the short options. */
#define LONG(place) (256 + (int)(place))

static bool take_option(const struct command *command, struct options *options, unsigned bit)
{
	const struct known_option *known = known_options;

	while (known->bit != bit)
		known++;
	/* --cpuid goes wherever --cpu does. */
	if (!((command->options | OPTION_HELP | OPTION_VERSION) &
	      (bit == OPTION_CPUID ? OPTION_CPU : bit))) {
		complain("--%s does not go with %s", known->name,
			 command->name[0] ? command->name : "compiling");
		return false;
	}
	if (known->value && options->given & bit) {
		complain("--%s is given twice", known->name);
		return false;
	}
	options->given |= bit;
	if (known->value)
		memcpy((char *)options + known->value, &optarg, sizeof(optarg));
	else if (bit == OPTION_CPU || bit == OPTION_EXCLUDE_CPU)
		options->cpus.items[options->cpus.count++] =
			(struct glob){.pattern = optarg, .excludes = bit == OPTION_EXCLUDE_CPU};
	else if (bit == OPTION_EXCLUDE)
		options->excluded_events.items[options->excluded_events.count++].pattern = optarg;
	else if (bit == OPTION_EVENT)
		options->events.items[options->events.count++].pattern = optarg;
	else if (bit == OPTION_METRIC)
		options->metrics.items[options->metrics.count++].pattern = optarg;
	else if (bit == OPTION_SET)
		options->settings[options->setting_count++] = optarg;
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

/* 0 for a wrong option, after saying so. `word` is the last argument that getopt_long took. */
static unsigned bit_of(int found, const char *word)
{
	if (found == ':')
		complain("option '%s' requires an argument", word);
	else if (found == '?' && optopt >= LONG(0))
		complain("option '%s' takes no argument", word);
	else if (found == '?' && optopt)
		complain("unknown option '-%c'", optopt);
	else if (found == '?')
		complain("unknown or ambiguous option '%s'", word);
	if (found == 'o' || found == 'h')
		return found == 'o' ? OPTION_OUTPUT : OPTION_HELP;
	if (found != 'W')
		return found >= LONG(0) ? 1U << (found - LONG(0)) : 0;
	if (!strcmp(optarg, "error"))
		return OPTION_WERROR;
	complain("unknown option -W%s: there is only -Werror", optarg);
	return 0;
}

bool options_parse(const struct command *command, int argc, char **argv, struct arena *arena,
		   struct options *options)
{
	struct option long_options[COUNT_OF(known_options) + 1] = {{0}};
	int found;

	for (size_t i = 0; i < COUNT_OF(known_options); i++)
		long_options[i] = (struct option){known_options[i].name, known_options[i].argument,
						  NULL, LONG(i)};
	*options = (struct options){.format = "text"};
	options->cpus.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	options->events.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	options->excluded_events.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	options->metrics.items = NEW_ARRAY(arena, struct glob, (size_t)argc);
	options->settings = NEW_ARRAY(arena, const char *, (size_t)argc);
	/* The first colon silences getopt_long, which would print the user's text unescaped. */
	while ((found = getopt_long(argc, argv, ":ho:W:", long_options, NULL)) != -1) {
		const unsigned bit = bit_of(found, argv[optind - 1]);

		if (!bit || !take_option(command, options, bit))
			return false;
		if (bit == OPTION_CHANGE)
			*LIST_ADD(arena, &options->changes) = optarg;
	}
	options->arguments = argv + optind;
	options->argument_count = (size_t)(argc - optind);
	if (options->given & (OPTION_HELP | OPTION_VERSION))
		return true;
	if (options->argument_count < command->least_arguments) {
		complain("too few arguments: give %s", command->needs);
		return false;
	}
	if (options->argument_count > command->most_arguments) {
		complain("unexpected argument '%s'", options->arguments[command->most_arguments]);
		return false;
	}
	return !(options->given & OPTION_FORMAT) || has_format(command, options->format);
}
