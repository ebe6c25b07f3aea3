/* Applying a descriptor to a CPU and to its entries. */
#include "oprofile/resolve/resolver.h"

struct correction {
	uint8_t fixed; /* plus one */
	bool uncertain;
	bool not_as_fallback;
	bool used;
};

static const struct setting *setting_of(const struct resolver *resolver, enum key key)
{
	return resolver->gathered->descriptor.settings[key];
}

/* With no count given, the CPU has the counters that its events list. */
static uint8_t listed_counters(const struct gathered *gathered)
{
	uint32_t listed = 0;

	for (size_t i = 0; i < gathered->definitions.count; i++) {
		const uint32_t counters = gathered->definitions.items[i].record->counters;

		listed |= counters == UINT32_MAX ? 3 : counters;
	}
	return (uint8_t)(32 - __builtin_clz(listed | 1));
}

static bool is_zen(const struct machines *machines)
{
	const struct ranges *families = &machines->fields[EVCC_X86_FAMILY];

	return machines->kind == EVCC_ID_X86 && families->count &&
	       families->items[0].low >= EVCC_FIRST_ZEN_FAMILY;
}

static void add_machines(struct resolver *resolver, struct database *database, enum key key)
{
	for (const struct setting *setting = setting_of(resolver, key); setting;
	     setting = setting->next) {
		struct machines *machines = LIST_ADD(resolver->arena, &database->machines);

		*machines = *setting->machines;
		machines->cpu = resolver->cpu;
		machines->is_fallback = key == KEY_FALLBACK;
		if (key == KEY_MATCH && is_zen(machines))
			resolver->cpu->flags |= EVCC_ZEN;
	}
}

static void add_corrections(struct resolver *resolver, enum key key)
{
	for (const struct setting *setting = setting_of(resolver, key); setting;
	     setting = setting->next) {
		union map_value *slot = map_slot(&resolver->corrections, setting->text);
		struct correction *correction = slot->pointer;

		if (!correction)
			correction = slot->pointer = NEW(resolver->scratch, struct correction);
		if (key == KEY_FIXED)
			correction->fixed = (uint8_t)(setting->number + 1);
		else if (key == KEY_NO_CONFIG)
			correction->uncertain = true;
		else
			correction->not_as_fallback = true;
	}
}

static void apply_setting(struct resolver *resolver, enum key key, const struct setting *setting)
{
	struct cpu *cpu = resolver->cpu;

	if (key == KEY_TITLE)
		cpu->title = text_tidy(resolver->arena, setting->text);
	else if (key == KEY_MANUAL)
		cpu->manual = text_tidy(resolver->arena, setting->text);
	else if (key == KEY_NUMBER)
		cpu->number = (int32_t)setting->number;
	else if (key == KEY_COUNTERS)
		cpu->counters = setting->number ? (uint8_t)setting->number : 2;
	else if (key == KEY_DEFAULT)
		cpu->default_event = setting->text;
	else if (key == KEY_PERIOD)
		cpu->default_period = setting->number;
	else if (key == KEY_CODE_BITS && setting->number < cpu->code_bits)
		cpu->code_bits = (uint8_t)setting->number;
	else if (key == KEY_PERF && !setting->number)
		cpu->flags |= EVCC_NO_DRIVER;
	else if (key == KEY_MODES && !setting->number)
		cpu->flags |= EVCC_NO_MODES;
}

void describe_cpu(struct resolver *resolver, struct database *database)
{
	const struct setting *counters = setting_of(resolver, KEY_COUNTERS);
	struct cpu *cpu = resolver->cpu;

	if (!counters)
		cpu->counters = listed_counters(resolver->gathered);
	if (!counters || !counters->number)
		cpu->flags |= EVCC_ASK_COUNTERS;
	for (enum key key = KEY_TITLE; key < KEY_MATCH; key++) {
		if (setting_of(resolver, key))
			apply_setting(resolver, key, setting_of(resolver, key));
	}
	/* With event_mappings the codes are keys, whatever the descriptor takes them for. */
	if (resolver->gathered->mapping_files.count && !cpu_is(cpu, EVCC_GROUPED))
		cpu->scheme = EVCC_SCHEME_POWER_GROUPS;
	cpu->grouped = cpu_is(cpu, EVCC_GROUPED);
	add_machines(resolver, database, KEY_MATCH);
	add_machines(resolver, database, KEY_FALLBACK);
	add_corrections(resolver, KEY_FIXED);
	add_corrections(resolver, KEY_NO_CONFIG);
	add_corrections(resolver, KEY_NOT_AS_FALLBACK);
}

static void apply_correction(struct resolver *resolver, struct entry *entry, struct text name)
{
	const union map_value *slot = map_find(&resolver->corrections, name);
	struct correction *correction = slot ? slot->pointer : NULL;

	if (!correction)
		return;
	correction->used = true;
	if (correction->fixed && cpu_has_field(resolver->cpu, EVCC_FIELD_FIXED))
		entry->terms.fixed = correction->fixed;
	if (correction->not_as_fallback)
		entry->filter = EVCC_FALLBACK_BIT + 1;
	if (correction->uncertain)
		entry->terms.marks |= EVCC_UNCERTAIN;
}

/* Whether the event has an extra register on any Intel CPU. Each is mask << 8 | code. */
static bool may_take_config1(const struct evcc_terms *terms)
{
	static const uint16_t events[] = {0x1b7,  0x2b7, 0x1bb, 0x12a, 0x12b, 0x127,  0x227, 0x1cd,
					  0x100b, 0x5d0, 0x1c6, 0x2c6, 0x3c6, 0x40ad, 0x4c2};

	for (size_t i = 0; i < COUNT_OF(events); i++) {
		if ((terms->code | terms->mask << 8) == events[i])
			return true;
	}
	return false;
}

static void mark_config1(const struct resolver *resolver, struct entry *entry)
{
	const struct setting *listed = setting_of(resolver, KEY_NEEDS_CONFIG1);

	if (!listed && may_take_config1(&entry->terms))
		entry->config1_kind = EVCC_CONFIG1_OTHER;
	/* A listed number is a code, with a mask above it if only that mask is meant. */
	for (; listed; listed = listed->next) {
		const uint64_t mask = listed->number > 0xff ? entry->terms.mask : 0;

		if ((entry->terms.code | mask << 8) == listed->number)
			entry_needs_config1(entry);
	}
}

void correct_entry(struct resolver *resolver, struct entry *entry)
{
	uint32_t group;

	if (cpu_has_field(resolver->cpu, EVCC_FIELD_NEEDS_CONFIG1))
		mark_config1(resolver, entry);
	if (cpu_is(resolver->cpu, EVCC_COUNTERLESS)) {
		entry->terms.marks |= EVCC_NO_COUNTER;
		entry->counters = 0;
	}
	if (!resolver->corrections.nodes)
		return;
	apply_correction(resolver, entry, entry->name);
	if (entry->kind == EVCC_MASK)
		apply_correction(resolver, entry, entry->event_at->name);
	else if (resolver->cpu->grouped)
		apply_correction(resolver, entry, name_without_group(entry->name, &group));
}

/* Built-in descriptors serve every release of a tree, so they may name events that it lacks. */
static void report_unknown(struct resolver *resolver, const struct setting *setting)
{
	if (setting->built_in || resolver->findings->fatal_count)
		return;
	advise(resolver->findings, RULE_UNKNOWN_EVENT, setting->text, setting->text,
	       "write NAME or NAME.MASK as the event files spell it", "%s has no event '%.*s'",
	       resolver->cpu->name, TEXT_ARGS(setting->text));
}

static void check_used(struct resolver *resolver, enum key key)
{
	for (const struct setting *setting = setting_of(resolver, key); setting;
	     setting = setting->next) {
		const struct correction *correction =
			map_find(&resolver->corrections, setting->text)->pointer;

		if (!correction->used)
			report_unknown(resolver, setting);
	}
}

void check_corrections(struct resolver *resolver)
{
	struct cpu *cpu = resolver->cpu;

	check_used(resolver, KEY_FIXED);
	check_used(resolver, KEY_NO_CONFIG);
	check_used(resolver, KEY_NOT_AS_FALLBACK);
	if (cpu->default_event.length && !cpu_find_entry(cpu, cpu->default_event)) {
		report_unknown(resolver, setting_of(resolver, KEY_DEFAULT));
		cpu->default_event = (struct text){0};
	}
}
