#include "base/terminal.h"
#include "cli/commands.h"
#include "tools/common/cpu_names.h"

/* From review/examples.sh: for each rule, a form feed, its name, a newline and its examples. */
extern const unsigned char rule_examples[];

static const char *const consequences[LEVEL_COUNT] = {
	[LEVEL_WARNING] = "it fails only with -Werror",
	[LEVEL_FAILING] = "it fails `evcc check`",
	[LEVEL_DEFECT] = "the entry is withheld",
	[LEVEL_FATAL] = "nothing is compiled",
};

static void refuse_rule(const char *name)
{
	struct meanings near = {.typed = name};

	for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
		meanings_offer(&near, rules[rule].name);
	if (near.count)
		complain("there is no rule '%s'; did you mean %s?", name,
			 meanings_list(&near).text);
	else
		complain("there is no rule '%s'; 'evcc explain' lists them", name);
}

static enum exit_status explain(const struct options *options)
{
	struct text rest = text_of((const char *)rule_examples);
	struct text examples;
	struct text name;
	enum rule_id rule;

	if (!options->argument_count) {
		for (rule = 0; rule < RULE_COUNT; rule++)
			printf("%-24s %-8s %s\n", rules[rule].name, level_name(rules[rule].level),
			       rules[rule].summary);
		return EXIT_FINE;
	}
	rule = rule_named(text_of(options->arguments[0]));
	if (rule == RULE_COUNT) {
		refuse_rule(options->arguments[0]);
		return EXIT_TROUBLE;
	}
	printf("%s: %s.\n\n%s\n\nLevel: %s; %s.\n", rules[rule].name, rules[rule].summary,
	       rules[rule].why, level_name(rules[rule].level), consequences[rules[rule].level]);
	while (text_split(&rest, '\f', &examples)) {
		if (text_split(&examples, '\n', &name) && text_is(name, rules[rule].name))
			printf("%.*s", TEXT_ARGS(examples));
	}
	return EXIT_FINE;
}

const struct command explain_command = {
	.name = "explain",
	.usage = "[RULE]",
	.help = "Describe a rule, with a failing and a mended example; or list the rules.\n",
	.most_arguments = 1,
	.run = explain,
};
