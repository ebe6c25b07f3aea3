#include "json/metrics/arm_metrics.h"
#include "json/metrics/vendor_metric.h"

/* A metric of the file, and its place in the decision tree. */
struct tree_node {
	struct metric *metric;
	const struct json_value *next_items; /* metrics and groups; null if it is no node */
	unsigned level;                      /* 0 until it is reached */
	struct tree_node *queued;
};

static struct tree_node *node_named(const struct map *nodes, struct text name)
{
	const struct text trimmed = text_trim(name);
	const union map_value *found = trimmed.length ? map_find(nodes, trimmed) : NULL;

	return found ? found->pointer : NULL;
}

/* A formula names only events. Without an alias, a metric of the same name would go first. */
static void shadow_metrics(struct job *job, struct metric *metric, const struct json_value *events)
{
	EACH_VALUE (event, events) {
		if (metric->aliases.count == MOST_ALIASES) {
			vendor_metric_refuse(
				job, metric, RULE_METRIC_OVER_LIMIT, event->string.where,
				"is past the limit of 1,024 events", "split the metric");
			return;
		}
		if (event->kind == VALUE_SCALAR)
			*LIST_ADD(&job->arena, &metric->aliases) = (struct metric_alias){
				.name = text_trim(event->string.text), .meaning = event->string};
	}
}

static void read_arm_metric(struct job *job, struct model *model, const struct json_value *record,
			    struct map *nodes)
{
	struct metric *metric =
		vendor_metric_add(job, model, record->key, member(record, "formula"));
	struct tree_node *node = NEW(nodes->arena, struct tree_node);

	if (!metric)
		return;
	metric->description = text_tidy(&job->arena, member_text(record, "description"));
	metric->unit = text_tidy(&job->arena, member_text(record, "units"));
	shadow_metrics(job, metric, member(record, "events"));
	node->metric = metric;
	map_slot(nodes, metric->name.text)->pointer = node;
}

static void read_arm_group(struct job *job, struct model *model, const struct json_value *group,
			   const struct map *nodes)
{
	if (!group->key.text.length)
		return;
	*LIST_ADD(&job->arena, &model->metrics.described) =
		(struct metric_group){text_trim(group->key.text),
				      text_tidy(&job->arena, member_text(group, "description"))};
	EACH_VALUE (name, member_of_kind(&job->findings, group, "metrics", VALUE_ARRAY)) {
		const struct tree_node *node = node_named(nodes, name->string.text);

		if (node)
			vendor_metric_join(job, node->metric, group->key);
	}
}

/* Put the metrics of a list below `parent`, and at the end of the queue, which is returned. */
static struct tree_node *place_below(struct job *job, const struct map *nodes,
				     const struct tree_node *parent, struct tree_node *last)
{
	EACH_VALUE (name, parent->next_items) {
		struct tree_node *node = node_named(nodes, name->string.text);

		if (!node || node->level)
			continue;
		node->level = parent->level + 1;
		vendor_metric_place(job, node->metric, node->level,
				    parent->metric ? parent->metric->name : (struct quoted){0});
		last = last->queued = node;
	}
	return last;
}

static void read_tree(struct job *job, const struct json_value *tree, const struct map *nodes)
{
	struct tree_node top = {.next_items = member(tree, "root_nodes")};
	struct tree_node *last = &top;

	EACH_VALUE (item, member(tree, "metrics")) {
		struct tree_node *node = node_named(nodes, member_text(item, "name"));

		if (node)
			node->next_items = member(item, "next_items");
	}
	for (const struct tree_node *node = &top; node; node = node->queued) {
		if (node->next_items)
			last = place_below(job, nodes, node, last);
	}
}

void read_arm_metrics(struct job *job, struct model *model, const struct json_value *root)
{
	struct findings *findings = &job->findings;
	const struct json_value *method =
		member(member(root, "methodologies"), "topdown_methodology");
	struct arena scratch = {0};
	struct map nodes = {&scratch, NULL};

	EACH_VALUE (record, member_of_kind(findings, root, "metrics", VALUE_OBJECT)) {
		if (job->skips_metrics)
			*LIST_ADD(&job->arena, &model->skipped) =
				(struct skipped){record->key.text, true};
		else
			read_arm_metric(job, model, record, &nodes);
	}
	EACH_VALUE (group,
		    member_of_kind(findings, member(root, "groups"), "metrics", VALUE_OBJECT))
		read_arm_group(job, model, group, &nodes);
	read_tree(job, member(method, "decision_tree"), &nodes);
	arena_release(&scratch);
}
