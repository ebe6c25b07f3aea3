#include "base/terminal.h"
#include "cli/metric/metric_report.h"
#include "tools/common/cpu_names.h"
#include "tools/common/search.h"

struct chosen_metric {
	struct worksheet *sheet;
	size_t index;
};

struct metric_request {
	struct query query;
	struct worksheet sheets[2]; /* the system's, and the model's if there is one */
	size_t sheet_count;
	LIST(struct chosen_metric) chosen; /* in the order asked for, each once */
	struct map is_chosen;
};

static bool is_named(const struct evcc_metric *metric, const char *pattern)
{
	return text_is(text_of(metric->name), pattern) ||
	       glob_matches_entry(pattern, metric->name, metric->groups);
}

static void refuse_name(const struct metric_request *request, const char *pattern)
{
	struct meanings near = {.typed = pattern};
	struct evcc_metric metric;

	for (size_t s = 0; s < request->sheet_count; s++) {
		for (size_t i = 0; evcc_metric_at(&request->sheets[s].set, i, &metric); i++)
			meanings_offer(&near, metric.name);
	}
	if (near.count)
		complain("there is no metric or group '%s'; did you mean %s?", pattern,
			 meanings_list(&near).text);
	else
		complain("there is no metric or group '%s'; 'evcc list INPUT --metrics' names them",
			 pattern);
}

static bool choose_named(struct metric_request *request, const char *pattern)
{
	struct arena *arena = &request->query.job.arena;
	struct evcc_metric metric;
	bool is_found = false;

	for (size_t s = request->sheet_count; s--;) {
		for (size_t i = 0; evcc_metric_at(&request->sheets[s].set, i, &metric); i++) {
			const struct chosen_metric choice = {&request->sheets[s], i};

			if (!is_named(&metric, pattern))
				continue;
			is_found = true;
			if (!map_slot_copy(&request->is_chosen, &choice, sizeof(choice))->number++)
				*LIST_ADD(arena, &request->chosen) = choice;
		}
	}
	if (!is_found)
		refuse_name(request, pattern);
	return is_found;
}

/* A name may hold "=" itself, as a spec with terms does. */
static bool take_setting(struct metric_request *request, const char *setting)
{
	const char *equals = strrchr(setting, '=');
	struct text name = {setting, equals ? (size_t)(equals - setting) : 0};
	bool is_known = false;
	double value;

	name = text_trim(name);
	if (!equals || !name.length ||
	    !read_real(&request->query.job.arena, text_trim(text_of(equals + 1)), &value)) {
		complain("--set '%s' is not NAME=NUMBER", setting);
		return false;
	}
	for (size_t i = 0; i < request->sheet_count; i++)
		is_known |= worksheet_set(&request->sheets[i], name, value);
	if (!is_known)
		complain("--set '%s' names no literal, and nothing that a formula here uses",
			 setting);
	return is_known;
}

static enum exit_status fill_sheets(struct metric_request *request, const struct options *options)
{
	struct query *query = &request->query;
	struct counts counts = {0};
	struct evcc_cpu cpu;
	const enum exit_status status =
		options->counts ? counts_read(&query->job, options->counts, &counts) : EXIT_FINE;

	if (status)
		return status;
	worksheet_start(&request->sheets[request->sheet_count++], query, NULL);
	if (!evcc_cpu_at(query->db, 0, &cpu))
		worksheet_start(&request->sheets[request->sheet_count++], query, &cpu);
	for (size_t i = 0; i < request->sheet_count; i++)
		worksheet_take_counts(&request->sheets[i], &counts);
	for (size_t i = 0; i < options->setting_count; i++) {
		if (!take_setting(request, options->settings[i]))
			return EXIT_TROUBLE;
	}
	return EXIT_FINE;
}

static enum exit_status answer(struct metric_request *request, const struct options *options)
{
	bool are_found = true;
	bool has_answer = !options->counts;

	request->is_chosen.arena = &request->query.job.arena;
	for (size_t i = 1; i < options->argument_count; i++)
		are_found &= choose_named(request, options->arguments[i]);
	for (size_t i = 0; i < request->chosen.count; i++) {
		const struct chosen_metric *choice = &request->chosen.items[i];

		if (i && !options->counts && !request->query.json)
			putchar('\n');
		if (options->counts)
			has_answer |= report_value(choice->sheet, choice->index);
		else
			report_definition(choice->sheet, choice->index);
	}
	return are_found && has_answer ? EXIT_FINE : EXIT_FINDINGS;
}

static enum exit_status run_metric(const struct options *options)
{
	struct options with_metrics = *options;
	struct metric_request request = {0};
	enum exit_status status;

	with_metrics.given |= OPTION_METRICS;
	status = query_open(&request.query, &with_metrics);
	if (!status)
		status = fill_sheets(&request, options);
	if (!status)
		status = answer(&request, options);
	query_close(&request.query);
	return status;
}

const struct command metric_command = {
	.name = "metric",
	.usage = "INPUT [--cpu CPU] [--counts FILE] [--set NAME=VALUE]... [--format text|json] "
		 "METRIC|GROUP...",
	.help = "Show a metric's formula, the metrics that it is made of, and its events.\n"
		"With --counts, work out its value. Names may be globs, in any case.\n\n"
		"  --cpu CPU          the CPU, where the input has several\n"
		"  --counts FILE      what 'perf stat -x,', 'perf stat -j' or 'evprof stat' "
		"printed;\n"
		"                     - is standard input\n"
		"  --set NAME=VALUE   a fact of the machine or a count, such as smt_on=1,\n"
		"                     duration_time=2.5 or 'source_count(UNC_CHA_CLOCKTICKS)=56'\n"
		"  --format F         text, or json for one object a line\n",
	.options = OPTION_CPU | OPTION_COUNTS | OPTION_SET | OPTION_FORMAT,
	.formats = "text|json",
	.needs = "the event files to read (INPUT), then a metric or a group",
	.least_arguments = 2,
	.most_arguments = SIZE_MAX,
	.run = run_metric,
};
