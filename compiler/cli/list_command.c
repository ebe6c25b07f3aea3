#include "base/terminal.h"
#include "cli/list_metrics.h"

#include <fnmatch.h>
#include <inttypes.h>

struct lister {
	struct query query;
	const char *pattern; /* a glob */
	size_t listed;
	bool wants_metrics;
	bool has_headings; /* the events of several CPUs are listed */
};

static bool is_wanted(struct lister *lister, const char *name)
{
	const bool wanted = !fnmatch(lister->pattern, name, FNM_CASEFOLD);

	lister->listed += wanted;
	return wanted;
}

static void list_cpu(struct lister *lister, const struct evcc_cpu *cpu)
{
	yajl_gen json = lister->query.json;

	if (!is_wanted(lister, cpu->name))
		return;
	if (!json) {
		print_columns(cpu->name, 28, strcmp(cpu->title, cpu->name) != 0 ? cpu->title : "");
		return;
	}
	yajl_gen_map_open(json);
	json_string(json, "cpu", cpu->name);
	json_string(json, "title", cpu->title);
	json_number(json, "counters", cpu->counters);
	if (cpu->default_event[0])
		json_string(json, "default", cpu->default_event);
	if (cpu->pmu[0])
		json_string(json, "pmu", cpu->pmu);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void list_entry(struct lister *lister, const struct evcc_cpu *cpu,
		       const struct evcc_event *event, const char *name)
{
	struct arena *arena = &lister->query.job.arena;
	yajl_gen json = lister->query.json;
	struct evcc_details details;
	uint32_t row;

	evcc_describe(cpu, event, &details);
	query_print_defect(&lister->query, cpu, event->index);
	/* A name that is defined twice is listed once. */
	if (details.withheld[0] && !evcc_lookup(cpu, name, strlen(name), &row) &&
	    row != event->index)
		return;
	if (!json) {
		print_columns(name, 40,
			      details.withheld[0]
				      ? format_string(arena, "(withheld: %s)", details.withheld)
				      : details.description);
		return;
	}
	yajl_gen_map_open(json);
	json_string(json, "cpu", cpu->name);
	json_string(json, "name", name);
	json_hex(json, "code", details.code);
	json_hex(json, "mask", details.mask);
	json_hex(json, "counters", details.counters);
	json_number(json, "minimum", details.minimum);
	if (details.group)
		json_number(json, "group", details.group);
	if (details.marks & EVCC_DEPRECATED)
		json_bool(json, "deprecated", true);
	if (details.withheld[0])
		json_string(json, "withheld", details.withheld);
	json_string(json, "description", details.description);
	if (details.long_description[0])
		json_string(json, "long_description", details.long_description);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void list_events(struct lister *lister, const struct evcc_cpu *cpu)
{
	struct evcc_event event = {0};

	if (!lister->query.json && lister->has_headings)
		print_columns("#", 0, cpu->name);
	while (evcc_event_next(cpu, &event)) {
		const bool event_is_wanted = is_wanted(lister, event.name);
		struct evcc_event mask = event;

		if (event_is_wanted)
			list_entry(lister, cpu, &event, event.name);
		while (evcc_mask_next(cpu, &mask)) {
			if (mask.name[0] && is_wanted(lister, mask.name))
				list_entry(lister, cpu, &mask, mask.name);
			else if (!mask.name[0] && event_is_wanted && !lister->query.json)
				list_entry(lister, cpu, &mask,
					   format_string(&lister->query.job.arena,
							 "  mask 0x%" PRIx64,
							 evcc_terms_of(cpu, mask.index).mask));
		}
	}
}

static void put_uncore_json(yajl_gen json, const char *owner, const struct evcc_uncore *event)
{
	const struct {
		const char *key, *value;
	} optional[] = {{"driver_pmu", event->driver_pmu},
			{"compat", event->compat},
			{"scale", event->scale},
			{"unit", event->unit},
			{"withheld", event->withheld}};

	yajl_gen_map_open(json);
	json_string(json, "cpu", owner);
	json_string(json, "name", event->name);
	json_string(json, "pmu", event->pmu);
	yajl_gen_string(json, (const unsigned char *)"terms", strlen("terms"));
	yajl_gen_map_open(json);
	for (size_t i = 0; i < event->term_count; i++)
		json_hex(json, event->terms[i].name, event->terms[i].value);
	yajl_gen_map_close(json);
	for (size_t i = 0; i < COUNT_OF(optional); i++) {
		if (optional[i].value[0])
			json_string(json, optional[i].key, optional[i].value);
	}
	if (event->per_package)
		json_bool(json, "per_package", true);
	if (event->deprecated)
		json_bool(json, "deprecated", true);
	if (event->lacks_driver)
		json_bool(json, "lacks_driver", true);
	json_string(json, "description", event->description);
	if (event->long_description[0])
		json_string(json, "long_description", event->long_description);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void print_uncore(struct arena *arena, const struct evcc_uncore *event)
{
	const char *text = event->withheld[0]
				   ? format_string(arena, "(withheld: %s)", event->withheld)
				   : event->description;

	print_columns(event->name, 40,
		      format_string(arena, "[%s%s%s]%s%s", event->pmu, event->compat[0] ? " " : "",
				    event->compat, text[0] ? " " : "", text));
}

/* The uncore events of a CPU's model; or with no CPU, those of the system tables. */
static void list_uncore(struct lister *lister, const struct evcc_cpu *cpu)
{
	struct query *query = &lister->query;
	const struct model *last = NULL;
	struct evcc_uncore event = {0};

	while (evcc_uncore_next(query->db, cpu, &event)) {
		const struct model *owner = query_uncore_owner(query, &event);

		if (cpu && owner != query_cpu(query, cpu)->model)
			break;
		if (!is_wanted(lister, event.name))
			continue;
		query_print_uncore_defect(query, &event);
		if (query->json) {
			put_uncore_json(query->json, owner->name, &event);
			continue;
		}
		if (lister->has_headings && owner != last)
			print_columns("#", 0,
				      format_string(&query->job.arena, "%s, uncore", owner->name));
		print_uncore(&query->job.arena, &event);
		last = owner;
	}
}

/* A hybrid's uncore events come once, after its last kind of core. */
static bool ends_its_model(const struct lister *lister, const struct evcc_cpu *cpu)
{
	const struct cpu *own = query_cpu(&lister->query, cpu);

	return own == own->model->cpus.items[own->model->cpus.count - 1];
}

static bool is_faulty(const struct lister *lister, const struct evcc_cpu *cpu)
{
	return job_is_faulty(&lister->query.job, query_cpu(&lister->query, cpu));
}

static enum exit_status list_matching(struct lister *lister, const char *text, bool events)
{
	struct evcc_cpu cpus[8];
	struct evcc_id id;
	size_t count;

	if (evcc_id_parse(text, &id)) {
		complain("'%s' is not a CPU id; write one as in GenuineIntel-6-5E-3 or 0x410fd070",
			 text);
		return EXIT_TROUBLE;
	}
	if (evcc_cpu_match(lister->query.db, &id, cpus, COUNT_OF(cpus), &count)) {
		const enum exit_status status = explain_faults(&lister->query.job);

		complain("no CPU %s matches %s", status ? "that can be read" : "here", text);
		return status ? status : EXIT_FINDINGS;
	}
	for (size_t i = 0; i < count; i++) {
		if (is_faulty(lister, &cpus[i])) {
			const enum exit_status status = explain_faults(&lister->query.job);

			complain("%s is %s, which cannot be read", text, cpus[i].name);
			return status;
		}
	}
	if (lister->wants_metrics) {
		lister->listed = list_metrics(&lister->query, &cpus[0], lister->pattern, false);
		return EXIT_FINE;
	}
	lister->has_headings = count > 1;
	for (size_t i = 0; i < count; i++)
		(events ? list_events : list_cpu)(lister, &cpus[i]);
	if (events)
		list_uncore(lister, &cpus[0]);
	return EXIT_FINE;
}

static void list_all(struct lister *lister, bool events)
{
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(lister->query.db, i, &cpu); i++) {
		if (is_faulty(lister, &cpu))
			continue;
		(events ? list_events : list_cpu)(lister, &cpu);
		if (events && ends_its_model(lister, &cpu))
			list_uncore(lister, &cpu);
	}
	if (events)
		list_uncore(lister, NULL);
}

static void list_all_metrics(struct lister *lister)
{
	struct query *query = &lister->query;
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(query->db, i, &cpu); i++) {
		if (!is_faulty(lister, &cpu) && ends_its_model(lister, &cpu))
			lister->listed += list_metrics(query, &cpu, lister->pattern,
						       query->db->model_count > 1);
	}
	lister->listed += list_metrics(query, NULL, lister->pattern, query->db->cpu_count);
}

static enum exit_status list_wanted(struct lister *lister, const struct options *options)
{
	const struct evcc_db *db = lister->query.db;
	const bool has_pattern = options->argument_count > 1;
	const bool has_no_choice = db->cpu_count <= 1 && !lister->query.job.faulty_cpus.count;
	/* A program that names neither a CPU nor a pattern gets CPUs, whatever the input holds. */
	const bool events =
		options->cpuid ? has_pattern
			       : options->cpus.count ||
					 (has_no_choice && (has_pattern || !lister->query.json));
	enum exit_status status = EXIT_FINE;

	lister->has_headings = db->cpu_count + lister->query.job.database.systems.count > 1;
	if (options->cpuid)
		status = list_matching(lister, options->cpuid, events);
	else if (lister->wants_metrics)
		list_all_metrics(lister);
	else
		list_all(lister, events);
	if (!options->cpuid && !lister->query.is_sound) {
		fflush(stdout);
		status = query_check_cpus(&lister->query);
	}
	if (status || lister->listed || !has_pattern)
		return status;
	complain("'%s' matches no %s", options->arguments[1],
		 lister->wants_metrics ? "metric or group"
		 : events              ? "event"
				       : "CPU; to search for events, add --cpu");
	return EXIT_FINDINGS;
}

static enum exit_status list(const struct options *options)
{
	const char *pattern = options->argument_count > 1 ? options->arguments[1] : "";
	struct lister lister = {.wants_metrics = options->given & OPTION_METRICS};
	enum exit_status status;

	status = query_load(&lister.query, options);
	if (!status && lister.query.is_sound && !cpus_are_left(&lister.query.job))
		status = EXIT_TROUBLE;
	lister.pattern = strpbrk(pattern, "*?[")
				 ? pattern
				 : format_string(&lister.query.job.arena, "*%s*", pattern);
	if (!status)
		status = list_wanted(&lister, options);
	query_close(&lister.query);
	return status;
}

const struct command list_command = {
	.name = "list",
	.usage = "INPUT [--cpu CPU | --cpuid ID] [--metrics] [PATTERN] [--format text|json]",
	.help = "List the CPUs of an input, or the events of a CPU.\n"
		"PATTERN is a part of a name or a glob, in any case.\n\n"
		"  --cpu CPU    list the events and masks of this CPU\n"
		"  --cpuid ID   name the CPU for a machine, "
		"such as GenuineIntel-6-5E-3 or 0x410fd070\n"
		"  --metrics    list metrics; PATTERN also matches their groups\n"
		"  --format F   text, or json for one object a line\n",
	.options = OPTION_CPU | OPTION_CPUID | OPTION_METRICS | OPTION_FORMAT,
	.formats = "text|json",
	.least_arguments = 1,
	.most_arguments = 2,
	.run = list,
};
