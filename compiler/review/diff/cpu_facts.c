#include "review/diff/cpu_facts.h"
#include "machines/notation.h"
#include "review/diff/formulas/users.h"

#include <inttypes.h>

static const char *facts_of(struct arena *arena, const struct cpu *cpu, enum change_kind kind)
{
	switch (kind) {
	case CHANGE_ENCODING:
		return format_string(arena, "scheme=%s%s%s%s", schemes[cpu->scheme].name,
				     cpu->pmu ? " pmu=" : "", cpu->pmu ? cpu->pmu : "",
				     cpu->flags & EVCC_NO_DRIVER ? " perf=no" : "");
	case CHANGE_DEFAULT:
		return format_string(arena, "default=%.*s period=%" PRIu32,
				     TEXT_ARGS(cpu->default_event), cpu->default_period);
	case CHANGE_CONSTRAINTS:
		return format_string(arena, "counters=%d%s%s", cpu->counters,
				     cpu->flags & EVCC_ASK_COUNTERS ? " or more" : "",
				     cpu->flags & EVCC_NO_MODES ? " modes=no" : "");
	default:
		return format_string(arena, "%.*s%s%.*s", TEXT_ARGS(cpu->title),
				     cpu->manual.length ? "; " : "", TEXT_ARGS(cpu->manual));
	}
}

static struct subject subject_of(const struct cpu *cpu)
{
	return (struct subject){.kind = SUBJECT_CPU, .cpu = cpu->name};
}

void diff_descriptors(struct changes *changes, const struct cpu *old, const struct cpu *new)
{
	static const enum change_kind kinds[] = {CHANGE_ENCODING, CHANGE_DEFAULT,
						 CHANGE_CONSTRAINTS, CHANGE_DESCRIPTION};
	const bool same_name = !strcmp(old->name, new->name);

	/* A title may be made from the name, and a file outside its tree has no machines. */
	for (size_t i = 0; i < COUNT_OF(kinds) - !same_name; i++)
		add_plain_change(changes, kinds[i], subject_of(new),
				 facts_of(changes->arena, old, kinds[i]),
				 facts_of(changes->arena, new, kinds[i]));
	if (same_name && old->number != new->number)
		add_plain_change(changes, CHANGE_DESCRIPTION, subject_of(new),
				 format_string(changes->arena, "number=%" PRId32, old->number),
				 format_string(changes->arena, "number=%" PRId32, new->number));
}

/* The ids of its map-file rows as they are written, or else its descriptor's matches. */
static const char *match_text(const struct compared_cpu *compared)
{
	struct job *job = compared->version->job;
	struct names rows = {0};
	struct buffer out = {0};

	for (size_t i = 0; i < job->database.machines.count; i++) {
		const struct machines *set = &job->database.machines.items[i];

		if (set->cpu == compared->cpu && set->row.length)
			*LIST_ADD(&job->arena, &rows) = set->row;
	}
	if (!rows.count)
		return machines_text(&job->arena, &job->database, compared->cpu);
	settle_names(&rows);
	for (size_t i = 0; i < rows.count; i++)
		put_format(&out, "%s%.*s", i ? "; " : "match=", TEXT_ARGS(rows.items[i]));
	return buffer_finish(&job->arena, &out);
}

void diff_machines(struct changes *changes, const struct compared_cpu sides[2],
		   const struct reach *reach, bool surveyed)
{
	const struct subject subject = subject_of(sides[NEW].cpu);

	if ((reach->rows_differ || !surveyed) &&
	    add_plain_change(changes, CHANGE_CONSTRAINTS, subject, match_text(&sides[OLD]),
			     match_text(&sides[NEW])))
		return;
	if (reach->old)
		add_plain_change(changes, CHANGE_CONSTRAINTS, subject, reach->old, reach->new);
}

static void put_count(struct buffer *out, size_t count, const char *noun)
{
	put_format(out, "%s%zu %s%s", out->length ? ", " : "", count, noun, plural(count));
}

/* Such as "300 names, 2 uncore events on 1 PMU, 40 metrics". `cpu` may be null. */
static const char *holdings(struct arena *arena, const struct cpu *cpu, const struct model *model,
			    struct table *table)
{
	size_t names = 0;
	size_t metrics = 0;
	size_t withheld = 0;
	struct buffer out = {0};

	for (size_t i = 0; cpu && i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		const bool is_name = entry->name.length && entry->kind != EVCC_ALTERNATIVE;

		names += is_name;
		withheld += is_name && entry->defect;
	}
	for (size_t i = 0; i < table->records.count; i++) {
		struct record *record = &table->records.items[i];
		const char *core =
			record->is_metric && cpu && cpu->pmu ? core_of_record(table, record) : NULL;

		metrics += record->is_metric && (!core || !strcmp(core, cpu->pmu));
		names += !model && !record->is_metric;
	}
	if (cpu || names)
		put_count(&out, names, "name");
	if (model && model->uncore_events.count) {
		put_count(&out, model->uncore_events.count, "uncore event");
		put_format(&out, " on %zu PMU%s", model->uncore_pmus.count,
			   plural(model->uncore_pmus.count));
		for (size_t i = 0; i < model->uncore_events.count; i++)
			withheld += model->uncore_events.items[i].defect != NULL;
	}
	if (metrics || !out.length)
		put_count(&out, metrics, "metric");
	if (withheld)
		put_format(&out, " (evcc withholds %zu event%s)", withheld, plural(withheld));
	return format_string(arena, "a %s with %s", cpu ? "CPU" : "table",
			     buffer_finish(arena, &out));
}

void add_whole(struct changes *changes, enum side side, const struct kept_sets *kept,
	       const struct file_set *set, const struct compared_cpu *compared)
{
	const struct cpu *cpu = compared ? compared->cpu : NULL;
	struct arena scratch = {0};
	struct table *table = table_read(&scratch, kept, set);
	struct change change = {.subject = {.cpu = cpu ? cpu->name : set->owner},
				.shows_both = true};
	const char *machines = cpu ? match_text(compared) + strlen("match=") : "";

	*(side == OLD ? &change.old : &change.new) =
		holdings(&scratch, cpu, cpu ? cpu->model : set->model, table);
	if (machines[0]) {
		struct field_change *field = LIST_ADD(&scratch, &change.fields);

		field->key = text_of("machines");
		*(side == OLD ? &field->old : &field->new) = text_of(machines);
	}
	/* A file with no records, such as a schema, is no table. */
	if (cpu || table->records.count)
		add_change(changes, side == OLD ? CHANGE_REMOVED : CHANGE_ADDED, &change);
	arena_release(&scratch);
}
