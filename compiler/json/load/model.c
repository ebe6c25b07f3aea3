#include "json/load/model.h"
#include "base/limits.h"
#include "json/metrics/intel_metrics.h"
#include "json/metrics/metric_entry.h"
#include "json/records/device_keys.h"
#include "json/uncore/intel_uncore.h"

/* Units that mean the core PMU, of whatever kind, and how many edits still make a misspelling. */
static const struct {
	const char *name;
	int edits;
} core_units[] = {{"core", 1}, {"cpu", 0}, {"CPU-M-CF", 2}};

static const char *cpu_name(struct job *job, const char *model, const struct core_kind *kind)
{
	return kind ? format_string(&job->arena, "%s/%s", model, kind->pmu) : model;
}

bool model_is_wanted(struct job *job, const char *name, enum choice choice)
{
	bool is_wanted = job_wants_cpu(job, name, NULL, choice);

	for (const struct core_kind *kind = core_kinds; kind->pmu; kind++)
		is_wanted |= job_wants_cpu(job, cpu_name(job, name, kind), name, choice);
	return is_wanted;
}

bool model_is_left_out(struct job *job, const char *name)
{
	/* A census must not list kinds of core that the model may not have. */
	if (job->census)
		return !job_wants_cpu(job, name, NULL, CHOICE_MARK);
	return !model_is_wanted(job, name, CHOICE_PEEK) && !model_is_wanted(job, name, CHOICE_MARK);
}

static bool wants_kind(const struct model_reading *reading, const struct core_kind *kind,
		       enum choice choice)
{
	struct job *job = reading->reader->job;

	return reading->is_chosen ||
	       job_wants_cpu(job, cpu_name(job, reading->name, kind), reading->name, choice);
}

static struct core_events *events_of_kind(struct model_reading *reading,
					  const struct core_kind *kind)
{
	struct core_events **link = &reading->common.next;

	while (*link && strcmp((*link)->kind->pmu, kind->pmu) < 0)
		link = &(*link)->next;
	if (!*link || (*link)->kind != kind) {
		const struct core_events added = {
			.kind = kind, .draft.pmu = reading->pmu, .next = *link};

		*link = arena_copy(&reading->reader->job->arena, &added, sizeof(added));
	}
	return *link;
}

/* The core that a unit names exactly, or null. */
static struct core_events *core_named(struct model_reading *reading, struct text unit)
{
	const struct core_kind *kind = core_kind_of_pmu(unit);

	for (size_t i = 0; i < COUNT_OF(core_units); i++) {
		if (!unit.length || text_is(unit, core_units[i].name))
			return &reading->common;
	}
	return kind ? events_of_kind(reading, kind) : NULL;
}

/* The core's unit that this one misspells, or null. CPU-M-SF is s390's sampling facility. */
static const char *unit_meant(struct text unit)
{
	for (const struct core_kind *kind = core_kinds; kind->pmu; kind++) {
		if (is_within(unit, text_of(kind->pmu), 2))
			return kind->pmu;
	}
	for (size_t i = 0; i < COUNT_OF(core_units) && !text_is(unit, "CPU-M-SF"); i++) {
		if (is_within(unit, text_of(core_units[i].name), core_units[i].edits))
			return core_units[i].name;
	}
	return NULL;
}

/*
 * Report an event whose unit looks like a core's and is none. A misspelt one goes to the core that
 * was meant, withheld, so that the runtime can say why it refuses the name; then this returns true.
 */
static bool take_misspelt(struct model_reading *reading, struct json_record *record,
			  struct text unit)
{
	const char *meant = unit_meant(unit);

	if (meant) {
		field_refuse(record, KEY_UNIT, RULE_UNKNOWN_UNIT, "is no kind of core",
			     format_string(&record->job->arena, "did you mean '%s'?", meant));
		draft_add_event(&core_named(reading, text_of(meant))->draft, record);
	} else if (unit.length > 4 && text_is((struct text){unit.at, 4}, "cpu_")) {
		field_refuse(record, KEY_UNIT, RULE_UNKNOWN_UNIT, "is no kind of core",
			     "the kinds are cpu_core, cpu_atom and cpu_lowpower");
	} else {
		reading->last_other_unit = unit;
	}
	return meant;
}

static void skip_name(struct model *model, const struct json_record *record, enum key_id id)
{
	const struct text name = text_trim(record_text(record, id));

	if (name.length)
		*LIST_ADD(&record->job->arena, &model->skipped) =
			(struct skipped){name, id == KEY_METRIC};
}

/* An entry of counter.json. */
static void take_totals(struct draft *draft, struct json_record *record)
{
	const uint64_t count = field_number(record, KEY_GENERIC_COUNT, 64);

	if (count > LIMIT_COUNTERS)
		field_refuse(record, KEY_GENERIC_COUNT, RULE_IGNORED_VALUE,
			     "is over the limit of 32 counters",
			     "correct it; until then the events' own lists give the count");
	else if (count)
		draft->counters = (uint8_t)count;
	draft->fixed_counters = (uint8_t)field_number(record, KEY_FIXED_COUNT, 8);
	if (record_has(record, KEY_FIXED_COUNT) &&
	    (draft->fixed_counters || says_none(record_text(record, KEY_FIXED_COUNT))))
		draft->fixed_counters_at = record->fields[KEY_FIXED_COUNT].where;
}

static void take_nameless(struct draft *draft, struct json_record *record)
{
	const bool encodes = record->present & ENCODING_KEYS;

	check_extra_keys(VOCABULARY_EVENT, record, encodes);
	take_totals(draft, record);
	if (encodes && !record->defect)
		finding_help(&record->job->findings,
			     report(&record->job->findings, RULE_MISSING_FIELD, record->where,
				    NO_SUBJECT, "the event has no name"),
			     "add 'EventName'");
}

/* An event that is no core's. */
static void take_uncore(struct model_reading *reading, struct json_record *record)
{
	if (record->job->skips_uncore) {
		skip_name(reading->model, record, KEY_NAME);
		check_extra_keys(VOCABULARY_EVENT, record, false);
	} else if (reading->format == FORMAT_PERFMON) {
		read_intel_uncore_event(&reading->uncore, reading->model, record);
	} else {
		read_uncore_event(&reading->uncore, reading->model, record, reading->reads_no_core);
	}
}

/* `core` is the one that the unit names, or null. A record may be an event too. */
static void take_metric(struct model_reading *reading, struct json_record *record,
			const struct core_events *core, struct text unit)
{
	struct job *job = record->job;
	const char *pmu = core && core->kind ? core->kind->pmu : NULL;

	if (job->skips_metrics || reading->format != FORMAT_LINUX) {
		skip_name(reading->model, record, KEY_METRIC);
		return;
	}
	/* Older trees give an event a formula and no other name, for perf to show beside it. */
	if (!record_has(record, KEY_METRIC) && record_has(record, KEY_NAME))
		return;
	if (!core && unit.length)
		pmu = pmu_of_unit(&job->arena, unit);
	read_metric(reading->is_system ? &job->database.system_metrics : &reading->model->metrics,
		    record, pmu);
}

static void take_core(struct model_reading *reading, struct json_record *record,
		      struct core_events *core, struct text unit)
{
	if (!core->exists) {
		core->is_wanted = !core->kind || wants_kind(reading, core->kind, CHOICE_PEEK);
		core->first_name = record->fields[KEY_NAME].where;
	}
	core->exists = true;
	if (!core->is_wanted)
		return;
	/* The core would take an uncore event's code, and count something else. */
	if (!unit.length && record_has(record, KEY_PER_PACKAGE) &&
	    !says_none(record_text(record, KEY_PER_PACKAGE)))
		field_refuse(record, KEY_PER_PACKAGE, RULE_BAD_UNCORE_FIELD,
			     "is for an uncore event, and this one has no 'Unit'",
			     "add 'Unit'; or if the event is the core's, remove 'PerPkg'");
	check_extra_keys(VOCABULARY_EVENT, record, true);
	draft_add_event(&core->draft, record);
}

/* Every record comes here, to be sent on by its unit and by what it has a name for. */
static void route_record(void *context, struct json_record *record)
{
	struct model_reading *reading = context;
	struct core_events *core = NULL;
	struct text unit;

	if (record_has(record, KEY_STANDARD) && !standard_inherit(reading->standard, record))
		return;
	if (is_generic_event(record)) {
		record->job->database.generic_events++;
		return;
	}
	unit = text_trim(record_text(record, KEY_UNIT));
	/* Looking for a misspelt core is slow, so it is done once for each run of one unit. */
	if (!reading->reads_no_core && !record_has(record, KEY_COMPAT) &&
	    !(unit.length && text_equal(unit, reading->last_other_unit))) {
		core = core_named(reading, unit);
		if (!core && record_has(record, KEY_NAME) && take_misspelt(reading, record, unit))
			return;
	}
	if (record_has(record, KEY_METRIC) || record_has(record, KEY_FORMULA))
		take_metric(reading, record, core, unit);
	if (core && record_has(record, KEY_NAME)) {
		take_core(reading, record, core, unit);
	} else if (core && !record_has(record, KEY_METRIC)) {
		take_nameless(&core->draft, record);
	} else if (record_has(record, KEY_NAME)) {
		take_uncore(reading, record);
	} else {
		check_extra_keys(VOCABULARY_EVENT, record, false);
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

void model_read(struct model_reading *reading, const struct source *source)
{
	struct job *job = reading->reader->job;
	struct json_file file = {.source = source, .take = route_record, .context = reading};

	if (!reading->model)
		reading->model = job_new_model(job, reading->name);
	if (reading->standard) /* it is the loader's, and does not last */
		reading->model->metrics.standard_events = *reading->standard;
	reading->model->metrics.may_lack_events = reading->is_partial;
	if (!reading->where.at)
		reading->where = source_start(source);
	reading->common.draft.pmu = reading->pmu;
	if (reading->format == FORMAT_PERFMON && !job->skips_metrics &&
	    is_intel_metric_file(source)) {
		/* Unless it follows its CPU's events, it is alone. */
		reading->model->metrics.may_lack_events = !reading->reads_no_core;
		read_intel_metrics(job, reading->model, source, reading->metric_pmu);
		return;
	}
	file.kept = job_keep_file(job, reading->model->name, source, KEPT_LIST);
	if (file.kept)
		file.kept->pmu = reading->metric_pmu;
	if (!reading->reads_no_core)
		file.list_help = "make it an array, or an object with one named 'Events'";
	if (json_read(reading->reader, &file) && !reading->reads_no_core &&
	    record_has(&file.header, KEY_TITLE))
		reading->title = title_in(&job->arena, record_text(&file.header, KEY_TITLE));
}

/* Returns null if --cpu leaves it out. */
static struct cpu *add_cpu(struct model_reading *reading, struct core_events *core)
{
	struct job *job = reading->reader->job;
	const struct core_kind *kind = core->kind ? core->kind : reading->file_kind;
	struct cpu *cpu;

	if (!wants_kind(reading, core->kind, CHOICE_MARK))
		return NULL;
	cpu = job_add_cpu(job, reading->model, cpu_name(job, reading->name, core->kind),
			  reading->where, reading->format, reading->pmu->scheme);
	cpu->pmu = kind ? kind->pmu : NULL;
	if (reading->title.length)
		cpu->title = core->kind
				     ? text_of(format_string(&job->arena, "%.*s (%s)",
							     TEXT_ARGS(reading->title), cpu->pmu))
				     : reading->title;
	if (reading->standard && !reading->is_partial)
		add_required_events(job, &core->draft, reading->standard, reading->where);
	draft_finish(job, &core->draft, cpu);
	return cpu;
}

void model_stand_in(struct model_reading *reading)
{
	struct cpu *cpu = job_add_cpu(reading->reader->job, reading->model, reading->name,
				      (struct text){0}, reading->format, reading->pmu->scheme);

	cpu->pmu = reading->file_kind ? reading->file_kind->pmu : NULL;
	reading->only_cpu = cpu;
	reading->model = cpu->model;
}

/* A hybrid has several kinds. One, among events that name none, was copied from a hybrid. */
static void check_lone_kind(const struct model_reading *reading)
{
	const struct core_events *lone = NULL;

	for (const struct core_events *core = reading->common.next; core; core = core->next) {
		if (core->exists && lone)
			return;
		lone = core->exists ? core : lone;
	}
	if (lone && lone->is_wanted && reading->common.exists && !reading->is_partial)
		advise(&reading->reader->job->findings, RULE_NO_DRIVER, lone->first_name,
		       lone->first_name, "unless the CPU is a hybrid, remove 'Unit'",
		       "this event is on %s, but %s has no other kind of core", lone->kind->pmu,
		       reading->name);
}

void model_finish(struct model_reading *reading)
{
	struct core_events *common = &reading->common;
	bool is_hybrid = false;

	check_lone_kind(reading);
	for (struct core_events *core = common->next; core; core = core->next) {
		if (!core->exists)
			continue;
		is_hybrid = true;
		if (core->kind->native_model)
			reading->narrow_kind = core->kind;
		/* As in perf, an event that names no kind of core is on all of them. */
		put_bytes(&core->draft.events, common->draft.events.bytes,
			  common->draft.events.length);
		add_cpu(reading, core);
	}
	if (!is_hybrid && reading->where.at) {
		/* Any kinds of core hold only events whose unit is misspelt. */
		for (struct core_events *core = common->next; core; core = core->next)
			put_bytes(&common->draft.events, core->draft.events.bytes,
				  core->draft.events.length);
		reading->only_cpu = add_cpu(reading, common);
	}
	for (struct core_events *core = common; core; core = core->next)
		buffer_release(&core->draft.events);
}
