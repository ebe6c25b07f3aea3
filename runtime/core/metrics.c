/* Finding and describing metrics, groups and inputs. There is no floating point here. */
#include "core/libc.h"
#include "core/metric_rows.h"

#ifndef EVCC_WITHOUT_METRICS

static const char *metric_string(const struct evcc_metrics *set, uint32_t offset)
{
	return EVCC_ARRAY(char, set->db, names) + offset;
}

/* The nth of the set's descriptions and formulas. */
static const char *metric_text(const struct evcc_metrics *set, size_t nth)
{
	if (set->row->texts == EVCC_NONE)
		return "";
	return EVCC_ARRAY(char, set->db, texts) + evcc_set_words(set, set->row->texts)[nth];
}

int evcc_metrics_of(const struct evcc_db *db, const struct evcc_cpu *cpu, struct evcc_metrics *set)
{
	const uint32_t model = cpu ? cpu->row->model : EVCC_NONE;

	memset(set, 0, sizeof(*set));
	if (db->format != EVCC_TABLE_FORMAT)
		return EVCC_BAD_TABLES;
	set->db = db;
	/* A CPU of other tables, as the kernel's are, has no metrics here. */
	for (uint32_t i = 0; i < db->metric_set_count && (!cpu || cpu->db == db); i++) {
		const struct evcc_metric_set *row =
			EVCC_ARRAY(struct evcc_metric_set, db, metric_sets) + i;

		if (row->model != model)
			continue;
		set->row = row;
		set->metric_count = row->metric_count;
		set->group_count = row->group_count;
		set->input_count = row->input_count;
		set->cell_count = row->cell_count;
	}
	return 0;
}

static const char *metric_name_at(const struct evcc_metrics *set, size_t index)
{
	return metric_string(set, evcc_metric_row_at(set, index)->name);
}

static const char *metric_group_name(const struct evcc_metrics *set, size_t index)
{
	return metric_string(set, evcc_set_words(set, set->row->groups)[index]);
}

/* `kind` is 0 or EVCC_GROUP_SLOT. */
static int find_metric_slot(const struct evcc_metrics *set, const char *name, size_t length,
			    uint32_t kind)
{
	uint32_t at;

	if (!set->metric_count || !length)
		return EVCC_UNKNOWN_EVENT;
	at = evcc_first_metric_slot(evcc_hash_name(name, length), set->row->slot_count);
	for (;; at = at + 1 < set->row->slot_count ? at + 1 : 0) {
		const uint32_t slot = evcc_half(evcc_set_words(set, set->row->slots), at);
		const uint32_t index = slot & ~EVCC_GROUP_SLOT;

		if (slot == EVCC_NO_HALF)
			return EVCC_UNKNOWN_EVENT;
		if ((slot & EVCC_GROUP_SLOT) == kind &&
		    evcc_is_name(name, length,
				 kind ? metric_group_name(set, index) : metric_name_at(set, index)))
			return (int)index;
	}
}

int evcc_metric_find(const struct evcc_metrics *set, const char *name, size_t length)
{
	return find_metric_slot(set, name, length, 0);
}

int evcc_metric_group_find(const struct evcc_metrics *set, const char *name, size_t length)
{
	return find_metric_slot(set, name, length, EVCC_GROUP_SLOT);
}

static size_t count_references(const struct evcc_metrics *set, size_t index)
{
	const struct evcc_metric_row *row = evcc_metric_row_at(set, index);

	return (index + 1 < set->metric_count ? row[1].first_reference
					      : set->row->reference_count) -
	       row->first_reference;
}

bool evcc_metric_at(const struct evcc_metrics *set, size_t index, struct evcc_metric *metric)
{
	const struct evcc_metric_row *row;
	const struct evcc_metric_traits *traits;

	if (index >= set->metric_count)
		return false;
	row = evcc_metric_row_at(set, index);
	traits = evcc_traits_of(set, row);
	memset(metric, 0, sizeof(*metric));
	metric->name = metric_string(set, row->name);
	metric->groups = metric_string(set, row->groups);
	metric->pmu = metric_string(set, traits->pmu);
	metric->compat = metric_string(set, traits->compat);
	metric->ungrouped_in = metric_string(set, traits->ungrouped_in);
	metric->default_group = metric_string(set, traits->default_group);
	metric->scale = metric_string(set, traits->scale);
	metric->unit = metric_string(set, traits->unit);
	metric->withheld = metric_string(set, traits->withheld);
	metric->threshold_withheld = metric_string(set, traits->threshold_withheld);
	metric->description = metric_text(set, index * EVCC_METRIC_TEXTS);
	metric->long_description = metric_text(set, index * EVCC_METRIC_TEXTS + 1);
	metric->formula = metric_text(set, index * EVCC_METRIC_TEXTS + 2);
	metric->threshold = metric_text(set, index * EVCC_METRIC_TEXTS + 3);
	metric->reference_count = count_references(set, index);
	metric->constraint = (enum evcc_metric_constraint)traits->constraint;
	metric->repeat = (enum evcc_metric_repeat)traits->repeat;
	metric->has_threshold = row->verdict != EVCC_NO_HALF;
	while (++index < set->metric_count &&
	       evcc_is_name(metric->name, strlen(metric->name), metric_name_at(set, index)))
		metric->namesakes++;
	return true;
}

int evcc_metric_reference(const struct evcc_metrics *set, size_t metric, size_t nth)
{
	if (metric >= set->metric_count || nth >= count_references(set, metric))
		return -1;
	return (int)evcc_half(evcc_set_words(set, set->row->references),
			      evcc_metric_row_at(set, metric)->first_reference + nth);
}

/* Where a group's members start in the list, which begins with these places. */
static uint32_t first_member(const struct evcc_metrics *set, size_t group)
{
	return evcc_half(evcc_set_words(set, set->row->members), group);
}

bool evcc_metric_group_at(const struct evcc_metrics *set, size_t index,
			  struct evcc_metric_group *group)
{
	if (index >= set->group_count)
		return false;
	memset(group, 0, sizeof(*group));
	group->name = metric_group_name(set, index);
	group->description = metric_text(set, set->metric_count * EVCC_METRIC_TEXTS + index);
	group->member_count = first_member(set, index + 1) - first_member(set, index);
	return true;
}

int evcc_metric_group_member(const struct evcc_metrics *set, size_t group, size_t nth)
{
	if (group >= set->group_count ||
	    nth >= first_member(set, group + 1) - first_member(set, group))
		return -1;
	return (int)evcc_half(evcc_set_words(set, set->row->members),
			      first_member(set, group) + nth);
}

bool evcc_input_at(const struct evcc_metrics *set, size_t index, struct evcc_input *input)
{
	uint32_t word;

	if (index >= set->input_count)
		return false;
	word = evcc_set_words(set, set->row->cells)[index];
	memset(input, 0, sizeof(*input));
	input->text = metric_string(set, word >> EVCC_INPUT_KIND_BITS);
	input->kind = EVCC_INPUT_KIND(word);
	return true;
}

#endif
