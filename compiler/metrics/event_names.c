#include "metrics/event_names.h"

static void add_uncore_events(struct event_names *names, const struct model *model)
{
	for (size_t i = 0; i < model->uncore_events.count; i++)
		name_index_add(&names->uncore, model->uncore_events.items[i].name,
			       &model->uncore_events.items[i]);
	for (size_t i = 0; i < model->skipped.count; i++) {
		if (!model->skipped.items[i].is_metric)
			name_index_add(&names->skipped, model->skipped.items[i].name, model);
	}
}

static void index_system_events(struct arena *arena, const struct database *database,
				struct event_names *names)
{
	size_t skipped = 0;
	size_t count = 0;

	for (size_t i = 0; i < database->systems.count; i++) {
		count += database->systems.items[i]->uncore_events.count;
		skipped += database->systems.items[i]->skipped.count;
	}
	names->uncore = name_index_make(arena, count);
	names->skipped = name_index_make(arena, skipped);
	names->may_lack_events = database->system_metrics.may_lack_events;
	for (size_t i = 0; i < database->systems.count; i++)
		add_uncore_events(names, database->systems.items[i]);
}

void event_names_make(struct arena *arena, const struct database *database,
		      const struct model *model, struct event_names *names)
{
	*names = (struct event_names){.model = model};
	if (!model) {
		index_system_events(arena, database, names);
		return;
	}
	names->may_lack_events = model->metrics.may_lack_events;
	names->cores = NEW_ARRAY(arena, struct name_index, model->cpus.count);
	for (size_t i = 0; i < model->cpus.count; i++) {
		const struct cpu *cpu = model->cpus.items[i];

		names->cores[i] = name_index_make(arena, cpu->entry_count);
		for (size_t j = 0; j < cpu->entry_count; j++)
			name_index_add(&names->cores[i], cpu->entries[j].name, &cpu->entries[j]);
	}
	names->uncore = name_index_make(arena, model->uncore_events.count);
	names->skipped = name_index_make(arena, model->skipped.count);
	add_uncore_events(names, model);
}

const struct entry *find_core_event(const struct event_names *names, struct text pmu,
				    struct text name)
{
	for (size_t i = 0; names->model && i < names->model->cpus.count; i++) {
		const char *own = names->model->cpus.items[i]->pmu;
		const struct entry *entry = !pmu.length || (own && text_is(pmu, own))
						    ? name_index_find(&names->cores[i], name)
						    : NULL;

		if (entry)
			return entry;
	}
	return NULL;
}

bool is_in_tables(const struct event_names *names, struct text name)
{
	return find_core_event(names, (struct text){0}, name) ||
	       name_index_find(&names->uncore, name) || name_index_find(&names->skipped, name);
}
