#include "cli/query/list_rows.h"

static void put_cpu(yajl_gen json, const struct evcc_cpu *cpu)
{
	yajl_gen_map_open(json);
	json_string(json, "cpu", cpu->name);
	json_string(json, "title", cpu->title);
	json_number(json, "counters", cpu->counters);
	json_unless_empty(json, "default", cpu->default_event);
	json_unless_empty(json, "pmu", cpu->pmu);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void put_event(yajl_gen json, const struct evcc_cpu *cpu, const struct evcc_event *event)
{
	struct evcc_details details;

	evcc_describe(cpu, event, &details);
	yajl_gen_map_open(json);
	json_string(json, "cpu", cpu->name);
	json_string(json, "name", event->name);
	json_hex(json, "code", details.code);
	json_hex(json, "mask", details.mask);
	json_hex(json, "counters", details.counters);
	json_number(json, "minimum", details.minimum);
	if (details.group)
		json_number(json, "group", details.group);
	if (details.marks & EVCC_DEPRECATED)
		json_bool(json, "deprecated", true);
	json_unless_empty(json, "withheld", details.withheld);
	json_string(json, "description", details.description);
	json_unless_empty(json, "long_description", details.long_description);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void put_uncore(yajl_gen json, const char *owner, const struct evcc_uncore *event)
{
	yajl_gen_map_open(json);
	json_string(json, "cpu", owner);
	json_string(json, "name", event->name);
	json_string(json, "pmu", event->pmu);
	json_text(json, text_of("terms"));
	yajl_gen_map_open(json);
	for (size_t i = 0; i < event->term_count; i++)
		json_hex(json, event->terms[i].name, event->terms[i].value);
	yajl_gen_map_close(json);
	json_unless_empty(json, "driver_pmu", event->driver_pmu);
	json_unless_empty(json, "compat", event->compat);
	json_unless_empty(json, "scale", event->scale);
	json_unless_empty(json, "unit", event->unit);
	json_unless_empty(json, "withheld", event->withheld);
	if (event->per_package)
		json_bool(json, "per_package", true);
	if (event->deprecated)
		json_bool(json, "deprecated", true);
	if (event->lacks_driver)
		json_bool(json, "lacks_driver", true);
	json_string(json, "description", event->description);
	json_unless_empty(json, "long_description", event->long_description);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void put_metric(yajl_gen json, const char *owner, const struct evcc_metric *metric)
{
	struct text rest = text_of(metric->groups);
	struct text group;

	yajl_gen_map_open(json);
	json_string(json, "cpu", owner);
	json_string(json, "metric", metric->name);
	json_string(json, "pmu", metric->pmu);
	json_text(json, text_of("groups"));
	yajl_gen_array_open(json);
	while (rest.length && text_split(&rest, ';', &group))
		json_text(json, group);
	yajl_gen_array_close(json);
	json_string(json, "unit", metric->unit);
	json_string(json, "formula", metric->formula);
	json_string(json, "description", metric->description);
	json_unless_empty(json, "compat", metric->compat);
	json_unless_empty(json, "scale", metric->scale);
	json_unless_empty(json, "threshold", metric->threshold);
	json_unless_empty(json, "withheld", metric->withheld);
	json_unless_empty(json, "threshold_withheld", metric->threshold_withheld);
	json_unless_empty(json, "long_description", metric->long_description);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void put_row(yajl_gen json, const struct row *row)
{
	if (row->kind == ROW_CPU)
		put_cpu(json, row->cpu);
	else if (row->kind == ROW_EVENT)
		put_event(json, row->cpu, &row->event);
	else if (row->kind == ROW_UNCORE)
		put_uncore(json, row->owner, row->uncore);
	else
		put_metric(json, row->owner, row->metric);
}

/* A line of text. Any part but the name may be empty, and a tag may be null. */
struct line {
	const char *name;
	const char *tags[4];
	const char *withheld, *description;
};

static void print_line(struct arena *arena, struct line line)
{
	const char *text = line.withheld[0] ? format_string(arena, "(withheld: %s)", line.withheld)
					    : line.description;
	const char *tags = NULL;

	for (size_t i = 0; i < COUNT_OF(line.tags); i++) {
		if (line.tags[i] && line.tags[i][0])
			tags = tags ? format_string(arena, "%s %s", tags, line.tags[i])
				    : line.tags[i];
	}
	print_columns(line.name, 40,
		      tags ? format_string(arena, "[%s]%s%s", tags, text[0] ? " " : "", text)
			   : text);
}

static struct line line_of(const struct row *row, struct row_tags tags)
{
	const char *model = tags.model ? row->owner : NULL;
	struct evcc_details details;

	if (row->kind == ROW_UNCORE)
		return (struct line){row->uncore->name,
				     {model, row->uncore->pmu, row->uncore->compat},
				     row->uncore->withheld,
				     row->uncore->description};
	if (row->kind == ROW_METRIC)
		return (struct line){row->metric->name,
				     {tags.metric ? "metric" : NULL, model, row->metric->pmu,
				      row->metric->compat},
				     row->metric->withheld,
				     row->metric->description};
	evcc_describe(row->cpu, &row->event, &details);
	return (struct line){row->event.name,
			     {tags.model  ? row->owner
			      : tags.core ? row->cpu->pmu
					  : NULL},
			     details.withheld,
			     details.description};
}

void print_row(struct query *query, const struct row *row, struct row_tags tags)
{
	const struct evcc_cpu *cpu = row->cpu;

	if (row->kind == ROW_EVENT)
		query_print_defect(query, cpu, row->event.index);
	else if (row->kind == ROW_UNCORE)
		query_print_uncore_defect(query, row->uncore);
	else
		query_print_finding(query, row->defect);
	if (query->json)
		put_row(query->json, row);
	else if (row->kind == ROW_CPU)
		print_columns(cpu->name, 28, strcmp(cpu->title, cpu->name) != 0 ? cpu->title : "");
	else
		print_line(&query->job.arena, line_of(row, tags));
}
