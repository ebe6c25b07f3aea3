#include "ir/uncore.h"

#include <inttypes.h>

struct uncore_pmu *model_uncore_pmu(struct job *job, struct model *model, struct text name)
{
	struct uncore_pmu *pmu;

	for (size_t i = 0; i < model->uncore_pmus.count; i++) {
		if (text_equal(name, text_of(model->uncore_pmus.items[i]->name)))
			return model->uncore_pmus.items[i];
	}
	pmu = NEW(&job->arena, struct uncore_pmu);
	pmu->name = text_string(&job->arena, name);
	*LIST_ADD(&job->arena, &model->uncore_pmus) = pmu;
	return pmu;
}

struct uncore_term *uncore_term_named(const struct uncore_event *event, const char *name)
{
	for (size_t i = 0; i < event->terms.count; i++) {
		if (!strcmp(event->terms.items[i].name, name))
			return &event->terms.items[i];
	}
	return NULL;
}

void uncore_set_term(struct arena *arena, struct uncore_event *event, const char *name,
		     uint64_t value, struct text where)
{
	struct uncore_term *term = uncore_term_named(event, name);

	if (value) {
		if (!term)
			term = LIST_ADD(arena, &event->terms);
		*term = (struct uncore_term){name, value, where};
	} else if (term) {
		const struct uncore_term *last = &event->terms.items[--event->terms.count];

		memmove(term, term + 1, (size_t)(last - term) * sizeof(*term));
	}
}

const char *uncore_event_text(struct arena *arena, const struct uncore_event *event)
{
	const char *terms = "";

	for (size_t i = 0; i < event->terms.count; i++)
		terms = format_string(arena, "%s%s%s=0x%" PRIx64, terms, i ? "," : "",
				      event->terms.items[i].name, event->terms.items[i].value);
	return format_string(arena, "%s/%s/", event->pmu->name, terms);
}

void model_add_uncore(struct job *job, struct model *model, const struct entry *entry)
{
	*LIST_ADD(&job->arena, &model->uncore_events) = *entry;
}

/* A dot sorts first, so that names that share the part before one are next to each other. */
static int rank_of(char byte)
{
	if (byte == '.')
		return 0;
	return byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : (unsigned char)byte;
}

static int compare_names(struct text a, struct text b)
{
	const size_t length = a.length < b.length ? a.length : b.length;
	size_t i = 0;

	while (i + 8 <= length && !memcmp(a.at + i, b.at + i, 8))
		i += 8;
	for (; i < length; i++) {
		if (a.at[i] != b.at[i] && rank_of(a.at[i]) != rank_of(b.at[i]))
			return rank_of(a.at[i]) - rank_of(b.at[i]);
	}
	return (a.length > b.length) - (a.length < b.length);
}

struct entry *model_uncore_named(const struct model *model, struct text name, size_t *count)
{
	struct entry *events = model->uncore_events.items;
	size_t first = 0;

	for (size_t end = model->uncore_events.count; first < end;) {
		const size_t middle = first + (end - first) / 2;

		if (compare_names(events[middle].name, name) < 0)
			first = middle + 1;
		else
			end = middle;
	}
	*count = 0;
	while (first + *count < model->uncore_events.count &&
	       !compare_names(events[first + *count].name, name))
		++*count;
	return *count ? &events[first] : NULL;
}

static int compare_identities(const struct entry *a, const struct entry *b)
{
	int order = compare_names(a->name, b->name);

	if (!order)
		order = strcmp(a->uncore->pmu->name, b->uncore->pmu->name);
	return order ? order : text_compare(a->uncore->compat, b->uncore->compat);
}

static int by_identity(const void *a, const void *b)
{
	const struct entry *left = *(const struct entry *const *)a;
	const struct entry *right = *(const struct entry *const *)b;
	const int order = compare_identities(left, right);

	return order ? order : (left > right) - (left < right);
}

bool uncore_count_alike(const struct uncore_event *a, const struct uncore_event *b)
{
	for (size_t i = 0; i < a->terms.count; i++) {
		const struct uncore_term *other = uncore_term_named(b, a->terms.items[i].name);

		if (!other || other->value != a->terms.items[i].value)
			return false;
	}
	return a->terms.count == b->terms.count && text_equal(a->scale, b->scale) &&
	       text_equal(a->unit, b->unit);
}

static void merge_repeat(struct job *job, struct entry *first, const struct entry *again)
{
	const bool agrees = uncore_count_alike(first->uncore, again->uncore);
	struct finding *finding;

	entry_withhold(first, again->defect);
	/* The name is withheld already, but a review names both mistakes. */
	if (first->defect && !job->wants_warnings)
		return;
	finding = report(&job->findings, agrees ? RULE_REPEATED_EVENT : RULE_CONFLICTING_NAME,
			 again->event_at->name, again->event_at->name,
			 "%.*s is defined again with %s encoding", TEXT_ARGS(again->name),
			 agrees ? "the same" : "another");
	finding_note(&job->findings, finding, first->event_at->name, "the first definition");
	finding_help(&job->findings, finding, agrees ? "remove one" : "rename or remove one");
	if (!agrees)
		entry_withhold(first, finding);
}

static void settle(struct job *job, struct model *model)
{
	const size_t count = model->uncore_events.count;
	struct entry *entries = model->uncore_events.items;
	struct arena scratch = {0};
	const struct entry *unsorted = arena_copy(&scratch, entries, count * sizeof(*entries));
	const struct entry **order = NEW_ARRAY(&scratch, const struct entry *, count);
	size_t kept = 0;

	for (size_t i = 0; i < count; i++)
		order[i] = &unsorted[i];
	sort_items(order, count, sizeof(struct entry *), by_identity);
	for (size_t i = 0; i < count; i++) {
		if (kept && !compare_identities(&entries[kept - 1], order[i]))
			merge_repeat(job, &entries[kept - 1], order[i]);
		else
			entries[kept++] = *order[i];
	}
	model->uncore_events.count = kept;
	arena_release(&scratch);
}

void settle_uncore_events(struct job *job)
{
	for (size_t i = 0; i < uncore_owner_count(&job->database); i++) {
		struct model *model = uncore_owner(&job->database, i);

		if (model->uncore_events.count)
			settle(job, model);
	}
}

size_t uncore_event_count(const struct database *database)
{
	size_t count = 0;

	for (size_t i = 0; i < uncore_owner_count(database); i++)
		count += uncore_owner(database, i)->uncore_events.count;
	return count;
}
