#include "metrics/inputs.h"
#include "core/boxes.h"
#include "machines/map_rows.h"
#include "metrics/event_spec.h"
#include "metrics/kernel_names.h"
#include "pmus/pmus.h"

static bool is_hybrid(const struct event_names *names)
{
	return names->model && names->model->cpus.items[0]->pmu;
}

static bool is_kind_of_core(struct text pmu)
{
	return core_kind_of_pmu(pmu);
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
	return text_is(pmu, family) || text_is(pmu, evcc_without_uncore(family));
}

/* A core's event has its PMU in the spec on a hybrid, and "cpu" only where there are terms. */
static void place_on_core(const struct event_names *names, struct text core,
			  struct event_spec *event, struct input *input)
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
			   struct event_spec *event, struct input *input)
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
static bool place(const struct event_names *names, const char *metric_pmu, struct event_spec *event,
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
	if (!pmu.length || !names->model || text_is(pmu, "cpu") || is_kind_of_core(pmu))
		return;
	for (size_t i = 0; i < names->model->uncore_pmus.count; i++) {
		const char *family = names->model->uncore_pmus.items[i]->name;
		const char *bare = evcc_without_uncore(family);

		if (bare != family && pmu_is_in_family(pmu, bare)) {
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
	struct event_spec event;
	bool may_exist;

	if (!event_spec_split(names, leaf->text, &event))
		return INPUT_MALFORMED;
	if (leaf->kind == NODE_NAME && text_is(event.pmu, "tool") && is_literal(event.name))
		return read_literal(event.name, buffer, input);
	may_exist = place(names, pmu, &event, input) || names->may_lack_events;
	put_uncore_prefix(names, event.pmu, buffer);
	if (!event_spec_put(buffer, &event))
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
