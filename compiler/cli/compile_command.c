#include "base/output_files.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "emit/c_text.h"
#include "emit/emit.h"
#include "findings/diagnostics.h"
#include "ir/uncore.h"
#include "tables/pack.h"

#include <unistd.h>

#define MOST_OUTPUTS 3

/* The first is the file that -o names, and the second, with --standalone, its header. */
struct products {
	struct output outputs[MOST_OUTPUTS];
	struct buffer buffers[MOST_OUTPUTS];
	size_t count;
	struct arena arena;
};

static struct buffer *add_product(struct products *products, const char *path)
{
	products->outputs[products->count].path = path;
	return &products->buffers[products->count++];
}

/* The header that goes beside a standalone FILE.c, or null if the output has no such name. */
static char *header_path(struct arena *arena, const char *output)
{
	const size_t length = strlen(output);

	if (length < 2 || strcmp(output + length - 2, ".c") != 0)
		return NULL;
	return format_string(arena, "%.*s.h", (int)length - 2, output);
}

static bool standalone_is_sound(const struct options *options, const char *header)
{
	if (options->given & OPTION_CONSTANTS)
		complain("--standalone and --constants make different files: give one of them");
	else if (options->standalone && strcmp(options->standalone, "linux") != 0)
		complain("--standalone takes =linux or nothing, not '%s'", options->standalone);
	else if (!header)
		complain("--standalone writes FILE.c and FILE.h, so -o must end in .c");
	else if (options->depfile && !strcmp(options->depfile, header))
		complain("--depfile names the header that --standalone writes");
	else if (!(options->given & OPTION_VERIFY) && is_foreign_header(header))
		complain("%s does not come from --standalone, and will not be overwritten: remove "
			 "it, or choose another -o",
			 header);
	else
		return true;
	return false;
}

static bool usage_is_sound(const struct options *options, struct arena *arena)
{
	if (!options->output && access(options->arguments[0], F_OK))
		complain("'%s' is neither a command nor an input; 'evcc --help' lists the commands",
			 options->arguments[0]);
	else if (!options->output)
		complain("name the output with -o FILE; 'evcc --help' lists the commands");
	else if (options->name && !is_c_identifier(options->name))
		complain("--name '%s' is not a C identifier", options->name);
	else if (options->metrics.count && options->given & (OPTION_NO_METRICS | OPTION_CONSTANTS))
		complain("--metric does not go with --no-metrics or --constants");
	else if (options->depfile && !strcmp(options->depfile, options->output))
		complain("--depfile and -o name the same file");
	else
		return !(options->given & OPTION_STANDALONE) ||
		       standalone_is_sound(options, header_path(arena, options->output));
	return false;
}

static size_t count_withheld(const struct entry *entries, size_t count, struct map *defects)
{
	size_t withheld = 0;

	for (size_t i = 0; i < count; i++) {
		if (entries[i].defect) {
			map_slot_copy(defects, &entries[i].defect, sizeof(const void *));
			withheld++;
		}
	}
	return withheld;
}

static size_t count_withheld_metrics(const struct metric_set *set, struct map *defects)
{
	size_t withheld = 0;

	for (size_t i = 0; i < set->metrics.count; i++) {
		const struct metric *metric = set->metrics.items[i];
		const struct finding *defect =
			metric->defect ? metric->defect : metric->threshold_defect;

		if (defect)
			map_slot_copy(defects, &defect, sizeof(const void *));
		withheld += metric->defect != NULL;
	}
	return withheld;
}

/* Count the withheld events and metrics, and add the address of each defect to a map. */
static size_t gather_defects(const struct database *database, struct map *defects)
{
	size_t withheld = 0;

	for (size_t i = 0; i < database->cpus.count; i++) {
		const struct cpu *cpu = database->cpus.items[i];

		withheld += count_withheld(cpu->entries, cpu->entry_count, defects);
	}
	for (size_t i = 0; i < uncore_owner_count(database); i++) {
		const struct model *model = uncore_owner(database, i);

		withheld += count_withheld(model->uncore_events.items, model->uncore_events.count,
					   defects);
	}
	for (size_t i = 0; i < database->models.count; i++)
		withheld += count_withheld_metrics(&database->models.items[i]->metrics, defects);
	return withheld + count_withheld_metrics(&database->system_metrics, defects);
}

/* With --event or --exclude, a defect matters only if it withholds something that was chosen. */
static void hide_unchosen_defects(struct job *job, const struct map *chosen)
{
	for (size_t i = 0; i < job->findings.all.count; i++) {
		struct finding *finding = job->findings.all.items[i];

		finding->hidden |=
			!map_find(chosen, (struct text){(const char *)&finding, sizeof(void *)});
	}
}

static void report_left_out(const struct database *database, size_t withheld)
{
	size_t skipped[2] = {0, database->dropped_metrics}; /* uncore events, and metrics */

	for (size_t i = 0; i < uncore_owner_count(database); i++) {
		const struct model *model = uncore_owner(database, i);

		for (size_t j = 0; j < model->skipped.count; j++)
			skipped[model->skipped.items[j].is_metric]++;
	}
	if (withheld)
		complain("%zu %s withheld: the runtime will refuse %s and say why", withheld,
			 withheld == 1 ? "entry is" : "entries are", withheld == 1 ? "it" : "them");
	if (skipped[0])
		complain("skipped %zu uncore event%s", skipped[0], plural(skipped[0]));
	if (skipped[1])
		complain("skipped %zu metric%s", skipped[1], plural(skipped[1]));
	if (database->generic_events)
		complain("skipped %zu generic event%s: the kernel and the tools define these, on "
			 "every CPU",
			 database->generic_events, plural(database->generic_events));
}

static enum exit_status report_findings(struct job *job, const struct options *options)
{
	struct map defects = {&job->arena, NULL};
	const size_t withheld = gather_defects(&job->database, &defects);

	if (options->given & OPTION_WERROR) {
		findings_print(&job->findings, stderr, LEVEL_WARNING, LEVEL_WARNING);
		return findings_count(&job->findings, LEVEL_WARNING) ? EXIT_FINDINGS : EXIT_FINE;
	}
	if (options->given & (OPTION_EVENT | OPTION_EXCLUDE | OPTION_METRIC))
		hide_unchosen_defects(job, &defects);
	findings_print(&job->findings, stderr, LEVEL_DEFECT, LEVEL_FATAL);
	if (job->errata_applied)
		complain("applied %zu %s to known mistakes in the files", job->errata_applied,
			 job->errata_applied == 1 ? "erratum" : "errata");
	report_left_out(&job->database, withheld);
	return EXIT_FINE;
}

/* Name the outputs, and write the parts of them that come from the job and not from the tables. */
static bool start_products(struct job *job, const struct options *options,
			   struct products *products)
{
	const bool is_standalone = options->given & OPTION_STANDALONE;

	emit_heading(add_product(products, options->output), job, is_standalone);
	if (is_standalone)
		emit_heading(add_product(products, header_path(&products->arena, options->output)),
			     job, true);
	if (options->depfile && !(options->given & OPTION_VERIFY) &&
	    !emit_depfile(add_product(products, options->depfile), job, options->output))
		return false;
	for (size_t i = 0; i < products->count; i++) {
		if (!may_overwrite(job, products->outputs[i].path))
			return false;
	}
	return true;
}

static bool finish_products(const struct options *options, const struct tables *tables,
			    struct products *products)
{
	const char *symbol = options->name ? options->name : "evcc_tables";
	const bool with_linux = options->standalone != NULL;
	struct buffer *out = &products->buffers[0];

	if (options->given & OPTION_CONSTANTS)
		return emit_constants(out, tables, options->name);
	if (options->given & OPTION_STANDALONE) {
		emit_standalone_source(out, tables, symbol, with_linux);
		emit_standalone_header(&products->buffers[1], symbol, with_linux);
	} else {
		emit_tables_file(out, tables, symbol);
	}
	return true;
}

static enum exit_status deliver(const struct options *options, struct products *products)
{
	const bool verify = options->given & OPTION_VERIFY;
	enum exit_status status = EXIT_FINE;

	for (size_t i = 0; i < products->count; i++) {
		struct output *output = &products->outputs[i];

		output->contents = buffer_text(&products->buffers[i]);
		if (verify && !output_is_current(output)) {
			complain("%s is stale: run this again without --verify", output->path);
			status = EXIT_FINDINGS;
		}
	}
	return verify || outputs_write(products->outputs, products->count) ? status : EXIT_TROUBLE;
}

static enum exit_status load_chosen(struct job *job, const struct options *options)
{
	enum exit_status status;

	job->cpu_globs = options->cpus;
	job->wants_errata = true;
	job->wants_warnings = options->given & OPTION_WERROR;
	job->skips_uncore = options->given & (OPTION_NO_UNCORE | OPTION_CONSTANTS);
	/* --event asks for events alone, unless --metric comes with it. */
	job->skips_metrics = !options->metrics.count &&
			     options->given & (OPTION_NO_METRICS | OPTION_CONSTANTS | OPTION_EVENT);
	load_with_waivers(job, options->arguments, options->argument_count);
	status = explain_faults(job);
	if (status || !cpus_are_left(job))
		return status ? status : EXIT_TROUBLE;
	if (options->given & OPTION_CONSTANTS && job->database.cpus.count != 1) {
		complain(
			"--constants is for one CPU, and there are %zu here: choose one with --cpu",
			job->database.cpus.count);
		return EXIT_TROUBLE;
	}
	select_events(&job->database, &options->events, &options->excluded_events,
		      &options->metrics);
	if (!globs_all_matched(&options->events, "--event", "event") ||
	    !globs_all_matched(&options->metrics, "--metric", "metric or group") ||
	    !globs_all_matched(&options->excluded_events, "--exclude", "event or mask"))
		return EXIT_TROUBLE;
	return report_findings(job, options);
}

static enum exit_status compile(const struct options *options)
{
	const bool describes = !(options->given & OPTION_NO_DESCRIPTIONS);
	struct products products = {0};
	enum exit_status status;
	struct tables tables = {0};
	struct job job;

	job_start(&job);
	status = usage_is_sound(options, &job.arena) ? load_chosen(&job, options) : EXIT_TROUBLE;
	if (!status && !tables_build(&job.database, describes, &tables))
		status = EXIT_FINDINGS;
	if (!status && !start_products(&job, options, &products))
		status = EXIT_TROUBLE;
	/* The job goes before the C is written, so that the two are never in memory together. */
	job_release(&job);
	if (!status)
		status = finish_products(options, &tables, &products) ? deliver(options, &products)
								      : EXIT_FINDINGS;
	tables_release(&tables);
	for (size_t i = 0; i < products.count; i++)
		buffer_release(&products.buffers[i]);
	arena_release(&products.arena);
	return status;
}

const struct command compile_command = {
	.name = "",
	.usage = "INPUT... -o FILE [OPTION]...",
	.help = "Compile event files into C tables.\n"
		"'evcc COMMAND --help' describes the other commands.\n\n"
		"  -o FILE            where to write them; - is standard output\n"
		"  --cpu GLOB         only these CPUs; may repeat\n"
		"  --exclude-cpu GLOB not these CPUs; may repeat\n"
		"  --event GLOB       only these events; may repeat\n"
		"  --exclude GLOB     not these events or masks; may repeat\n"
		"  --metric GLOB      only these metrics or groups, and what they need; may "
		"repeat\n"
		"  --no-metrics       leave the metrics out\n"
		"  --no-descriptions  leave the descriptions out\n"
		"  --no-uncore        leave the uncore and system events out\n"
		"  --name SYMBOL      the function to define, instead of evcc_tables\n"
		"  --standalone       put the runtime's core in FILE.c too, and write FILE.h\n"
		"  --standalone=linux the same, with detection, counting and sampling\n"
		"  --constants        write one CPU's encodings as macros; --name is their prefix\n"
		"  --depfile FILE     also write what was read, as a rule for make or ninja\n"
		"  --verify           write nothing, and exit 1 if the output is stale\n"
		"  -Werror            print every finding, and fail on any\n"
		"  --version          print the version\n",
	.options = OPTION_OUTPUT | OPTION_CPU | OPTION_EXCLUDE_CPU | OPTION_EVENT | OPTION_EXCLUDE |
		   OPTION_NO_DESCRIPTIONS | OPTION_NO_UNCORE | OPTION_NO_METRICS | OPTION_METRIC |
		   OPTION_NAME | OPTION_STANDALONE | OPTION_CONSTANTS | OPTION_DEPFILE |
		   OPTION_VERIFY | OPTION_WERROR,
	.needs = "the event files to read (INPUT)",
	.least_arguments = 1,
	.most_arguments = SIZE_MAX,
	.run = compile,
};
