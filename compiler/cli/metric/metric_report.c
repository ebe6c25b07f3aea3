#include "cli/metric/metric_report.h"
#include "base/buffer.h"
#include "base/terminal.h"

struct names {
	const char **items;
	size_t count;
	size_t capacity;
};

/* The lists in a metric's definition. */
struct definition {
	struct names groups, references, children, events, facts;
};

static struct arena *arena_for(const struct worksheet *sheet)
{
	return &sheet->query->job.arena;
}

static struct evcc_metric metric_numbered(const struct worksheet *sheet, size_t index)
{
	struct evcc_metric metric;

	evcc_metric_at(&sheet->set, index, &metric);
	return metric;
}

static const char *title_of(const struct worksheet *sheet, const struct evcc_metric *metric)
{
	if (!metric->pmu[0])
		return metric->name;
	return format_string(arena_for(sheet), "%s [%s%s%s]", metric->name, metric->pmu,
			     metric->compat[0] ? " " : "", metric->compat);
}

/* The next level of the top-down tree is the group NAME_group. */
static void list_children(const struct worksheet *sheet, const struct evcc_metric *metric,
			  struct names *children)
{
	const char *name = format_string(arena_for(sheet), "%s_group", metric->name);
	const int group = evcc_metric_group_find(&sheet->set, name, strlen(name));
	int child;

	for (size_t i = 0;
	     group >= 0 && (child = evcc_metric_group_member(&sheet->set, (size_t)group, i)) >= 0;
	     i++) {
		const struct evcc_metric other = metric_numbered(sheet, (size_t)child);

		if (!strcmp(other.pmu, metric->pmu))
			*LIST_ADD(arena_for(sheet), children) = other.name;
	}
}

static void list_inputs(struct worksheet *sheet, size_t index, struct definition *lists)
{
	bool *needed = sheet->is_needed;
	size_t i = 0;

	for (size_t left = evcc_metric_needs(&sheet->evaluation, index, 0, needed); left; left--) {
		struct evcc_input input;
		struct names *list;

		i = (size_t)((bool *)memchr(needed + i, true, sheet->set.input_count - i) - needed);
		needed[i] = false;
		evcc_input_at(&sheet->set, i, &input);
		list = input.kind < EVCC_INPUT_LITERAL ? &lists->events : &lists->facts;
		*LIST_ADD(arena_for(sheet), list) = worksheet_input_name(sheet, i);
	}
}

static struct definition definition_of(struct worksheet *sheet, size_t index)
{
	const struct evcc_metric metric = metric_numbered(sheet, index);
	struct arena *arena = arena_for(sheet);
	struct definition lists = {0};
	struct text rest = text_of(metric.groups);
	struct text group;
	int other;

	while (rest.length && text_split(&rest, ';', &group))
		*LIST_ADD(arena, &lists.groups) = text_string(arena, group);
	for (size_t i = 0; (other = evcc_metric_reference(&sheet->set, index, i)) >= 0; i++)
		*LIST_ADD(arena, &lists.references) = metric_numbered(sheet, (size_t)other).name;
	list_children(sheet, &metric, &lists.children);
	list_inputs(sheet, index, &lists);
	return lists;
}

static void print_field(const char *label, const char *text)
{
	if (text[0]) {
		fputs("  ", stdout);
		print_columns(label, 11, text);
	}
}

static void print_names(const char *label, const struct names *names)
{
	for (size_t i = 0; i < names->count; i++)
		print_field(i ? "" : label, names->items[i]);
}

static void print_aliases(const struct worksheet *sheet, size_t index, bool are_for_threshold)
{
	const struct metric *metric = sheet->source->metrics.items[index];

	for (size_t i = 0; i < metric->aliases.count; i++) {
		const struct metric_alias *alias = &metric->aliases.items[i];

		if (alias->is_for_threshold == are_for_threshold &&
		    !text_equal(alias->name, alias->meaning.text))
			print_field("", format_string(arena_for(sheet), "  %.*s = %.*s",
						      TEXT_ARGS(alias->name),
						      TEXT_ARGS(alias->meaning.text)));
	}
}

/* The metrics that a formula names, and theirs. Each is opened once. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_METRIC_CHAIN
static void print_tree(const struct worksheet *sheet, size_t root, size_t index, int depth)
{
	int other;

	for (size_t i = 0; (other = evcc_metric_reference(&sheet->set, index, i)) >= 0; i++) {
		const struct evcc_metric metric = metric_numbered(sheet, (size_t)other);
		const bool is_new = sheet->last_shown_in[other] != root + 1;

		print_field(depth || i ? "" : "made of",
			    format_string(arena_for(sheet), "%*s%s%s%s", 2 * depth, "", metric.name,
					  is_new ? " = " : "", is_new ? metric.formula : ""));
		sheet->last_shown_in[other] = root + 1;
		if (is_new)
			print_tree(sheet, root, (size_t)other, depth + 1);
	}
}

static void print_definition(const struct worksheet *sheet, size_t index,
			     const struct definition *lists)
{
	const struct evcc_metric metric = metric_numbered(sheet, index);

	print_columns(title_of(sheet, &metric), 0, metric.description);
	print_field("withheld", metric.withheld);
	print_field("formula", metric.formula);
	print_aliases(sheet, index, false);
	print_field("scale", metric.scale);
	print_field("unit", metric.unit);
	print_field("threshold", metric.threshold);
	print_aliases(sheet, index, true);
	print_field("no verdict", metric.threshold_withheld);
	print_field("groups", metric.groups);
	print_tree(sheet, index, index, 0);
	print_names("next level", &lists->children);
	print_names("events", &lists->events);
	print_names("facts", &lists->facts);
}

static void put_names(yajl_gen json, const char *key, const struct names *names)
{
	json_text(json, text_of(key));
	yajl_gen_array_open(json);
	for (size_t i = 0; i < names->count; i++)
		json_text(json, text_of(names->items[i]));
	yajl_gen_array_close(json);
}

static void open_metric(yajl_gen json, const struct evcc_metric *metric)
{
	yajl_gen_map_open(json);
	json_string(json, "metric", metric->name);
	json_string(json, "pmu", metric->pmu);
	json_unless_empty(json, "compat", metric->compat);
	json_string(json, "unit", metric->unit);
}

static void put_definition(yajl_gen json, const struct evcc_metric *metric,
			   const struct definition *lists)
{
	open_metric(json, metric);
	json_string(json, "description", metric->description);
	json_string(json, "formula", metric->formula);
	json_unless_empty(json, "scale", metric->scale);
	json_unless_empty(json, "threshold", metric->threshold);
	json_unless_empty(json, "withheld", metric->withheld);
	json_unless_empty(json, "threshold_withheld", metric->threshold_withheld);
	put_names(json, "groups", &lists->groups);
	put_names(json, "references", &lists->references);
	put_names(json, "children", &lists->children);
	put_names(json, "events", &lists->events);
	put_names(json, "facts", &lists->facts);
	yajl_gen_map_close(json);
	json_end_line(json);
}

void report_definition(struct worksheet *sheet, size_t index)
{
	const struct evcc_metric metric = metric_numbered(sheet, index);
	const struct definition lists = definition_of(sheet, index);

	query_print_finding(sheet->query, sheet->source->metrics.items[index]->defect);
	if (sheet->query->json)
		put_definition(sheet->query->json, &metric, &lists);
	else
		print_definition(sheet, index, &lists);
}

/* The reason for one missing input, and the names of the rest, so that one run shows them all. */
static const char *say_what_is_missing(struct worksheet *sheet, size_t index, size_t first)
{
	const char *reason = worksheet_why_missing(sheet, first);
	const char *named = worksheet_input_name(sheet, first);
	struct definition lists = {0};
	struct buffer others = {0};

	list_inputs(sheet, index, &lists);
	for (size_t i = 0; i < lists.facts.count + lists.events.count; i++) {
		const char *name = i < lists.facts.count
					   ? lists.facts.items[i]
					   : lists.events.items[i - lists.facts.count];

		if (strcmp(name, named) != 0)
			put_format(&others, " %s", name);
	}
	if (others.length)
		reason = format_string(arena_for(sheet), "%s; it may also need%.*s", reason,
				       TEXT_ARGS(buffer_text(&others)));
	buffer_release(&others);
	return reason;
}

/* Null if it has a value. */
static const char *reason_for(struct worksheet *sheet, size_t index,
			      const struct evcc_metric *metric,
			      const struct evcc_metric_value *result)
{
	if (result->outcome == EVCC_METRIC_MISSING)
		return say_what_is_missing(sheet, index, result->missing);
	if (result->outcome == EVCC_METRIC_WITHHELD)
		return format_string(arena_for(sheet), "withheld: %s", metric->withheld);
	if (result->outcome == EVCC_METRIC_UNDEFINED)
		return "the result is not a number, as after a division by zero";
	return NULL;
}

static void put_value(const struct worksheet *sheet, const struct evcc_metric *metric,
		      const struct evcc_metric_value *result, const char *reason)
{
	yajl_gen json = sheet->query->json;
	char number[32];

	open_metric(json, metric);
	json_text(json, text_of("value"));
	if (reason) {
		yajl_gen_null(json);
		json_string(json, "reason", reason);
	} else {
		yajl_gen_number(json, number,
				(size_t)snprintf(number, sizeof(number), "%.17g", result->value));
	}
	json_bool(json, "flagged", result->has_verdict && result->flagged);
	json_bool(json, "has_verdict", result->has_verdict);
	if (sheet->is_user_only)
		json_bool(json, "user_only", true);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void print_value(const struct worksheet *sheet, const struct evcc_metric *metric,
			const struct evcc_metric_value *result, const char *reason)
{
	const bool is_flagged = result->has_verdict && result->flagged;
	const char *remark = reason;

	if (!reason)
		remark = format_string(arena_for(sheet), "%s%s%s", metric->unit,
				       is_flagged && metric->unit[0] ? ", " : "",
				       is_flagged ? "past its threshold" : "");
	if (!reason && sheet->is_user_only)
		remark = format_string(arena_for(sheet), "%s%suser mode only", remark,
				       remark[0] ? ", " : "");
	if (reason)
		printf("%18s  ", "<no value>");
	else if (result->value > -0.1 && result->value < 0.1)
		printf("%18.3g  ", result->value);
	else
		printf("%18.3f  ", result->value);
	print_columns(title_of(sheet, metric), 0,
		      remark[0] ? format_string(arena_for(sheet), "# %s", remark) : "");
}

bool report_value(struct worksheet *sheet, size_t index)
{
	const struct evcc_metric metric = metric_numbered(sheet, index);
	struct evcc_metric_value result;
	const bool has_value =
		evcc_metric_evaluate(&sheet->evaluation, index, EVCC_WITH_THRESHOLD, &result);
	const char *reason = reason_for(sheet, index, &metric, &result);

	query_print_finding(sheet->query, sheet->source->metrics.items[index]->defect);
	if (sheet->query->json)
		put_value(sheet, &metric, &result, reason);
	else
		print_value(sheet, &metric, &result, reason);
	return has_value;
}
