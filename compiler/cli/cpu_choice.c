#include "cli/cpu_choice.h"
#include "base/terminal.h"
#include "cli/native.h"
#include "load/load.h"
#include "machines/map_rows.h"
#include "tables/pack.h"
#include "tools/common/fallback.h"

struct chooser {
	struct options *options;
	struct inputs inputs;
	struct arena *arena;
	LIST(struct glob) globs;
};

/* Add the glob that matches only this name. */
static void choose_name(struct chooser *chooser, const char *name, bool excludes)
{
	char *pattern = arena_take(chooser->arena, 2 * strlen(name) + 1);

	*LIST_ADD(chooser->arena, &chooser->globs) =
		(struct glob){.pattern = pattern, .excludes = excludes};
	for (; *name; name++) {
		if (strchr(GLOB_CHARACTERS, *name))
			*pattern++ = '\\';
		*pattern++ = *name;
	}
}

/* `only` is a glob, or null for all CPUs. The caller releases the job. */
static void take_census(struct job *job, enum census census, struct inputs inputs, const char *only)
{
	job_start(job);
	job->census = census;
	job->is_silent = job->reads_on = job->skips_metrics = job->skips_uncore = true;
	job->skips_other_directories = true;
	if (only)
		job->cpu_globs =
			(struct globs){arena_copy(&job->arena, &(struct glob){.pattern = only},
						  sizeof(struct glob)),
				       1};
	load_inputs(job, inputs.paths, inputs.count);
}

static struct inputs one_input(const struct chooser *chooser, size_t index)
{
	return (struct inputs){.paths = chooser->inputs.paths + index, .count = 1};
}

/* Machines */

/* Returns whether the census has a CPU for the machine. */
static bool choose_in_census(struct chooser *chooser, const struct machine *machine,
			     struct job *census, const char *path)
{
	struct evcc_cpu cpus[MOST_KINDS];
	struct tables tables;
	size_t count = 0;

	if (tables_build(&census->database, false, &tables))
		count = machine_cpus(machine, tables_image(&tables, &census->arena), cpus);
	tables_release(&tables);
	for (size_t i = 0; i < count; i++) {
		struct evcc_cpu named;

		choose_name(chooser, cpus[i].name, false);
		evcc_cpu_find(cpus[i].db, cpus[i].name, &named);
		chooser->options->is_whole_machine = named.pmu[0] && !cpus[i].pmu[0];
		if (find_fallback(&cpus[i], 1))
			complain("%s has no CPU of its own for %s, so this is the fallback %s",
				 path, machine->shown, cpus[i].name);
	}
	return count;
}

/* Say what may have hidden a CPU. The first census was silent, so this takes another. */
static enum exit_status explain_no_cpu(const struct chooser *chooser, const struct machine *machine)
{
	enum exit_status status;
	struct job census;

	job_start(&census);
	census.census = CENSUS_MACHINES;
	census.reads_on = true;
	load_inputs(&census, chooser->inputs.paths, chooser->inputs.count);
	status = explain_faults(&census);
	job_release(&census);
	complain("no CPU %s matches %s", status ? "that can be read" : "here", machine->shown);
	return status ? status : EXIT_FINDINGS;
}

/* Each input gives its own best match. */
static enum exit_status choose_machine(struct chooser *chooser, const char *cpuid)
{
	struct machine machine;
	bool is_found = false;

	if (!machine_start(&machine, cpuid, chooser->arena))
		return EXIT_TROUBLE;
	for (size_t i = 0; i < chooser->inputs.count; i++) {
		struct job census;

		take_census(&census, CENSUS_MACHINES, one_input(chooser, i), NULL);
		is_found |= choose_in_census(chooser, &machine, &census, chooser->inputs.paths[i]);
		job_release(&census);
	}
	return is_found ? EXIT_FINE : explain_no_cpu(chooser, &machine);
}

/* Names */

/* A name in search of its meaning. */
struct lookup {
	const struct glob *given;
	const char *kind; /* such as "/cpu_atom", taken off the end of the name; or empty */
	struct meanings meanings;
};

static void offer_census(struct chooser *chooser, struct lookup *lookup, enum census kind,
			 struct inputs inputs, const char *only)
{
	struct job census;

	take_census(&census, kind, inputs, only);
	for (size_t i = 0; i < census.database.cpus.count; i++)
		*LIST_ADD(&census.arena, &census.met_names) = census.database.cpus.items[i]->name;
	for (size_t i = 0; i < census.met_names.count; i++)
		meanings_offer(&lookup->meanings,
			       text_string(chooser->arena, text_of(census.met_names.items[i])));
	job_release(&census);
}

/* Only a model's events say which kinds of core it has, so a census knows just the model. */
static struct lookup look_up(struct chooser *chooser, const struct glob *given,
			     struct inputs inputs)
{
	const char *typed = given->pattern;
	const char *slash = strrchr(typed, '/');
	struct lookup lookup = {.given = given, .kind = "", .meanings.typed = typed};

	if (core_kind_of_pmu(text_of(typed))) {
		offer_census(chooser, &lookup, CENSUS_NONE, inputs,
			     format_string(chooser->arena, "*/%s", typed));
		return lookup;
	}
	if (slash && core_kind_of_pmu(text_of(slash + 1))) {
		lookup.kind = slash;
		lookup.meanings.typed = typed =
			text_string(chooser->arena, (struct text){typed, (size_t)(slash - typed)});
	}
	/* A whole name is found without listing the other CPUs. */
	if (strchr(typed, '/'))
		offer_census(chooser, &lookup, CENSUS_NAMES, inputs, typed);
	if (lookup.meanings.fit != FIT_WHOLE)
		offer_census(chooser, &lookup, CENSUS_NAMES, inputs, NULL);
	return lookup;
}

/* Returns whether the name has a meaning. */
static bool choose_meaning(struct chooser *chooser, const struct lookup *lookup)
{
	const char *name = only_meaning(&lookup->meanings);

	if (lookup->meanings.fit == FIT_WHOLE)
		*LIST_ADD(chooser->arena, &chooser->globs) = *lookup->given;
	else if (name)
		choose_name(chooser, format_string(chooser->arena, "%s%s", name, lookup->kind),
			    lookup->given->excludes);
	return name || lookup->meanings.fit == FIT_WHOLE;
}

static bool choose_in_each_version(struct chooser *chooser, const struct glob *given)
{
	for (size_t i = 0; i < chooser->inputs.count; i++) {
		const struct lookup lookup = look_up(chooser, given, one_input(chooser, i));

		if (!choose_meaning(chooser, &lookup))
			return false;
	}
	return true;
}

static enum exit_status choose_named(struct chooser *chooser, const struct glob *given)
{
	const struct lookup lookup = look_up(chooser, given, chooser->inputs);
	const struct name_list names = meanings_list(&lookup.meanings);
	struct glob *unknown;

	if (choose_meaning(chooser, &lookup))
		return EXIT_FINE;
	if (is_ambiguous(&lookup.meanings)) {
		if (chooser->inputs.are_versions && choose_in_each_version(chooser, given))
			return EXIT_FINE;
		complain("%s '%s' is ambiguous: it could be %s",
			 given->excludes ? "--exclude-cpu" : "--cpu", given->pattern, names.text);
		return EXIT_TROUBLE;
	}
	/* The command refuses it, or explains the fault that hides the CPU. */
	unknown = LIST_ADD(chooser->arena, &chooser->globs);
	*unknown = *given;
	if (lookup.meanings.count)
		unknown->near_names = text_string(chooser->arena, text_of(names.text));
	return EXIT_FINE;
}

enum exit_status choose_cpus(struct options *options, struct inputs inputs, struct arena *arena)
{
	struct chooser chooser = {.options = options, .inputs = inputs, .arena = arena};
	enum exit_status status = EXIT_FINE;

	if (options->cpuid && options->given & OPTION_CPU) {
		complain("give --cpu or --cpuid, not both");
		return EXIT_TROUBLE;
	}
	if (options->cpuid)
		status = choose_machine(&chooser, options->cpuid);
	for (size_t i = 0; !status && i < options->cpus.count; i++) {
		const struct glob *given = &options->cpus.items[i];

		if (!given->excludes && text_is(text_of(given->pattern), NATIVE_CPU))
			status = choose_machine(&chooser, NULL);
		else if (strpbrk(given->pattern, GLOB_CHARACTERS))
			*LIST_ADD(arena, &chooser.globs) = *given;
		else
			status = choose_named(&chooser, given);
	}
	options->cpus = (struct globs){chooser.globs.items, chooser.globs.count};
	return status;
}

bool has_one_model(char *const *path)
{
	struct job census;
	size_t count = 0;

	take_census(&census, CENSUS_NAMES, (struct inputs){.paths = path, .count = 1}, NULL);
	for (size_t i = 0; i < census.met_names.count; i++)
		count += !text_ends_with(text_of(census.met_names.items[i]), "/sys");
	job_release(&census);
	return count <= 1;
}
