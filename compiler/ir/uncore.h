/* Building a model's uncore events, from whatever format. */
#ifndef IR_UNCORE_H
#define IR_UNCORE_H

#include "ir/job.h"

/* The model's family of PMUs with this name, which is added if it is new. */
struct uncore_pmu *model_uncore_pmu(struct job *job, struct model *model, struct text name);

/* Null if the event has no such term, which means 0. */
struct uncore_term *uncore_term_named(const struct uncore_event *event, const char *name);

/* Replace a term's value, or add the term last. The value 0 removes it. `name` is not copied. */
void uncore_set_term(struct arena *arena, struct uncore_event *event, const char *name,
		     uint64_t value, struct text where);

/* Whether two events have the same terms, in any order, and the same scale and unit. */
bool uncore_count_alike(const struct uncore_event *a, const struct uncore_event *b);

/* As perf takes it: "uncore_cha/event=0x35,umask=0x21/". */
const char *uncore_event_text(struct arena *arena, const struct uncore_event *event);

/* Add a finished entry, which has its name, `event_at` and `uncore` with a PMU. */
void model_add_uncore(struct job *job, struct model *model, const struct entry *entry);

/*
 * Sort every model's uncore events by name, as the runtime compares names, then by PMU and
 * `compat`. Of those that agree in all three, keep one, withheld unless they are alike.
 */
void settle_uncore_events(struct job *job);

/* Once settled: the events with this name in any case, which are *count in a row. */
struct entry *model_uncore_named(const struct model *model, struct text name, size_t *count);

/* The database's models, and then its system tables: all that can have uncore events. */
static inline size_t uncore_owner_count(const struct database *database)
{
	return database->models.count + database->systems.count;
}

static inline struct model *uncore_owner(const struct database *database, size_t index)
{
	return index < database->models.count
		       ? database->models.items[index]
		       : database->systems.items[index - database->models.count];
}

size_t uncore_event_count(const struct database *database);

#endif
