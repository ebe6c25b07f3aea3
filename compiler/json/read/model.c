#include "json/read/model.h"
#include "base/limits.h"
#include "json/read/required.h"
#include "json/read/standard.h"

const char *const core_pmus[CORE_KINDS] = {NULL, "cpu_atom", "cpu_core", "cpu_lowpower"};

static const char *kind_name(struct job *job, const char *name, enum core_kind kind)
{
	return kind ? format_string(&job->arena, "%s/%s", name, core_pmus[kind]) : name;
}

static bool wants_kind(struct job *job, const char *name, enum core_kind kind, enum choice choice)
{
	return !job->cpu_globs.count ||
	       job_wants_cpu(job, kind_name(job, name, kind), name, choice);
}

bool model_may_be_wanted(struct job *job, const char *name)
{
	for (enum core_kind kind = CORE_ANY; kind < CORE_KINDS; kind++) {
		if (wants_kind(job, name, kind, CHOICE_PEEK))
			return true;
	}
	return false;
}

bool model_is_left_out(struct job *job, const char *name)
{
	if (model_may_be_wanted(job, name))
		return false;
	/* Unread, it may have any kind of core. */
	for (enum core_kind kind = CORE_ANY; kind < CORE_KINDS; kind++)
		wants_kind(job, name, kind, CHOICE_MARK);
	return true;
}

/* CORE_KINDS for a record of another PMU. */
static enum core_kind kind_of(const struct record *record)
{
	const struct text unit = text_trim(record_text(record, KEY_UNIT));

	if (record_field(record, KEY_COMPAT))
		return CORE_KINDS;
	if (!unit.length)
		return CORE_ANY;
	for (enum core_kind kind = CORE_ATOM; kind < CORE_KINDS; kind++) {
		if (text_is(unit, core_pmus[kind]))
			return kind;
	}
	return text_is(unit, "core") || text_is(unit, "cpu") || text_is(unit, "CPU-M-CF")
		       ? CORE_ANY
		       : CORE_KINDS;
}

/* Withhold an event whose unit is nearly a core's, and return the kind that it is nearest to. */
static enum core_kind check_unit(struct model_reading *model, struct record *record)
{
	static const struct {
		const char *name;
		enum core_kind kind;
		int edits;
	} units[] = {
		{"cpu_core", CORE_BIG, 2},           {"cpu_atom", CORE_ATOM, 2},
		{"cpu_lowpower", CORE_LOW_POWER, 2}, {"core", CORE_ANY, 1},
		{"CPU-M-CF", CORE_ANY, 2},
	};
	struct job *job = model->reader->job;
	const struct text unit = text_trim(record_text(record, KEY_UNIT));

	/* CPU-M-SF is s390's sampling facility. */
	if (text_equal(unit, model->last_unit) || text_is(unit, "CPU-M-SF") ||
	    record_field(record, KEY_COMPAT) || !record_field(record, KEY_NAME))
		return CORE_KINDS;
	for (size_t i = 0; i < COUNT_OF(units); i++) {
		if (!is_within(unit, text_of(units[i].name), units[i].edits))
			continue;
		field_refuse(job, record, KEY_UNIT, RULE_UNKNOWN_UNIT, "is no kind of core",
			     format_string(&job->arena, "did you mean '%s'?", units[i].name));
		return units[i].kind;
	}
	if (unit.length > 4 && text_is((struct text){unit.at, 4}, "cpu_"))
		field_refuse(job, record, KEY_UNIT, RULE_UNKNOWN_UNIT, "is no kind of core",
			     "the kinds are cpu_core, cpu_atom and cpu_lowpower");
	else
		model->last_unit = unit;
	return CORE_KINDS;
}

static void skip_name(struct model_reading *model, const struct record *record, enum key_id id)
{
	const struct text name = text_trim(record_text(record, id));

	if (name.length)
		*LIST_ADD(&model->reader->job->arena, &model->skipped) =
			(struct skipped){name, id == KEY_METRIC};
}

/* An entry of counter.json. */
static void take_totals(struct job *job, struct table *table, struct record *record)
{
	const uint64_t count = field_number(job, record, KEY_GENERIC_COUNT, 64);

	if (count > LIMIT_COUNTERS)
		field_refuse(job, record, KEY_GENERIC_COUNT, RULE_IGNORED_VALUE,
			     "is over the limit of 32 counters",
			     "correct it; until then the events' own lists give the count");
	else if (count)
		table->counters = (uint8_t)count;
	table->fixed_counters = (uint8_t)field_number(job, record, KEY_FIXED_COUNT, 8);
	if (record_field(record, KEY_FIXED_COUNT) &&
	    (table->fixed_counters || says_none(record_text(record, KEY_FIXED_COUNT))))
		table->fixed_count = record->fields[KEY_FIXED_COUNT];
}

static void take_nameless(struct job *job, struct table *table, struct record *record)
{
	const bool encodes = record->present & ENCODING_KEYS;

	settle_strays(job, VOCABULARY_EVENT, record, encodes);
	take_totals(job, table, record);
	if (encodes && !record->defect)
		finding_help(&job->findings,
			     report(&job->findings, RULE_MISSING_FIELD, record->where, NO_SUBJECT,
				    "the event has no name"),
			     "add 'EventName'");
}

static void meet_kind(struct model_reading *model, enum core_kind kind)
{
	struct job *job = model->reader->job;

	model->has_kind[kind] = true;
	model->wants_kind[kind] =
		!kind || model->is_chosen || wants_kind(job, model->name, kind, CHOICE_PEEK);
}

static void take_record(void *context, struct record *record)
{
	struct model_reading *model = context;
	struct job *job = model->reader->job;
	enum core_kind kind;

	if (record_field(record, KEY_STANDARD) && !standard_inherit(job, model->standard, record))
		return;
	kind = model->only_skips ? CORE_KINDS : kind_of(record);
	if (kind == CORE_KINDS && !model->only_skips) {
		kind = check_unit(model, record);
		/* It is there to be refused with the reason, and must not make the CPU a hybrid. */
		if (kind != CORE_KINDS) {
			table_add_event(job, &model->tables[kind], &model->pmu, record);
			return;
		}
	}
	skip_name(model, record, KEY_METRIC);
	if (kind == CORE_KINDS ||
	    (record_field(record, KEY_METRIC) && !record_field(record, KEY_NAME))) {
		skip_name(model, record, KEY_NAME);
		settle_strays(job, VOCABULARY_EVENT, record, false);
		return;
	}
	if (!record_field(record, KEY_NAME)) {
		take_nameless(job, &model->tables[kind], record);
		return;
	}
	if (!model->has_kind[kind])
		meet_kind(model, kind);
	if (model->wants_kind[kind]) {
		settle_strays(job, VOCABULARY_EVENT, record, true);
		table_add_event(job, &model->tables[kind], &model->pmu, record);
	}
}

/* perfmon's "Performance Monitoring Events for TITLE - V59". */
static struct text title_in(struct arena *arena, struct text info)
{
	static const char opening[] = "Performance Monitoring Events for ";
	const char *title = text_string(arena, text_tidy(arena, info));
	const char *version = strstr(title, " - V");
	const size_t start = strncmp(title, opening, sizeof(opening) - 1) ? 0 : sizeof(opening) - 1;

	if (!version || version < title + start)
		return text_of(title + start);
	return (struct text){title + start, (size_t)(version - title) - start};
}

void model_read(struct model_reading *model, const struct source *source)
{
	struct job *job = model->reader->job;
	struct json_file file = {.source = source, .take = take_record, .context = model};

	if (!model->where.at)
		model->where = source_start(source);
	if (!json_read(model->reader, &file) || model->only_skips)
		return;
	if (!file.has_list)
		finding_help(&job->findings,
			     report(&job->findings, RULE_SYNTAX, source_start(source), NO_SUBJECT,
				    "the file has no list of events"),
			     "make it an array, or an object with one named 'Events'");
	if (record_field(&file.header, KEY_TITLE))
		model->title = title_in(&job->arena, record_text(&file.header, KEY_TITLE));
}

void model_skip(struct model_reading *model, const struct source *source)
{
	model->only_skips = true;
	model_read(model, source);
	model->only_skips = false;
}

static void add_cpu(struct model_reading *model, enum core_kind kind)
{
	struct job *job = model->reader->job;
	const struct table *shared = &model->tables[CORE_ANY];
	struct table *table = &model->tables[kind];
	const char *name = kind_name(job, model->name, kind);
	struct cpu *cpu;

	if (!model->is_chosen && !wants_kind(job, model->name, kind, CHOICE_MARK))
		return;
	cpu = model->cpus[kind] =
		job_add_cpu(job, name, model->where, model->format, model->pmu.scheme);
	cpu->pmu = core_pmus[kind];
	if (model->title.length)
		cpu->title = kind ? text_of(format_string(&job->arena, "%.*s (%s)",
							  TEXT_ARGS(model->title), cpu->pmu))
				  : model->title;
	/* As in perf, an event that names no kind of core is on all of them. */
	if (kind)
		put_bytes(&table->entries, shared->entries.bytes, shared->entries.length);
	/* With no kinds of core, their tables hold only events whose unit is misspelt. */
	for (enum core_kind other = CORE_ATOM; !kind && other < CORE_KINDS; other++)
		put_bytes(&table->entries, model->tables[other].entries.bytes,
			  model->tables[other].entries.length);
	if (model->standard && !model->is_partial)
		add_required_events(job, table, &model->pmu, model->standard, model->where);
	table_finish(job, table, &model->pmu, cpu);
	cpu->skipped.items = model->skipped.items;
	cpu->skipped.count = cpu->skipped.capacity = model->skipped.count;
}

void model_finish(struct model_reading *model)
{
	bool is_hybrid = false;

	for (enum core_kind kind = CORE_ATOM; kind < CORE_KINDS; kind++) {
		is_hybrid |= model->has_kind[kind];
		if (model->has_kind[kind])
			add_cpu(model, kind);
	}
	if (!is_hybrid && model->where.at)
		add_cpu(model, CORE_ANY);
	for (enum core_kind kind = CORE_ANY; kind < CORE_KINDS; kind++)
		buffer_release(&model->tables[kind].entries);
}
