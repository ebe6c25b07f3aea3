#include "cli/list_metrics.h"
#include "base/terminal.h"

#include <fnmatch.h>

bool metric_matches(struct arena *arena, const struct evcc_metric *metric, const char *pattern)
{
	struct text rest = text_of(metric->groups);
	struct text group;

	if (!fnmatch(pattern, metric->name, FNM_CASEFOLD))
		return true;
	while (rest.length && text_split(&rest, ';', &group)) {
		if (!fnmatch(pattern, text_string(arena, group), FNM_CASEFOLD))
			return true;
	}
	return false;
}

static void put_json(yajl_gen json, const char *owner, const struct evcc_metric *metric)
{
	const struct {
		const char *key, *value;
	} optional[] = {{"compat", metric->compat},
			{"scale", metric->scale},
			{"threshold", metric->threshold},
			{"withheld", metric->withheld},
			{"threshold_withheld", metric->threshold_withheld},
			{"long_description", metric->long_description}};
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
	for (size_t i = 0; i < COUNT_OF(optional); i++) {
		if (optional[i].value[0])
			json_string(json, optional[i].key, optional[i].value);
	}
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void print_metric(struct arena *arena, const struct evcc_metric *metric)
{
	const char *text = metric->withheld[0]
				   ? format_string(arena, "(withheld: %s)", metric->withheld)
				   : metric->description;

	if (metric->pmu[0])
		text = format_string(arena, "[%s%s%s]%s%s", metric->pmu,
				     metric->compat[0] ? " " : "", metric->compat,
				     text[0] ? " " : "", text);
	print_columns(metric->name, 40, text);
}

size_t list_metrics(struct query *query, const struct evcc_cpu *cpu, const char *pattern,
		    bool has_heading)
{
	const struct model *model = cpu ? query_cpu(query, cpu)->model : NULL;
	const struct metric_set *own =
		model ? &model->metrics : &query->job.database.system_metrics;
	const char *owner = model ? model->name : "system";
	struct evcc_metrics set;
	struct evcc_metric metric;
	size_t listed = 0;

	evcc_metrics_of(query->db, cpu, &set);
	for (size_t i = 0; evcc_metric_at(&set, i, &metric); i++) {
		if (!metric_matches(&query->job.arena, &metric, pattern))
			continue;
		query_print_finding(query, own->metrics.items[i]->defect);
		if (!listed++ && has_heading && !query->json)
			print_columns("#", 0, owner);
		if (query->json)
			put_json(query->json, owner, &metric);
		else
			print_metric(&query->job.arena, &metric);
	}
	return listed;
}
