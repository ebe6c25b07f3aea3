/* evprof list: gather what this machine can count and the words match. */
#include "aliases.h"
#include "families.h"
#include "rows.h"
#include "tools/evprof/evprof.h"
#include "tools/evprof/own_table.h"

#include <errno.h>
#include <evcc/uncore.h>
#include <stdlib.h>
#include <string.h>

#define MOST_TABLES ((size_t)4 * MOST_KINDS)

struct listing {
	const struct evcc_options *where;
	struct families families;
	struct search search;
	bool wants_events, wants_metrics, wants_groups;
	bool examines; /* nothing matched, and this pass is for the advice */

	/* In the order in which names are looked for: each kind of core's own, then the others. */
	struct evcc_cpu tables[MOST_TABLES];
	size_t own_count, table_count;
	struct evcc_cpu kernel, ibs;

	struct row *rows;
	size_t count, capacity;
	bool lacks_memory;
};

/* Returns the row as it is stored, or null if it does not match. */
static struct row *offer(struct listing *listing, struct row row, const char *long_description,
			 enum standing standing)
{
	const struct search_entry entry = {.name = row.name,
					   .pmu = row.kind == ROW_UNCORE ? row.pmu : NULL,
					   .groups = row.groups,
					   .description = row.description,
					   .long_description = long_description,
					   .standing = standing};

	if (listing->examines)
		search_examine(&listing->search, &entry);
	if (listing->examines || !search_matches(&listing->search, &entry, &row.rank))
		return NULL;
	if (listing->count == listing->capacity) {
		const size_t capacity = 2 * listing->capacity + 256;
		struct row *more = reallocarray(listing->rows, capacity, sizeof(row));

		listing->lacks_memory |= !more;
		if (!more)
			return NULL;
		listing->rows = more;
		listing->capacity = capacity;
	}
	listing->rows[listing->count] = row;
	return &listing->rows[listing->count++];
}

/* Events */

/* Whether the name would be taken from an earlier table for the same kind of core. */
static bool is_hidden(const struct listing *listing, const struct evcc_cpu *table, const char *name)
{
	struct evcc_event event;

	for (const struct evcc_cpu *other = listing->tables; other < table; other++) {
		if (!strcmp(other->pmu, table->pmu) && !evcc_event_find(other, name, &event))
			return true;
	}
	return false;
}

static void offer_event(struct listing *listing, enum row_kind kind, const struct evcc_cpu *table,
			const struct evcc_event *event)
{
	struct evcc_details details;

	evcc_describe(table, event, &details);
	if (!event->name[0] || details.withheld[0] || details.missing ||
	    (kind == ROW_EVENT && is_hidden(listing, table, event->name)))
		return;
	offer(listing,
	      (struct row){.kind = kind,
			   .table = table,
			   .pmu = table->pmu,
			   .name = event->name,
			   .description = details.description},
	      details.long_description,
	      details.marks & EVCC_DEPRECATED ? STANDING_DEPRECATED : STANDING_EVENT);
}

/* The events with any of these marks, or all if that is 0. */
static void gather_events(struct listing *listing, enum row_kind kind, const struct evcc_cpu *table,
			  uint32_t marks)
{
	for (struct evcc_event event = {0}; evcc_event_next(table, &event);) {
		struct evcc_details details;

		evcc_describe(table, &event, &details);
		if (marks && !(details.marks & marks))
			continue;
		offer_event(listing, kind, table, &event);
		for (struct evcc_event mask = event; evcc_mask_next(table, &mask);)
			offer_event(listing, kind, table, &mask);
	}
}

static void gather_kernel_events(struct listing *listing)
{
	const struct evcc_cpu *own = listing->tables;
	struct evcc_event event;

	evcc_cpu_at(evcc_kernel_tables(), 0, &listing->kernel);
	if (!listing->where->cpu || strcmp(own->name, listing->kernel.name) != 0)
		gather_events(listing, ROW_KERNEL, &listing->kernel, 0);
	for (size_t i = 0; i < listing->table_count; i++) {
		if (!evcc_event_find(&own[i], "IBS_OP_ALL", &event))
			return;
	}
	if (own->ibs && !evcc_cpu_find(evcc_kernel_tables(), "x86-64/generic", &listing->ibs))
		gather_events(listing, ROW_KERNEL, &listing->ibs, EVCC_IBS_FETCH | EVCC_IBS_OP);
}

/* With --cpu the machine is not asked, so devices that need an identifier are left out. */
static bool is_here(struct listing *listing, const struct evcc_uncore *event)
{
	return listing->where->cpu ? !event->compat[0]
				   : machine_has_family(&listing->families, event);
}

/* Kinds of core share their model's uncore events, and all tables share the system's. */
static bool is_uncore_listed(const struct listing *listing, size_t table, const char *name)
{
	for (size_t i = 0; i < table; i++) {
		if (!evcc_uncore_find(evcc_tables(), &listing->tables[i], name, strlen(name), NULL))
			return true;
	}
	return false;
}

/* If no table fits, that leaves the events of the system's devices. */
static void gather_uncore(struct listing *listing, size_t index)
{
	const struct evcc_cpu *table = listing->table_count ? &listing->tables[index] : NULL;

	for (struct evcc_uncore event = {0}; evcc_uncore_next(evcc_tables(), table, &event);) {
		if (event.withheld[0] || event.lacks_driver || !is_here(listing, &event) ||
		    is_uncore_listed(listing, index, event.name))
			continue;
		offer(listing,
		      (struct row){.kind = ROW_UNCORE,
				   .table = event.compat[0] ? NULL : table,
				   .pmu = event.pmu,
				   .name = event.name,
				   .description = event.description},
		      event.long_description,
		      event.deprecated ? STANDING_DEPRECATED : STANDING_UNCORE);
	}
}

static void offer_alias(void *context, const char *pmu, const char *spec)
{
	struct listing *listing = context;
	struct row *row =
		offer(listing, (struct row){.kind = ROW_ALIAS, .name = spec, .description = ""},
		      NULL, STANDING_UNCORE);

	if (!row)
		return;
	if (asprintf(&row->owned, "%s%c%s", spec, '\0', pmu) < 0) {
		listing->lacks_memory = true;
		listing->count--;
		return;
	}
	row->name = row->owned;
	row->pmu = row->owned + strlen(spec) + 1;
}

/* What no table has. */
static void gather_machines_own(struct listing *listing)
{
	static const char *const times[][2] = {{"duration_time", "Time on the wall clock"},
					       {"user_time", "CPU time in user mode"},
					       {"system_time", "CPU time in the kernel"}};

	for_each_alias(listing->where, offer_alias, listing);
	for (size_t i = 0; i < sizeof(times) / sizeof(times[0]); i++)
		offer(listing,
		      (struct row){.kind = ROW_TIME,
				   .pmu = "",
				   .name = times[i][0],
				   .description = times[i][1]},
		      NULL, STANDING_EVENT);
}

/* Metrics. The system's set is numbered after those of the tables. */

static struct evcc_metrics metrics_at(const struct listing *listing, size_t index)
{
	struct evcc_metrics set;

	evcc_metrics_of(evcc_tables(),
			index < listing->table_count ? &listing->tables[index] : NULL, &set);
	return set;
}

typedef int name_finder(const struct evcc_metrics *set, const char *name, size_t length);

static bool is_in_earlier_set(const struct listing *listing, size_t index, name_finder *find,
			      const char *name)
{
	for (size_t i = 0; i < index; i++) {
		const struct evcc_metrics set = metrics_at(listing, i);

		if (find(&set, name, strlen(name)) >= 0)
			return true;
	}
	return false;
}

static bool can_count(struct listing *listing, const struct evcc_metric *metric)
{
	const struct evcc_uncore like = {
		.pmu = metric->pmu, .driver_pmu = "", .compat = metric->compat};
	bool has_its_core = strncmp(metric->pmu, "cpu_", 4) != 0 || !listing->own_count;

	for (size_t i = 0; i < listing->own_count; i++)
		has_its_core |=
			!listing->tables[i].pmu[0] || !strcmp(listing->tables[i].pmu, metric->pmu);
	return !metric->withheld[0] && has_its_core &&
	       (!metric->compat[0] || is_here(listing, &like));
}

static void gather_metrics(struct listing *listing, size_t index)
{
	const struct evcc_cpu *table =
		index < listing->table_count ? &listing->tables[index] : NULL;
	const struct evcc_metrics set = metrics_at(listing, index);
	struct evcc_metric metric;

	for (size_t i = 0; evcc_metric_at(&set, i, &metric); i++) {
		if (!can_count(listing, &metric) ||
		    (table && is_in_earlier_set(listing, index, evcc_metric_find, metric.name)))
			continue;
		offer(listing,
		      (struct row){.kind = ROW_METRIC,
				   .table = table,
				   .pmu = metric.pmu,
				   .name = metric.name,
				   .description = metric.description,
				   .groups = metric.groups,
				   .unit = metric.unit},
		      metric.long_description, STANDING_METRIC);
	}
}

static bool can_count_a_member(struct listing *listing, const struct evcc_metrics *set,
			       size_t group)
{
	struct evcc_metric metric;
	int member;

	for (size_t i = 0; (member = evcc_metric_group_member(set, group, i)) >= 0; i++) {
		if (evcc_metric_at(set, (size_t)member, &metric) && can_count(listing, &metric))
			return true;
	}
	return false;
}

static void gather_groups(struct listing *listing, size_t index)
{
	const struct evcc_metrics set = metrics_at(listing, index);
	struct evcc_metric_group group;

	for (size_t i = 0; evcc_metric_group_at(&set, i, &group); i++) {
		if (!can_count_a_member(listing, &set, i) ||
		    is_in_earlier_set(listing, index, evcc_metric_group_find, group.name))
			continue;
		offer(listing,
		      (struct row){.kind = ROW_GROUP,
				   .pmu = "",
				   .name = group.name,
				   .description = group.description},
		      NULL, STANDING_METRIC);
	}
}

/* The command */

static void gather(struct listing *listing)
{
	if (listing->wants_events) {
		for (size_t i = 0; i < listing->table_count; i++)
			gather_events(listing, ROW_EVENT, &listing->tables[i], 0);
		gather_kernel_events(listing);
		for (size_t i = 0; !i || i < listing->table_count; i++)
			gather_uncore(listing, i);
		if (!listing->where->cpu)
			gather_machines_own(listing);
	}
	for (size_t i = 0; listing->wants_metrics && i <= listing->table_count; i++)
		gather_metrics(listing, i);
	for (size_t i = 0; listing->wants_groups && i <= listing->table_count; i++)
		gather_groups(listing, i);
}

static void find_tables(struct listing *listing, const struct table_choice *choice)
{
	struct evcc_cpu *tables = listing->tables;

	memcpy(tables, choice->cpus, choice->count * sizeof(*tables));
	listing->own_count = choice->count;
	if (!choice->count && evcc_cpu_detect_with(evcc_tables(), listing->where, tables,
						   MOST_KINDS, &listing->own_count))
		listing->own_count = 0;
	listing->table_count = listing->own_count;
	for (size_t i = 0; !choice->count && i < listing->own_count; i++)
		listing->table_count +=
			evcc_cpu_others(listing->where, &tables[i], tables + listing->table_count,
					MOST_TABLES - listing->table_count);
}

static int explain_no_match(struct listing *listing)
{
	const char *what = listing->wants_events ? "event" : "metric or group";

	if (!listing->search.count)
		return say(EXIT_REFUSED, "the tables have no metrics for this CPU");
	listing->examines = true;
	gather(listing);
	return say(EXIT_REFUSED, "no %s matches '%s'%s", what, listing->search.text,
		   search_advice(&listing->search).text);
}

int run_list(const struct request *request)
{
	struct listing listing = {.where = &request->options, .families.where = &request->options};
	size_t word_count = 0;
	int status = 0;

	while (request->operands[word_count])
		word_count++;
	if (!search_start(&listing.search, request->operands, word_count))
		return say(EXIT_TROUBLE, "a search takes at most %d words", MOST_WORDS);
	listing.wants_events = !request->lists_metrics;
	/* Words find metrics too, but JSON keeps to one kind of object. */
	listing.wants_metrics =
		request->lists_metrics || (listing.search.is_ranked && !request->json);
	listing.wants_groups = listing.wants_metrics && !request->json;
	find_tables(&listing, &request->tables);
	say_fallback(&request->options, NULL);
	gather(&listing);
	if (listing.lacks_memory)
		status = say(EXIT_TROUBLE, "out of memory");
	else if (listing.count)
		(request->json ? print_rows_as_json : print_rows_as_text)(listing.rows,
									  listing.count);
	else
		status = explain_no_match(&listing);
	if (fflush(stdout) || ferror(stdout))
		status = say(EXIT_TROUBLE, "cannot write to standard output: %s", strerror(errno));
	for (size_t i = 0; i < listing.count; i++)
		free(listing.rows[i].owned);
	free(listing.rows);
	return status;
}
