/* Sets of metrics as rows, cells and lists. <evcc/format.h> gives the layout. */
#include "core/tables.h"
#include "metrics/name_index.h"
#include "tables/packer.h"

struct group {
	struct text name;
	LIST(uint16_t) members;
};

struct set_packer {
	struct packer *packer;
	const struct metric_set *set;
	struct arena scratch;
	struct evcc_metric_set row;
	uint16_t *cells; /* for each step; EVCC_NO_HALF if no metric uses it */
	LIST(struct group *) groups;
};

static uint32_t next_word(const struct set_packer *to)
{
	return part_length(to->packer->tables, PART_WORDS);
}

static void add_word(struct set_packer *to, uint32_t word)
{
	put_bytes(&to->packer->tables->parts[PART_WORDS], &word, sizeof(word));
}

/* Returns their first word. */
static uint32_t add_halves(struct set_packer *to, const uint16_t *halves, size_t count)
{
	const uint32_t first = next_word(to);

	for (size_t i = 0; i < count; i += 2)
		add_word(to, halves[i] | (i + 1 < count ? (uint32_t)halves[i + 1] << 16 : 0));
	return first;
}

static uint64_t bits_of(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

static void add_cell(struct set_packer *to, const struct step *step)
{
	to->cells[step->index] = (uint16_t)to->row.cell_count++;
	if (step->kind == STEP_INPUT) {
		add_word(to, add_name(to->packer, step->text) << EVCC_INPUT_KIND_BITS |
				     step->input_kind);
		to->row.input_count++;
	} else if (step->kind == STEP_CONSTANT) {
		add_word(to, (uint32_t)bits_of(step->constant));
		add_word(to, (uint32_t)(bits_of(step->constant) >> 32));
		to->row.constant_count++;
	} else {
		add_word(to, EVCC_CODE_WORD(step->operation, to->cells[step->operands[0]->index],
					    to->cells[step->operands[1]->index]));
	}
}

static void add_cells(struct set_packer *to)
{
	const struct metric_set *set = to->set;
	const bool *is_used = steps_in_use(&to->scratch, set);

	to->cells = NEW_ARRAY(&to->scratch, uint16_t, set->steps.count);
	to->row.cells = next_word(to);
	for (enum step_kind kind = STEP_INPUT; kind <= STEP_OPERATION; kind++) {
		for (size_t i = 0; i < set->steps.count; i++) {
			if (is_used[i] && set->steps.items[i]->kind == kind)
				add_cell(to, set->steps.items[i]);
		}
	}
}

static uint32_t add_traits(struct packer *packer, const struct metric *metric)
{
	const struct finding *doubt = metric->threshold_defect;
	struct evcc_metric_traits traits = {.factor = bits_of(metric->factor),
					    .constraint = metric->constraint,
					    .repeat = metric->repeat};

	_Static_assert(sizeof(traits) == 48, "add_shared needs a type with no padding");
	traits.pmu = metric->pmu ? add_name(packer, text_of(metric->pmu)) : 0;
	traits.compat = add_name(packer, metric->compat);
	traits.ungrouped_in = add_name(packer, metric->ungrouped_in);
	traits.default_group = add_name(packer, metric->default_group);
	traits.scale = add_name(packer, metric->scale);
	traits.unit = add_name(packer, metric->unit);
	traits.withheld =
		metric->defect ? add_rule_name(packer, PART_NAMES, metric->defect->rule) : 0;
	traits.threshold_withheld = doubt ? add_rule_name(packer, PART_NAMES, doubt->rule) : 0;
	return add_shared(packer, PART_METRIC_TRAITS, &traits);
}

static void add_metric_rows(struct set_packer *to)
{
	LIST(uint16_t) references = {0};

	to->row.first_metric = part_length(to->packer->tables, PART_METRICS);
	to->row.metric_count = (uint32_t)to->set->metrics.count;
	for (size_t i = 0; i < to->set->metrics.count; i++) {
		const struct metric *metric = to->set->metrics.items[i];
		struct evcc_metric_row row;

		row.name = add_name(to->packer, metric->name.text);
		row.groups = add_name(to->packer, metric->groups);
		row.value = metric->value ? to->cells[metric->value->index] : EVCC_NO_HALF;
		row.verdict = metric->verdict ? to->cells[metric->verdict->index] : EVCC_NO_HALF;
		row.first_reference = (uint16_t)references.count;
		row.traits = (uint16_t)add_traits(to->packer, metric);
		add_items(to->packer, PART_METRICS, &row, 1);
		for (size_t j = 0; j < metric->references.count; j++)
			*LIST_ADD(&to->scratch, &references) =
				(uint16_t)metric->references.items[j]->index;
	}
	to->row.reference_count = (uint32_t)references.count;
	to->row.references = add_halves(to, references.items, references.count);
}

static int by_group_name(const void *a, const void *b)
{
	return compare_folded((*(struct group *const *)a)->name, (*(struct group *const *)b)->name);
}

static void gather_groups(struct set_packer *to)
{
	const struct metric_list *metrics = &to->set->metrics;
	struct name_index index;
	size_t most = 0;

	for (size_t i = 0; i < metrics->count; i++)
		most += metric_group_count(metrics->items[i]);
	index = name_index_make(&to->scratch, most);
	for (size_t i = 0; i < metrics->count; i++) {
		struct text rest = metrics->items[i]->groups;
		struct text name;

		while (rest.length && text_split(&rest, ';', &name)) {
			struct indexed *slot = name_index_slot(&index, name);
			struct group *group = (struct group *)slot->thing;

			if (!group) {
				group = NEW(&to->scratch, struct group);
				group->name = name;
				*slot = (struct indexed){name, group};
				*LIST_ADD(&to->scratch, &to->groups) = group;
			}
			if (!group->members.count ||
			    group->members.items[group->members.count - 1] != i)
				*LIST_ADD(&to->scratch, &group->members) = (uint16_t)i;
		}
	}
	sort_items(to->groups.items, to->groups.count, sizeof(struct group *), by_group_name);
}

static void add_groups(struct set_packer *to)
{
	const size_t count = to->groups.count;
	size_t length = count + 1;
	uint16_t *halves;

	to->row.group_count = (uint32_t)count;
	to->row.groups = next_word(to);
	for (size_t i = 0; i < count; i++) {
		add_word(to, add_name(to->packer, to->groups.items[i]->name));
		length += to->groups.items[i]->members.count;
	}
	halves = NEW_ARRAY(&to->scratch, uint16_t, length);
	halves[0] = (uint16_t)(count + 1);
	for (size_t i = 0; i < count; i++) {
		const struct group *group = to->groups.items[i];

		memcpy(halves + halves[i], group->members.items,
		       group->members.count * sizeof(*halves));
		halves[i + 1] = (uint16_t)(halves[i] + group->members.count);
	}
	to->row.members = add_halves(to, halves, length);
}

static void put_in_slot(uint16_t *slots, uint32_t count, struct text name, size_t number)
{
	uint32_t at = evcc_first_metric_slot(evcc_hash_name(name.at, name.length), count);

	while (slots[at] != EVCC_NO_HALF)
		at = at + 1 < count ? at + 1 : 0;
	slots[at] = (uint16_t)number;
}

/* Namesakes go in in order, so a search meets the first of them first. */
static void add_slots(struct set_packer *to)
{
	const uint32_t count = (to->row.metric_count + to->row.group_count) * 4 / 3 + 1;
	uint16_t *slots = NEW_ARRAY(&to->scratch, uint16_t, count);

	memset(slots, 0xff, count * sizeof(*slots));
	for (size_t i = 0; i < to->row.metric_count; i++)
		put_in_slot(slots, count, to->set->metrics.items[i]->name.text, i);
	for (size_t i = 0; i < to->row.group_count; i++)
		put_in_slot(slots, count, to->groups.items[i]->name, EVCC_GROUP_SLOT | i);
	to->row.slot_count = count;
	to->row.slots = add_halves(to, slots, count);
}

/* A faulty formula may hold any bytes. */
static uint32_t add_formula(struct set_packer *to, struct text formula, bool is_sound)
{
	return add_text(to->packer, is_sound ? formula : text_tidy(&to->packer->arena, formula));
}

static void add_texts(struct set_packer *to)
{
	const struct metric_set *set = to->set;
	struct name_index described = name_index_make(&to->scratch, set->described.count);

	to->row.texts = next_word(to);
	for (size_t i = 0; i < set->metrics.count; i++) {
		const struct metric *metric = set->metrics.items[i];

		add_word(to, add_text(to->packer, metric->description));
		add_word(to, add_text(to->packer, metric->long_description));
		add_word(to, add_formula(to, metric->formula.text, metric->value));
		add_word(to, add_formula(to, metric->threshold.text, metric->verdict));
	}
	for (size_t i = 0; i < set->described.count; i++)
		name_index_add(&described, set->described.items[i].name, &set->described.items[i]);
	for (size_t i = 0; i < to->groups.count; i++) {
		const struct metric_group *group =
			name_index_find(&described, to->groups.items[i]->name);

		add_word(to, group ? add_text(to->packer, group->description) : 0);
	}
}

static void add_set(struct packer *packer, const struct metric_set *set, uint32_t model)
{
	struct set_packer to = {packer, set, .row = {.model = model, .texts = EVCC_NONE}};

	if (!set->metrics.count)
		return;
	add_cells(&to);
	add_metric_rows(&to);
	gather_groups(&to);
	add_groups(&to);
	add_slots(&to);
	if (packer->with_descriptions)
		add_texts(&to);
	add_items(packer, PART_METRIC_SETS, &to.row, 1);
	arena_release(&to.scratch);
}

void add_metric_sets(struct packer *packer, const struct database *database)
{
	for (uint32_t i = 0; i < part_length(packer->tables, PART_MODELS); i++) {
		const struct evcc_model_row *row = part_item(packer->tables, PART_MODELS, i);

		add_set(packer, &database->cpus.items[row->first_cpu]->model->metrics, i);
	}
	add_set(packer, &database->system_metrics, EVCC_NONE);
}
