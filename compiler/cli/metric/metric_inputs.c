#include "cli/metric/metric_inputs.h"
#include "metrics/kernel_names.h"

#define NO_INPUT SIZE_MAX

static const struct {
	const char *name;
	enum node_kind node;
	enum evcc_input_kind kind;
} functions[] = {
	{"has_event(", NODE_HAS_EVENT, EVCC_INPUT_HAS_EVENT},
	{"source_count(", NODE_SOURCE_COUNT, EVCC_INPUT_SOURCE_COUNT},
	{"strcmp_cpuid_str(", NODE_CPUID, EVCC_INPUT_CPUID},
};

static const struct {
	const char *unit;
	double seconds;
} time_units[] = {{"", 1e-9}, {"ns", 1e-9}, {"msec", 1e-3}, {"s", 1}};

/* The scales that perf and Linux's drivers give events that are in no table. */
static const struct {
	const char *part_of_name, *unit;
	double scale;
} kernel_scales[] = {
	{"-clock", "msec", 1e-6},
	{"-clock", "ns", 1},
	{"power/energy-", "Joules", 0x1p-32},
	{"/cas_count_", "MiB", 0x1p-14},
};

static struct arena *arena_of(const struct worksheet *sheet)
{
	return &sheet->query->job.arena;
}

static struct text input_key(const struct worksheet *sheet, enum evcc_input_kind kind,
			     struct text text)
{
	return text_of(format_string(arena_of(sheet), "%d %.*s", (int)kind, TEXT_ARGS(text)));
}

void worksheet_start(struct worksheet *sheet, struct query *query, const struct evcc_cpu *cpu)
{
	struct arena *arena = &query->job.arena;
	const struct database *database = &query->job.database;
	const struct model *model = cpu ? query_cpu(query, cpu)->model : NULL;
	struct evcc_input input;

	*sheet = (struct worksheet){.query = query, .inputs.arena = arena};
	sheet->source = model ? &model->metrics : &database->system_metrics;
	evcc_metrics_of(query->db, cpu, &sheet->set);
	evcc_evaluation_start(&sheet->evaluation, &sheet->set,
			      NEW_ARRAY(arena, struct evcc_cell, sheet->set.cell_count),
			      sheet->set.cell_count);
	event_names_make(arena, database, model, &sheet->names);
	sheet->excuses = NEW_ARRAY(arena, const char *, sheet->set.input_count);
	sheet->is_needed = NEW_ARRAY(arena, bool, sheet->set.input_count);
	sheet->last_shown_in = NEW_ARRAY(arena, size_t, sheet->set.metric_count);
	for (size_t i = 0; evcc_input_at(&sheet->set, i, &input); i++)
		map_slot(&sheet->inputs, input_key(sheet, input.kind, text_of(input.text)))
			->number = i + 1;
}

/* Spell a name as the compiler did the formulas' own, and look for it. */
static size_t find_input(const struct worksheet *sheet, enum node_kind kind, struct text name,
			 struct input *input)
{
	char *as_in_formula = text_string(arena_of(sheet), name);
	const struct node leaf = {.kind = (uint8_t)kind, .text = {as_in_formula, name.length}};
	const union map_value *found = NULL;
	struct buffer spec = {0};

	for (char *slash = as_in_formula; (slash = strchr(slash, '/'));)
		*slash = '@';
	if (input_read(&sheet->names, NULL, &leaf, &spec, input) != INPUT_MALFORMED)
		found = map_find(&sheet->inputs, input_key(sheet, input->kind, input->text));
	buffer_release(&spec);
	return found ? found->number - 1 : NO_INPUT;
}

/* What turns the number shown into the input's value, or 0 if that is not known. */
static double factor_for(const struct worksheet *sheet, const struct count *count,
			 const struct input *input)
{
	const struct uncore_event *event = input->entry ? input->entry->uncore : NULL;
	double scale;

	if (input->kind == EVCC_INPUT_TIME) {
		for (size_t i = 0; i < COUNT_OF(time_units); i++) {
			if (text_is(count->unit, time_units[i].unit))
				return time_units[i].seconds;
		}
		return 0;
	}
	if (count->is_raw)
		return 1;
	if (event && !compare_folded(count->unit, event->unit) &&
	    read_real(arena_of(sheet), event->scale, &scale))
		return 1 / scale;
	for (size_t i = 0; i < COUNT_OF(kernel_scales); i++) {
		if (text_is(count->unit, kernel_scales[i].unit) &&
		    text_find(count->label, kernel_scales[i].part_of_name))
			return 1 / kernel_scales[i].scale;
	}
	return !count->unit.length;
}

static void take_count(struct worksheet *sheet, const struct count *count, struct text label)
{
	struct input input;
	size_t index = find_input(sheet, NODE_HAS_EVENT, label, &input);
	double factor;

	if (index != NO_INPUT)
		evcc_input_set(&sheet->evaluation, index, count->state != COUNT_UNSUPPORTED);
	index = find_input(sheet, NODE_NAME, label, &input);
	if (index == NO_INPUT)
		return;
	factor = factor_for(sheet, count, &input);
	if (count->state == COUNT_NEVER_RAN)
		sheet->excuses[index] = "was not counted";
	else if (count->state == COUNT_UNSUPPORTED)
		sheet->excuses[index] = "is not supported on that machine";
	else if (factor > 0)
		evcc_input_set(&sheet->evaluation, index, count->value * factor);
	else
		sheet->excuses[index] = format_string(
			arena_of(sheet), "is shown in '%.*s', by a scale that is not known",
			TEXT_ARGS(count->unit));
}

/* The label without a last "u", or an empty text if it has no such modifier. */
static struct text without_user_mode(struct text label)
{
	if (text_ends_with(label, ":u"))
		return (struct text){label.at, label.length - 2};
	return (struct text){label.at, text_ends_with(label, "/u") ? label.length - 1 : 0};
}

/* For a user with no privilege, both tools count user mode alone and mark every event so. */
static bool is_all_user_mode(const struct counts *counts)
{
	for (size_t i = 0; i < counts->count; i++) {
		const struct text label = counts->items[i].label;

		if (!without_user_mode(label).length && !text_ends_with(label, "_time"))
			return false;
	}
	return true;
}

static void take_by_either_name(struct worksheet *sheet, const struct count *count,
				struct text label)
{
	if (text_is(label, "slots") || text_is(label, "TOPDOWN.SLOTS")) {
		take_count(sheet, count, text_of("slots"));
		take_count(sheet, count, text_of("TOPDOWN.SLOTS"));
	} else {
		take_count(sheet, count, label);
	}
}

void worksheet_take_counts(struct worksheet *sheet, const struct counts *counts)
{
	const bool is_user_mode = is_all_user_mode(counts);

	/* Backwards, so that of an event's counts the first one wins. */
	for (size_t i = counts->count; i--;) {
		const struct count *count = &counts->items[i];
		struct input input;

		/* Where formulas tell the modes apart, one cannot stand for both. */
		if (is_user_mode && without_user_mode(count->label).length &&
		    find_input(sheet, NODE_NAME, count->label, &input) == NO_INPUT) {
			take_by_either_name(sheet, count, without_user_mode(count->label));
			sheet->is_user_only = true;
		}
		take_by_either_name(sheet, count, count->label);
	}
}

static size_t find_named(const struct worksheet *sheet, struct text name)
{
	struct input input;
	size_t index;

	for (size_t i = 0; i < COUNT_OF(functions) && text_ends_with(name, ")"); i++) {
		const size_t start = strlen(functions[i].name);

		if (text_starts_with(name, functions[i].name))
			return find_input(sheet, functions[i].node,
					  (struct text){name.at + start, name.length - start - 1},
					  &input);
	}
	if (text_starts_with(name, "#"))
		return find_input(sheet, NODE_LITERAL, name, &input);
	index = find_input(sheet, NODE_LITERAL,
			   text_of(format_string(arena_of(sheet), "#%.*s", TEXT_ARGS(name))),
			   &input);
	return index != NO_INPUT ? index : find_input(sheet, NODE_NAME, name, &input);
}

bool worksheet_set(struct worksheet *sheet, struct text name, double value)
{
	const size_t index = find_named(sheet, name);

	if (index != NO_INPUT)
		evcc_input_set(&sheet->evaluation, index, value);
	/* One command line can describe a machine for any metrics. */
	return index != NO_INPUT || is_literal(text_after(name, text_starts_with(name, "#"))) ||
	       text_is(name, "duration_time");
}

const char *worksheet_input_name(const struct worksheet *sheet, size_t input)
{
	struct evcc_input known;

	evcc_input_at(&sheet->set, input, &known);
	for (size_t i = 0; i < COUNT_OF(functions); i++) {
		if (functions[i].kind == known.kind)
			return format_string(arena_of(sheet), "%s%s)", functions[i].name,
					     known.text);
	}
	if (known.kind != EVCC_INPUT_LATENCY)
		return known.text;
	return format_string(arena_of(sheet), "%s%sR", known.text,
			     strpbrk(known.text, "/:") ? "" : ":");
}

const char *worksheet_why_missing(const struct worksheet *sheet, size_t input)
{
	const char *name = worksheet_input_name(sheet, input);
	struct evcc_input known;

	evcc_input_at(&sheet->set, input, &known);
	if (sheet->excuses[input])
		return format_string(arena_of(sheet), "%s %s", name, sheet->excuses[input]);
	if (known.kind == EVCC_INPUT_EVENT)
		return format_string(arena_of(sheet), "%s is not among the counts", name);
	return format_string(arena_of(sheet), "%s is not known; give --set '%s=VALUE'", name, name);
}
