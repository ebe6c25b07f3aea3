#include "metrics/inputs.h"
#include "base/limits.h"
#include "core/libc.h"
#include "core/number.h"
#include "machines/map_rows.h"
#include "metrics/kernel_names.h"

#include <ctype.h>

#define MOST_TERMS 16

/* An event as a formula names it: "PMU@NAME,TERM=V@k", "NAME@TERM=V@k" or "NAME:k". */
struct reference {
	char bytes[2 * LIMIT_NAME_BYTES + 2]; /* without the escapes; the texts start out here */
	struct text pmu, name;                /* either may be empty */
	struct text terms[MOST_TERMS];
	size_t term_count;
	struct text modifiers;
};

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

/* The event on one kind of core, or if `pmu` is empty on any. */
static const struct entry *find_core_event(const struct event_names *names, struct text pmu,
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

static bool is_hybrid(const struct event_names *names)
{
	return names->model && names->model->cpus.items[0]->pmu;
}

static bool is_kind_of_core(struct text pmu)
{
	return core_kind_of_pmu(pmu);
}

static bool is_in_tables(const struct event_names *names, struct text name)
{
	return find_core_event(names, (struct text){0}, name) ||
	       name_index_find(&names->uncore, name) || name_index_find(&names->skipped, name);
}

static struct text term_name(struct text term)
{
	return (struct text){term.at, evcc_span(term.at, term.length, '=', '=')};
}

/* A term's value: a number, "?", or a word as in "cpu=cpu_core". */
static bool is_term(struct text term)
{
	const struct text name = term_name(term);
	const struct text value = text_after(term, name.length + (name.length < term.length));
	uint64_t number;

	if (!name.length || text_has(name, '?') || text_has(term, ':') || text_has(value, '='))
		return false;
	if (!value.length)
		return name.length == term.length;
	return !isdigit((unsigned char)value.at[0]) ||
	       evcc_read_number(value.at, value.length, &number);
}

/* What stands between the two "@". */
static bool split_inside(const struct event_names *names, struct text rest, struct reference *to)
{
	struct text piece;

	if (is_in_tables(names, to->pmu) || text_has(to->pmu, '.')) {
		to->name = to->pmu;
		to->pmu.length = 0;
	}
	if (!rest.length)
		return false;
	while (text_split(&rest, ',', &piece)) {
		if (!to->name.length && !to->term_count && piece.length && !text_has(piece, '='))
			to->name = piece;
		else if (!is_term(piece) || to->term_count == MOST_TERMS)
			return false;
		else if (!text_is(term_name(piece), "name")) /* only a label */
			to->terms[to->term_count++] = piece;
	}
	return true;
}

static bool split(const struct event_names *names, struct text text, struct reference *to)
{
	struct text rest = {to->bytes, 0};
	struct text inside;

	if (text.length > sizeof(to->bytes))
		return false;
	for (size_t i = 0; i < text.length; i++) {
		if (text.at[i] != '\\')
			to->bytes[rest.length++] = text.at[i];
	}
	to->pmu = to->name = to->modifiers = (struct text){to->bytes, 0};
	to->term_count = 0;
	if (text_has(rest, '@')) {
		text_split(&rest, '@', &to->pmu);
		text_split(&rest, '@', &inside);
		if (!rest.at || !to->pmu.length || !split_inside(names, inside, to))
			return false;
		to->modifiers = text_starts_with(rest, ":") ? text_after(rest, 1) : rest;
	} else if (text_has(rest, ':') && !is_in_tables(names, rest)) {
		const char *colon = memrchr(rest.at, ':', rest.length);

		to->name = (struct text){rest.at, (size_t)(colon - rest.at)};
		to->modifiers = text_after(rest, to->name.length + 1);
		if (!to->modifiers.length)
			return false;
	} else {
		to->name = rest;
	}
	return to->name.length || to->term_count;
}

/* Terms go in order of name, unless a whole word among them makes their order matter. */
static void sort_terms(struct reference *event)
{
	for (size_t i = 0; i < event->term_count; i++) {
		if (text_starts_with(event->terms[i], "config"))
			return;
	}
	for (size_t i = 1; i < event->term_count; i++) {
		const struct text term = event->terms[i];
		size_t at = i;

		for (; at && compare_folded(term_name(event->terms[at - 1]), term_name(term)) > 0;
		     at--)
			event->terms[at] = event->terms[at - 1];
		event->terms[at] = term;
	}
}

static void put_term(struct buffer *buffer, struct text term)
{
	const struct text name = term_name(term);
	const struct text value =
		name.length < term.length ? text_after(term, name.length + 1) : text_of("1");
	uint64_t number;

	put_lower(buffer, name);
	put(buffer, "=");
	if (!evcc_read_number(value.at, value.length, &number))
		put_bytes(buffer, value.at, value.length);
	else if (number < 10)
		put_bytes(buffer, &"0123456789"[number], 1);
	else
		put_hex(buffer, number);
}

/* In one order, and without "R". Returns false for a letter that is no modifier of perf's. */
static bool put_modifiers(struct buffer *buffer, struct text modifiers, bool needs_colon)
{
	size_t known = 0;

	for (const char *letter = "RukhIGHpPSDWeb"; modifiers.length && *letter; letter++) {
		for (size_t i = 0; i < modifiers.length; i++) {
			if (modifiers.at[i] != *letter)
				continue;
			known++;
			if (*letter == 'R')
				continue;
			put_bytes(buffer, ":", needs_colon);
			put_bytes(buffer, letter, 1);
			needs_colon = false;
		}
	}
	return known == modifiers.length;
}

static bool put_spec(struct buffer *buffer, struct reference *event)
{
	const bool has_slashes = event->pmu.length || event->term_count;

	sort_terms(event);
	put_lower(buffer, event->pmu);
	put_bytes(buffer, "/", event->pmu.length > 0);
	put_bytes(buffer, event->name.at, event->name.length);
	for (size_t i = 0; i < event->term_count; i++) {
		if (i || event->name.length)
			put(buffer, i || event->pmu.length ? "," : "/");
		put_term(buffer, event->terms[i]);
	}
	put_bytes(buffer, "/", has_slashes);
	return put_modifiers(buffer, event->modifiers, !has_slashes);
}

/* Whether a formula's PMU is the whole family of an event that no other family has. */
static bool names_only_family(const struct event_names *names, struct text pmu,
			      const struct entry *entry)
{
	const char *family = entry->uncore->pmu->name;
	const struct model *model = names->model;

	if (!model || (entry + 1 < model->uncore_events.items + model->uncore_events.count &&
		       !compare_folded(entry[1].name, entry->name)))
		return false;
	return text_is(pmu, family) || (!strncmp(family, "uncore_", 7) && text_is(pmu, family + 7));
}

/* A core's event has its PMU in the spec on a hybrid, and "cpu" only where there are terms. */
static void place_on_core(const struct event_names *names, struct text core,
			  struct reference *event, struct input *input)
{
	input->needs_core = is_hybrid(names) && !core.length;
	if (core.length)
		event->pmu = core;
	else if (!event->term_count)
		event->pmu.length = 0;
	else if (names->model && !is_hybrid(names) &&
		 cpu_has_field(names->model->cpus.items[0], EVCC_FIELD_CMASK))
		event->pmu = text_of("cpu");
}

/* An event that the tables lack. Returns whether a machine could have it. */
static bool place_unlisted(const struct event_names *names, struct text core, bool may_be_core,
			   struct reference *event, struct input *input)
{
	char *name = event->bytes + (event->name.at - event->bytes);
	const bool is_bare = !event->pmu.length;
	const struct kernel_name *known = kernel_name_find(event->name);

	if (known && known->pmu && (is_bare || text_is(event->pmu, known->pmu))) {
		event->name = text_of(known->usual ? known->usual : known->name);
		event->pmu = text_of(known->shows_pmu || event->term_count ? known->pmu : "");
		if (!strcmp(known->pmu, "tool"))
			input->kind = EVCC_INPUT_TIME;
		return true;
	}
	if (text_has(event->name, '.') || text_starts_with(event->name, "UNC_"))
		return false;
	/* sysfs ignores case, but the kernel's names for caches have capitals. */
	if (known && !known->pmu && may_be_core)
		event->name = text_of(known->usual ? known->usual : known->name);
	else
		spell_as_kernel(name, event->name.length);
	if (!may_be_core)
		return true;
	if (known || is_core_alias(event->name) ||
	    (names->model && event->name.length &&
	     map_find(&names->model->metrics.standard_events, event->name))) {
		place_on_core(names, core, event, input);
		return true;
	}
	/* Any other keeps the PMU that the formula gives it, if any. */
	if (!is_bare && core.length)
		event->pmu = core;
	return !is_bare || text_has(event->name, '-');
}

/* Returns whether a machine could have the event. */
static bool place(const struct event_names *names, const char *metric_pmu, struct reference *event,
		  struct input *input)
{
	const bool may_be_core =
		!event->pmu.length || text_is(event->pmu, "cpu") || is_kind_of_core(event->pmu);
	const struct text own = text_of(metric_pmu ? metric_pmu : "");
	struct text core = is_kind_of_core(event->pmu) ? event->pmu : own;

	if (!is_kind_of_core(core))
		core.length = 0;
	if (may_be_core && (input->entry = find_core_event(names, core, event->name))) {
		event->name = input->entry->name;
		place_on_core(names, core, event, input);
		return true;
	}
	if (!may_be_core || !event->pmu.length) {
		input->entry = name_index_find(&names->uncore, event->name);
		input->is_uncore = input->entry || name_index_find(&names->skipped, event->name);
	}
	if (input->entry) {
		event->name = input->entry->name;
		if (names_only_family(names, event->pmu, input->entry))
			event->pmu.length = 0;
	}
	if (input->is_uncore || place_unlisted(names, core, may_be_core, event, input))
		return true;
	/* With --cpu, the events of the other kinds of core are not at hand. */
	for (size_t i = 0; core.length && names->model && i < names->model->cpus.count; i++) {
		const char *pmu = names->model->cpus.items[i]->pmu;

		if (!pmu || text_is(core, pmu))
			return false;
	}
	/* A device's driver may have any alias. */
	return core.length || (!names->model && !text_has(event->name, '.'));
}

/* "cha_0" and "uncore_cha_0" are one PMU. */
static void put_uncore_prefix(const struct event_names *names, struct text pmu,
			      struct buffer *buffer)
{
	for (size_t i = 0; pmu.length && names->model && i < names->model->uncore_pmus.count; i++) {
		const char *family = names->model->uncore_pmus.items[i]->name;
		struct text rest;

		if (strncmp(family, "uncore_", 7) != 0 || !text_starts_with(pmu, family + 7))
			continue;
		rest = text_after(pmu, strlen(family + 7));
		if (!rest.length ||
		    (rest.length > 1 && rest.at[0] == '_' && isdigit((unsigned char)rest.at[1]))) {
			put(buffer, "uncore_");
			return;
		}
	}
}

static enum input_fault read_literal(struct text name, struct buffer *buffer, struct input *input)
{
	put(buffer, "#");
	put_lower(buffer, name);
	input->kind = EVCC_INPUT_LITERAL;
	input->text = buffer_text(buffer);
	return is_literal(name) ? INPUT_SOUND : INPUT_UNKNOWN_LITERAL;
}

static enum input_fault read_event(const struct event_names *names, const char *pmu,
				   const struct node *leaf, struct buffer *buffer,
				   struct input *input)
{
	struct reference event;
	bool may_exist;

	if (!split(names, leaf->text, &event))
		return INPUT_MALFORMED;
	if (leaf->kind == NODE_NAME && text_is(event.pmu, "tool") && is_literal(event.name))
		return read_literal(event.name, buffer, input);
	may_exist = place(names, pmu, &event, input) || names->may_lack_events;
	put_uncore_prefix(names, event.pmu, buffer);
	if (!put_spec(buffer, &event))
		return INPUT_MALFORMED;
	input->text = buffer_text(buffer);
	if (input->entry && text_equal(input->text, input->entry->name))
		input->text = input->entry->name;
	if (leaf->kind != NODE_NAME)
		input->kind = leaf->kind == NODE_HAS_EVENT ? EVCC_INPUT_HAS_EVENT
							   : EVCC_INPUT_SOURCE_COUNT;
	else if (text_has(event.modifiers, 'R'))
		input->kind = EVCC_INPUT_LATENCY;
	return may_exist ? INPUT_SOUND : INPUT_UNKNOWN_EVENT;
}

enum input_fault input_read(const struct event_names *names, const char *pmu,
			    const struct node *leaf, struct buffer *buffer, struct input *input)
{
	*input = (struct input){.kind = EVCC_INPUT_EVENT};
	buffer->length = 0;
	if (leaf->kind == NODE_LITERAL)
		return read_literal(text_after(leaf->text, 1), buffer, input);
	if (leaf->kind != NODE_CPUID)
		return read_event(names, pmu, leaf, buffer, input);
	for (size_t i = 0; i < leaf->text.length; i++)
		put_bytes(buffer, &leaf->text.at[i], leaf->text.at[i] != '\\');
	input->kind = EVCC_INPUT_CPUID;
	input->text = buffer_text(buffer);
	return INPUT_SOUND;
}
