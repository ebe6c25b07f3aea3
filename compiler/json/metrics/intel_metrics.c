#include "json/metrics/intel_metrics.h"
#include "base/path.h"
#include "core/number.h"
#include "json/metrics/intel_operands.h"
#include "json/metrics/vendor_metric.h"

#define MOST_LEVELS 99

struct metric_file {
	struct job *job;
	struct model *model;
	struct map legacy_names; /* to the metric's "MetricName" */
};

static struct metric_alias *add_alias(struct job *job, struct metric *metric, struct text name,
				      const char *meaning, struct text where)
{
	struct metric_alias *alias = LIST_ADD(&job->arena, &metric->aliases);

	alias->name = name;
	alias->meaning = (struct quoted){text_of(meaning), where};
	return alias;
}

static bool is_taken(const struct metric *metric, struct text name, bool is_for_threshold)
{
	for (size_t i = 0; i < metric->aliases.count; i++) {
		if (metric->aliases.items[i].is_for_threshold == is_for_threshold &&
		    text_equal(metric->aliases.items[i].name, name))
			return true;
	}
	return false;
}

/* Whether an item of a list has a new "Alias" and the key that says what it stands for. */
static bool is_pair(struct job *job, struct metric *metric, const struct json_value *item,
		    const char *key, bool is_for_threshold)
{
	const struct json_value *alias = member(item, "Alias");

	if (metric->defect)
		return false;
	if (!alias->string.text.length || !member_text(item, key).length)
		vendor_metric_refuse(job, metric, RULE_BAD_METRIC_FIELD, item->string.where,
				     "starts no alias with its meaning",
				     "write it as in: {\"Name\": \"TSC\", \"Alias\": \"a\"}");
	else if (metric->aliases.count >= MOST_ALIASES)
		vendor_metric_refuse(job, metric, RULE_METRIC_OVER_LIMIT, alias->string.where,
				     "is past the limit of 1,024 aliases", "split the metric");
	else if (is_taken(metric, text_trim(alias->string.text), is_for_threshold))
		vendor_metric_refuse(job, metric, RULE_BAD_METRIC_FIELD, alias->string.where,
				     "is already an alias", "rename or remove one");
	return !metric->defect;
}

/* "a[0]" is the first box of each package. It is used for clocks, which all boxes share. */
static void add_first_box(struct job *job, struct metric *metric, struct text alias,
			  const char *spec, struct text where)
{
	const char *name = format_string(&job->arena, "%.*s[0]", TEXT_ARGS(alias));

	if (text_find(metric->formula.text, name))
		add_alias(job, metric, text_of(name),
			  format_string(&job->arena, "%s / source_count(%s)", spec, spec), where);
}

static void read_events(struct metric_file *file, struct metric *metric,
			const struct json_value *record)
{
	struct job *job = file->job;

	EACH_VALUE (item, member_of_kind(&job->findings, record, "Events", VALUE_ARRAY)) {
		const struct text name = member_text(item, "Name");
		const struct text where = member(item, "Name")->string.where;
		const char *spec;

		if (!is_pair(job, metric, item, "Name", false))
			return;
		spec = intel_event_formula(&job->arena, file->model, name);
		if (!spec || text_starts_with(name, "FREERUN_")) {
			vendor_metric_refuse(job, metric, RULE_UNCOUNTABLE_METRIC, where,
					     "has no counterpart in Linux's events",
					     "docs/vendor-metrics.md lists the names and suffixes");
			return;
		}
		add_alias(job, metric, member_text(item, "Alias"), spec, where);
		if (text_ends_with(name, "_CLOCKTICKS"))
			add_first_box(job, metric, member_text(item, "Alias"), spec, where);
	}
}

static void read_constants(struct job *job, struct metric *metric, const struct json_value *record)
{
	static const char undeclared[] = "DURATIONTIMEINSECONDS";
	const bool is_topdown = text_is(member_text(record, "Category"), "TMA");

	EACH_VALUE (item, member_of_kind(&job->findings, record, "Constants", VALUE_ARRAY)) {
		const struct text where = member(item, "Name")->string.where;
		const char *meaning;

		if (!is_pair(job, metric, item, "Name", false))
			return;
		meaning =
			intel_constant_formula(&job->arena, member_text(item, "Name"), is_topdown);
		if (meaning)
			add_alias(job, metric, member_text(item, "Alias"), meaning, where);
		else
			vendor_metric_refuse(job, metric, RULE_UNKNOWN_IN_FORMULA, where,
					     "is no constant that evcc knows",
					     "docs/vendor-metrics.md lists the constants");
	}
	if (text_find(metric->formula.text, undeclared))
		add_alias(job, metric, text_of(undeclared), "duration_time", metric->name.where);
}

/* A threshold knows metrics by their "LegacyName". */
static void refer(struct metric_file *file, struct metric *metric, struct text name,
		  struct quoted legacy_name)
{
	const union map_value *known = map_find(&file->legacy_names, text_trim(legacy_name.text));
	struct metric_alias *alias = add_alias(file->job, metric, name, "", legacy_name.where);

	alias->meaning.text = known ? member_text(known->constant, "MetricName") : legacy_name.text;
	alias->is_metric = alias->is_for_threshold = true;
}

static void read_threshold(struct metric_file *file, struct metric *metric,
			   const struct json_value *record)
{
	struct findings *findings = &file->job->findings;
	const struct json_value *threshold = member(record, "Threshold");
	const struct json_value *own_name = member(record, "LegacyName");
	const struct json_value *formula =
		threshold->kind == VALUE_OBJECT ? member(threshold, "Formula") : threshold;

	if (!text_trim(formula->string.text).length)
		return;
	metric->threshold = formula->string;
	EACH_VALUE (item, member_of_kind(findings, threshold, "ThresholdMetrics", VALUE_ARRAY)) {
		if (is_pair(file->job, metric, item, "Value", true))
			refer(file, metric, member_text(item, "Alias"),
			      member(item, "Value")->string);
	}
	if (own_name->string.text.length && text_find(metric->threshold.text, "metric_"))
		refer(file, metric, own_name->string.text, own_name->string);
}

/* Every metric has a level. Of those at the top, only the tree's have "(%)" in the older name. */
static void read_place(struct job *job, struct metric *metric, const struct json_value *record)
{
	const struct quoted parent = member(record, "ParentCategory")->string;
	const struct quoted level = member(record, "Level")->string;
	const struct text digits = text_trim(level.text);
	uint64_t number;

	if (!level.text.at ||
	    !(parent.text.length || (text_is(member_text(record, "Category"), "TMA") &&
				     text_ends_with(member_text(record, "LegacyName"), "(%)"))))
		return;
	if (evcc_read_number(digits.at, digits.length, &number) && number && number <= MOST_LEVELS)
		vendor_metric_place(job, metric, (unsigned)number, parent);
	else
		vendor_metric_refuse(job, metric, RULE_BAD_METRIC_FIELD, level.where, "is no level",
				     "write a number from 1 to 99");
}

static void read_labels(struct job *job, struct metric *metric, const struct json_value *record)
{
	const struct quoted groups = member(record, "MetricGroup")->string;
	const struct text unit = text_tidy(&job->arena, member_text(record, "UnitOfMeasure"));
	struct text rest = groups.text;
	struct text group;

	metric->description = text_tidy(&job->arena, member_text(record, "BriefDescription"));
	metric->unit = text_is(unit, "percent") ? text_of("%") : unit;
	while (text_split(&rest, ';', &group))
		vendor_metric_join(job, metric, (struct quoted){group, groups.where});
	read_place(job, metric, record);
}

static void read_record(struct metric_file *file, const struct json_value *record, const char *pmu)
{
	struct job *job = file->job;
	const struct json_value *name = member(record, "MetricName");
	struct metric *metric;

	if (name->kind != VALUE_SCALAR) {
		advise(&job->findings, RULE_BAD_METRIC_FIELD, record->string.where, NO_SUBJECT,
		       "name the metric", "the record has no 'MetricName'");
		return;
	}
	metric = vendor_metric_add(job, file->model, name->string, member(record, "Formula"));
	if (!metric)
		return;
	metric->pmu = pmu;
	read_labels(job, metric, record);
	read_events(file, metric, record);
	read_constants(job, metric, record);
	read_threshold(file, metric, record);
}

bool is_intel_metric_file(const struct source *source)
{
	/* Only the header comes before the list, and files of events are long. */
	const size_t reach = strstr(path_name(source->path), "metrics") ? source->size : 4096;

	return memmem(source->bytes, source->size < reach ? source->size : reach, "\"Metrics\"",
		      strlen("\"Metrics\""));
}

void read_intel_metrics(struct job *job, struct model *model, const struct source *source,
			const char *pmu)
{
	struct arena scratch = {0};
	struct metric_file file = {job, model, {&scratch, NULL}};
	const struct json_value *list = source_document(&job->findings, &scratch, source);

	list = member_of_kind(&job->findings, list, "Metrics", VALUE_ARRAY);
	EACH_VALUE (record, list) {
		if (member_text(record, "LegacyName").length &&
		    member_text(record, "MetricName").length)
			map_slot(&file.legacy_names, member_text(record, "LegacyName"))->constant =
				record;
	}
	EACH_VALUE (record, list)
		read_record(&file, record, pmu);
	arena_release(&scratch);
}
