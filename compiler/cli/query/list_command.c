/* evcc list: gather the rows that match, and print them in order. */
#include "base/terminal.h"
#include "cli/cpu_choice.h"
#include "cli/query/list_rows.h"

#include <inttypes.h>

struct lister {
	struct query query;
	struct search search;
	bool wants_cpus, wants_events, wants_metrics;
	bool examines; /* nothing matched, and this pass is for the advice */
	LIST(struct row) rows;
};

/* Returns the row to complete, or null if the entry does not match. */
static struct row *offer(struct lister *lister, const struct search_entry *entry, struct row row)
{
	if (lister->examines)
		search_examine(&lister->search, entry);
	if (lister->examines || !search_matches(&lister->search, entry, &row.rank))
		return NULL;
	return memcpy(LIST_ADD(&lister->query.job.arena, &lister->rows), &row, sizeof(row));
}

static enum standing standing_of(enum standing usual, bool is_deprecated, const char *withheld)
{
	return is_deprecated || withheld[0] ? STANDING_DEPRECATED : usual;
}

static const struct row *offer_event(struct lister *lister, const struct evcc_cpu *cpu,
				     const struct evcc_event *event)
{
	struct evcc_details details;
	uint32_t first;
	struct row *row;

	evcc_describe(cpu, event, &details);
	row = offer(
		lister,
		&(struct search_entry){.name = event->name,
				       .description = details.description,
				       .long_description = details.long_description,
				       .standing = standing_of(STANDING_EVENT,
							       details.marks & EVCC_DEPRECATED,
							       details.withheld)},
		(struct row){.kind = ROW_EVENT, .owner = cpu->name, .cpu = cpu, .event = *event});
	/* A name that is defined twice is listed once. */
	if (row && details.withheld[0] &&
	    !evcc_lookup(cpu, event->name, strlen(event->name), &first) && first != event->index) {
		query_print_defect(&lister->query, cpu, event->index);
		lister->rows.count--;
		return NULL;
	}
	return row;
}

/* A mask with no name takes its event's rank, so that it is listed under that event. */
static void add_numbered_mask(struct lister *lister, struct row row, struct evcc_event mask)
{
	struct arena *arena = &lister->query.job.arena;

	mask.name =
		format_string(arena, "  mask 0x%" PRIx64, evcc_terms_of(row.cpu, mask.index).mask);
	row.event = mask;
	row.rank.order = lister->search.matches++;
	*LIST_ADD(arena, &lister->rows) = row;
}

static void gather_events(struct lister *lister, const struct evcc_cpu *cpu)
{
	struct evcc_event event = {0};

	while (evcc_event_next(cpu, &event)) {
		const struct row *row = offer_event(lister, cpu, &event);
		const struct row own = row ? *row : (struct row){0};

		for (struct evcc_event mask = event; evcc_mask_next(cpu, &mask);) {
			if (mask.name[0])
				offer_event(lister, cpu, &mask);
			else if (own.cpu && !lister->query.json)
				add_numbered_mask(lister, own, mask);
		}
	}
}

/* The uncore events of a CPU's model; or with no CPU, those of the system tables. */
static void gather_uncore(struct lister *lister, const struct evcc_cpu *cpu)
{
	struct query *query = &lister->query;
	struct evcc_uncore event = {0};

	while (evcc_uncore_next(query->db, cpu, &event)) {
		const struct model *owner = query_uncore_owner(query, &event);
		const struct search_entry entry = {
			.name = event.name,
			.pmu = event.pmu,
			.description = event.description,
			.long_description = event.long_description,
			.standing = standing_of(STANDING_UNCORE, event.deprecated, event.withheld)};
		struct row *row;

		if (cpu && owner != query_cpu(query, cpu)->model)
			break;
		row = offer(lister, &entry, (struct row){.kind = ROW_UNCORE, .owner = owner->name});
		if (row)
			row->uncore = arena_copy(&query->job.arena, &event, sizeof(event));
	}
}

/* The same for metrics. */
static void gather_metrics(struct lister *lister, const struct evcc_cpu *cpu)
{
	struct query *query = &lister->query;
	const struct model *model = cpu ? query_cpu(query, cpu)->model : NULL;
	const struct metric_set *own =
		model ? &model->metrics : &query->job.database.system_metrics;
	struct evcc_metrics set;
	struct evcc_metric metric;

	evcc_metrics_of(query->db, cpu, &set);
	for (size_t i = 0; evcc_metric_at(&set, i, &metric); i++) {
		const struct search_entry entry = {
			.name = metric.name,
			.groups = metric.groups,
			.description = metric.description,
			.long_description = metric.long_description,
			.standing = standing_of(STANDING_METRIC, false, metric.withheld)};
		struct row *row = offer(lister, &entry,
					(struct row){.kind = ROW_METRIC,
						     .owner = model ? model->name : "system",
						     .defect = own->metrics.items[i]->defect});

		if (row)
			row->metric = arena_copy(&query->job.arena, &metric, sizeof(metric));
	}
}

static void gather_shared(struct lister *lister, const struct evcc_cpu *cpu)
{
	if (lister->wants_events)
		gather_uncore(lister, cpu);
	if (lister->wants_metrics)
		gather_metrics(lister, cpu);
}

static void gather(struct lister *lister)
{
	struct query *query = &lister->query;
	struct evcc_cpu *cpu =
		NEW_ARRAY(&query->job.arena, struct evcc_cpu, query->db->cpu_count + 1);

	for (size_t i = 0; !evcc_cpu_at(query->db, i, cpu); i++, cpu++) {
		const struct cpu *own = query_cpu(query, cpu);

		if (job_is_faulty(&query->job, own))
			continue;
		if (lister->wants_cpus)
			offer(lister,
			      &(struct search_entry){.name = cpu->name, .description = cpu->title},
			      (struct row){.kind = ROW_CPU, .owner = cpu->name, .cpu = cpu});
		if (lister->wants_events)
			gather_events(lister, cpu);
		/* What a hybrid's kinds of core share comes once, after the last of them. */
		if (own == own->model->cpus.items[own->model->cpus.count - 1])
			gather_shared(lister, cpu);
	}
	gather_shared(lister, NULL);
}

/* Rows in the tables' order come under headings. Ranked ones say whose they are in brackets. */
static void print_rows(struct lister *lister)
{
	struct query *query = &lister->query;
	const struct database *database = &query->job.database;
	const bool is_ranked = lister->search.is_ranked;
	const bool has_models = database->models.count + database->systems.count > 1;
	const bool has_cpus = has_models || database->cpus.count > 1;
	const bool has_headings = !is_ranked && !query->json && !lister->wants_cpus &&
				  (lister->wants_events ? has_cpus : has_models);
	const struct row_tags tags = {.model = is_ranked && has_models,
				      .core = is_ranked && has_cpus,
				      .metric = lister->wants_events};

	if (is_ranked)
		sort_items(lister->rows.items, lister->rows.count, sizeof(struct row),
			   compare_ranks);
	for (size_t i = 0; i < lister->rows.count; i++) {
		const struct row *row = &lister->rows.items[i];

		if (has_headings &&
		    (!i || row->owner != row[-1].owner || row->kind != row[-1].kind))
			print_columns("#", 0,
				      format_string(&query->job.arena, "%s%s", row->owner,
						    row->kind == ROW_UNCORE ? ", uncore" : ""));
		print_row(query, row, tags);
	}
}

static enum exit_status explain_no_match(struct lister *lister)
{
	const char *what = !lister->wants_metrics ? "event"
			   : lister->wants_events ? "event or metric"
						  : "metric or group";

	lister->examines = true;
	gather(lister);
	complain("'%s' matches no %s%s%s", lister->search.text, lister->wants_cpus ? "CPU" : what,
		 lister->wants_cpus ? "; to search for events, add --cpu" : "",
		 search_advice(&lister->search).text);
	return EXIT_FINDINGS;
}

static bool lists_cpus(const struct lister *lister, const struct options *options)
{
	const struct query *query = &lister->query;
	const bool has_words = options->argument_count > 1;

	if (options->given & (OPTION_METRICS | OPTION_CPU))
		return false;
	if (options->cpuid)
		return !has_words;
	/* A program that names neither a CPU nor a word gets CPUs, whatever the input holds. */
	return query->db->cpu_count > 1 || query->job.faulty_cpus.count ||
	       (!has_words && query->json);
}

static enum exit_status list_wanted(struct lister *lister, const struct options *options)
{
	struct query *query = &lister->query;
	enum exit_status status = EXIT_FINE;

	lister->wants_cpus = lists_cpus(lister, options);
	lister->wants_events = !lister->wants_cpus && !(options->given & OPTION_METRICS);
	lister->wants_metrics = !lister->wants_cpus && !query->job.skips_metrics;
	gather(lister);
	print_rows(lister);
	if (!query->is_sound) {
		fflush(stdout);
		status = query_check_cpus(query);
	}
	if (status && options->cpuid && query->job.faulty_cpus.count)
		complain("%s is %s, which cannot be read", options->cpuid,
			 query->job.faulty_cpus.items[0]);
	return status || lister->rows.count || !lister->search.count ? status
								     : explain_no_match(lister);
}

static enum exit_status list(const struct options *options)
{
	struct options loading = *options;
	struct lister lister = {0};
	enum exit_status status;

	if (!search_start(&lister.search, options->arguments + 1, options->argument_count - 1)) {
		complain("a search takes at most %d words", MOST_WORDS);
		return EXIT_TROUBLE;
	}
	/* Words find metrics too, but not in JSON, whose readers expect one kind of object. */
	if (lister.search.is_ranked && !format_is(options, "json") &&
	    (options->cpus.count || has_one_model(options->arguments)))
		loading.given |= OPTION_METRICS;
	status = query_load(&lister.query, &loading);
	if (!status && lister.query.is_sound && !cpus_are_left(&lister.query.job))
		status = EXIT_TROUBLE;
	if (!status)
		status = list_wanted(&lister, options);
	query_close(&lister.query);
	return status;
}

const struct command list_command = {
	.name = "list",
	.usage = "INPUT [--cpu CPU | --cpuid ID] [--metrics] [WORD]... [--format text|json]",
	.help = "List the CPUs of an input, or the events of a CPU.\n"
		"WORDs search names and descriptions, in any case, and the best matches come\n"
		"first. A WORD that is a glob matches whole names.\n\n"
		"  --cpu CPU    list the events of this CPU; --cpuid with no WORD only names it\n"
		"  --metrics    list only metrics; a WORD also matches their groups\n"
		"  --format F   text, or json for one object a line\n",
	.options = OPTION_CPU | OPTION_METRICS | OPTION_FORMAT,
	.formats = "text|json",
	.needs = "the event files to read (INPUT)",
	.least_arguments = 1,
	.most_arguments = SIZE_MAX,
	.run = list,
};
