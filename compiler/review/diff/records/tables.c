#include "review/diff/records/tables.h"
#include "base/buffer.h"
#include "ir/uncore.h"
#include "review/diff/records/fields.h"

static struct record *add_value(struct table *table, const struct json_value *value,
				enum record_form form)
{
	struct record *record = LIST_ADD(table->arena, &table->records);
	const struct text place = value->string.where;
	const char *start = value->key.where.at ? value->key.where.at : place.at;
	const char *end = value->end ? value->end : place.at + place.length;

	*record = (struct record){{start, (size_t)(end - start)}, value, .form = form};
	return record;
}

static void add_values(struct table *table, const struct json_value *list, enum record_form form,
		       bool are_metrics)
{
	EACH_VALUE (value, list)
		add_value(table, value, form)->is_metric =
			are_metrics || member(value, "MetricName")->kind;
}

static void add_telemetry(struct table *table, const struct json_value *root)
{
	const struct json_value *method =
		member(member(root, "methodologies"), "topdown_methodology");
	const struct json_value *tree = member(method, "decision_tree");

	if (member(root, "product_configuration")->kind)
		add_value(table, member(root, "product_configuration"), FORM_PRODUCT);
	add_values(table, member(root, "events"), FORM_ENTRY, false);
	add_values(table, member(root, "metrics"), FORM_ENTRY, true);
	EACH_VALUE (groups, member(root, "groups"))
		add_values(table, groups, FORM_GROUP, false);
	add_values(table, member(tree, "metrics"), FORM_TREE_NODE, false);
	if (member(tree, "root_nodes")->kind)
		add_value(table, member(tree, "root_nodes"), FORM_GROUP);
	EACH_VALUE (stage, member(method, "metric_grouping"))
		add_value(table, stage, FORM_GROUP);
}

/* A list of records as in any other file, or retirement latencies. The rest is only a header. */
static void add_unused(struct table *table, const struct json_value *root)
{
	if (root->kind == VALUE_ARRAY) {
		add_values(table, root, FORM_ENTRY, false);
		return;
	}
	add_values(table, member(root, "Events"), FORM_ENTRY, false);
	add_values(table, member(root, "Metrics"), FORM_ENTRY, true);
	add_values(table, member(root, "Data"), FORM_LATENCY, false);
}

static void add_document(struct table *table, const struct kept_file *file)
{
	const struct source *source = file->source;
	const struct text text = {source->bytes + source->start, source->size - source->start};
	const struct json_value *root =
		document_read(&table->findings, table->arena, text, ENDS_WITH_VALUE);

	if (!root)
		*LIST_ADD(table->arena, &table->records) =
			(struct record){.text = text, .form = FORM_UNREADABLE};
	else if (file->kind == KEPT_GROUPS)
		add_values(table, root, FORM_GROUP, false);
	else if (file->kind == KEPT_TELEMETRY)
		add_telemetry(table, root);
	else
		add_unused(table, root);
}

static void add_list(struct table *table, const struct kept_file *file,
		     const struct file_set *above)
{
	struct buffer name = {0};

	for (size_t i = 0; i < file->records.count; i++) {
		const struct kept_record *kept = &file->records.items[i];
		struct record *record = LIST_ADD(table->arena, &table->records);
		const union map_value *standard;

		record->text = kept->text;
		record->pmu = file->pmu;
		record->is_metric = kept->is_metric;
		if (!above || !kept->standard.length)
			continue;
		name.length = 0;
		put_lower(&name, kept->standard);
		standard = map_find(&above->standard_names, buffer_text(&name));
		if (standard) {
			record->standard = standard->pointer;
			record->standard->is_claimed = true;
			record->is_metric |= record->standard->is_metric;
		}
	}
	buffer_release(&name);
}

struct table *table_read(struct arena *arena, const struct kept_sets *kept,
			 const struct file_set *set)
{
	struct table *table = NEW(arena, struct table);
	const struct file_set *above;

	table->arena = table->findings.arena = table->findings.seen.arena = arena;
	table->findings.sources = &kept->job->sources;
	if (!set)
		return table;
	/* A model's name starts with its architecture's. */
	above = files_owned_by(kept, (struct text){set->owner, strcspn(set->owner, "/")});
	table->name = set->owner;
	for (size_t i = 0; i < set->files.count; i++)
		table->records.capacity += set->files.items[i]->records.count;
	table->records.items =
		arena_take_raw(arena, table->records.capacity * sizeof(struct record));
	for (size_t i = 0; i < set->files.count; i++) {
		const struct kept_file *file = set->files.items[i];

		if (file->kind < KEPT_GROUPS)
			add_list(table, file, above);
		else
			add_document(table, file);
	}
	return table;
}

static void index_standards(const struct kept_sets *kept, struct file_set *set)
{
	struct arena *arena = &kept->job->arena;
	struct table *table = table_read(arena, kept, set);
	struct buffer name = {0};

	table->is_standard = true;
	set->standard_names.arena = arena;
	for (size_t i = 0; i < table->records.count; i++) {
		struct record *record = &table->records.items[i];
		const struct record_fields *fields = fields_of(table, record);
		union map_value *slot;

		name.length = 0;
		put_lower(&name, fields->event.at ? fields->event : fields->metric);
		slot = name.length ? map_slot_copy(&set->standard_names, name.bytes, name.length)
				   : NULL;
		if (slot && !slot->pointer)
			slot->pointer = record;
	}
	set->standards = table;
	buffer_release(&name);
}

struct kept_sets kept_sets_of(struct job *job)
{
	struct arena *arena = &job->arena;
	struct kept_sets kept = {.job = job, .by_owner.arena = arena};

	for (size_t i = 0; i < job->kept_files.count; i++) {
		const struct kept_file *file = job->kept_files.items[i];
		union map_value *slot = map_slot(&kept.by_owner, text_of(file->owner));
		struct file_set *set = slot->pointer;

		if (!set) {
			set = slot->pointer = NEW(arena, struct file_set);
			set->owner = file->owner;
			*LIST_ADD(arena, &kept.sets) = set;
		}
		*LIST_ADD(arena, &set->files) = file;
	}
	for (size_t i = 0; i < uncore_owner_count(&job->database); i++) {
		const struct model *model = uncore_owner(&job->database, i);
		struct file_set *set = files_owned_by(&kept, text_of(model->name));

		if (set)
			set->model = model;
	}
	for (size_t i = 0; i < kept.sets.count; i++) {
		struct file_set *set = kept.sets.items[i];
		const enum kept_kind kind = set->files.items[0]->kind;

		/* A list with no model may also be one whose CPUs --cpu has all left out. */
		set->is_table = set->model ? !set->model->cpus.count
					   : kind != KEPT_LIST || !job_names_cpus(job);
		if (kind == KEPT_STANDARD || kind == KEPT_STANDARD_OUTSIDE)
			index_standards(&kept, set);
	}
	return kept;
}

struct file_set *files_owned_by(const struct kept_sets *kept, struct text owner)
{
	const union map_value *found = map_find(&kept->by_owner, owner);

	return found ? found->pointer : NULL;
}

static int by_start(const void *a, const void *b)
{
	const uintptr_t left = (uintptr_t)(*(struct record *const *)a)->text.at;
	const uintptr_t right = (uintptr_t)(*(struct record *const *)b)->text.at;

	return (left > right) - (left < right);
}

struct record *record_at(struct table *table, const char *place)
{
	size_t count = table->records.count;
	struct record **found;

	if (!count)
		return NULL;
	if (!table->by_address) {
		table->by_address = NEW_ARRAY(table->arena, struct record *, count);
		for (size_t i = 0; i < count; i++)
			table->by_address[i] = &table->records.items[i];
		sort_items(table->by_address, count, sizeof(struct record *), by_start);
	}
	for (found = table->by_address; count > 1; count -= count / 2)
		found += (uintptr_t)found[count / 2]->text.at <= (uintptr_t)place ? count / 2 : 0;
	return (uintptr_t)place - (uintptr_t)(*found)->text.at < (*found)->text.length ? *found
										       : NULL;
}
