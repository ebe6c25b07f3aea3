#include "table_choice.h"
#include "evprof.h"

#include <string.h>

static int choose_by_name(struct table_choice *choice)
{
	struct named_cpus found;

	find_named_cpus(evcc_tables(), choice->name, &found);
	memcpy(choice->cpus, found.cpus, sizeof(found.cpus));
	choice->count = found.count;
	if (found.count)
		return 0;
	if (found.is_ambiguous)
		return say(EXIT_TROUBLE, "--cpu '%s' is ambiguous: it could be %s", choice->name,
			   found.others.text);
	if (found.others.text[0])
		return say(EXIT_TROUBLE,
			   "evprof was built with no CPU named '%s'; did you mean %s?",
			   choice->name, found.others.text);
	return say(EXIT_TROUBLE, "evprof was built with no CPU named '%s'", choice->name);
}

static int choose_by_id(struct table_choice *choice)
{
	struct evcc_id id;

	if (evcc_id_parse(choice->cpuid, &id))
		return say(EXIT_TROUBLE,
			   "--cpuid is '%s', which is no CPU id such as GenuineIntel-6-5E-3",
			   choice->cpuid);
	if (evcc_cpu_match(evcc_tables(), &id, choice->cpus, MOST_KINDS, &choice->count))
		return say(EXIT_TROUBLE, "evprof was built with no CPU for %s", choice->cpuid);
	return 0;
}

static bool is_this_machine(const struct table_choice *choice, const struct evcc_options *options)
{
	struct evcc_cpu present[MOST_KINDS];
	size_t count;

	if (evcc_cpu_detect_with(evcc_tables(), options, present, MOST_KINDS, &count))
		return false;
	for (size_t i = 0; i < choice->count; i++) {
		if (!strcmp(choice->cpus[i].name, present->name))
			return true;
	}
	return false;
}

int choose_tables(struct table_choice *choice, struct evcc_options *options, bool is_listing)
{
	int status;

	if (choice->name && choice->cpuid)
		return say(EXIT_TROUBLE, "give --cpu or --cpuid, not both");
	if (!choice->cpuid && (!choice->name || !strcasecmp(choice->name, NATIVE_CPU)))
		return 0;
	status = choice->name ? choose_by_name(choice) : choose_by_id(choice);
	if (status)
		return status;
	if (choice->count == 1 || is_listing) {
		options->cpu = choice->cpus;
		return 0;
	}
	/* The library takes one table. For all of a hybrid's, it has to detect them. */
	if (!is_this_machine(choice, options))
		return say(EXIT_REFUSED,
			   "%s is a hybrid, and this machine is another CPU; to use one kind of "
			   "core anyway, give --force and --cpu %s or --cpu %s",
			   choice->name ? choice->name : choice->cpuid, choice->cpus[0].name,
			   choice->cpus[1].name);
	choice->count = 0;
	return 0;
}
