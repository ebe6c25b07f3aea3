#include "json/metrics/vendor_metric.h"
#include "json/metrics/metric_entry.h"

/* Each group that is joined copies the list, so its length bounds the work. */
#define MOST_GROUP_BYTES 4096

void vendor_metric_refuse(struct job *job, struct metric *metric, enum rule_id rule,
			  struct text where, const char *problem, const char *help)
{
	const struct finding *finding = advise(&job->findings, rule, where, metric->name.where,
					       help, "'%.*s' %s", TEXT_ARGS(where), problem);

	if (!metric->defect)
		metric->defect = finding;
}

struct metric *vendor_metric_add(struct job *job, struct model *model, struct quoted name,
				 const struct json_value *formula)
{
	struct metric *metric = NEW(&job->arena, struct metric);

	metric->name = (struct quoted){text_trim(name.text), name.where};
	metric->formula = formula->string;
	metric->dialect = DIALECT_PYTHON;
	metric->factor = 1;
	if (!is_metric_name(metric->name.text)) {
		vendor_metric_refuse(job, metric, RULE_BAD_METRIC_FIELD, name.where,
				     "cannot be a metric's name",
				     "use 1 to 255 printable ASCII characters");
		return NULL;
	}
	if (formula->kind != VALUE_SCALAR) {
		metric->formula = (struct quoted){0};
		vendor_metric_refuse(job, metric, RULE_BAD_METRIC_FIELD, name.where,
				     "has no formula", "add one, as a string");
	}
	return *LIST_ADD(&job->arena, &model->metrics.metrics) = metric;
}

void vendor_metric_join(struct job *job, struct metric *metric, struct quoted group)
{
	const struct text name = text_trim(group.text);
	struct text rest = metric->groups;
	struct text joined;

	if (!name.length)
		return;
	if (!is_metric_name(name) || text_has(name, ';') || rest.length > MOST_GROUP_BYTES) {
		vendor_metric_refuse(job, metric, RULE_BAD_METRIC_FIELD, group.where,
				     "cannot be one of the metric's groups",
				     "use fewer groups, named in printable ASCII without ';'");
		return;
	}
	while (text_split(&rest, ';', &joined)) {
		if (!compare_folded(joined, name))
			return;
	}
	metric->groups = text_of(format_string(&job->arena, "%.*s%s%.*s", TEXT_ARGS(metric->groups),
					       metric->groups.length ? ";" : "", TEXT_ARGS(name)));
}

void vendor_metric_place(struct job *job, struct metric *metric, unsigned level,
			 struct quoted parent)
{
	const char *name = format_string(&job->arena, "TopdownL%u", level);

	vendor_metric_join(job, metric, (struct quoted){text_of(name), metric->name.where});
	if (!parent.text.length)
		return;
	name = format_string(&job->arena, "%.*s_group", TEXT_ARGS(text_trim(parent.text)));
	vendor_metric_join(job, metric, (struct quoted){text_of(name), parent.where});
}
