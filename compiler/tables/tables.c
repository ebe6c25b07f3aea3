#include "tables/tables.h"
#include "base/limits.h"
#include "base/terminal.h"
#include "machines/sets.h"

#define MOST_PROPERTIES (UINT32_C(1) << 22)

/* Equal strings, properties and wide values are stored once, and the maps say where. */
struct packer {
	struct tables *tables;
	struct arena arena;
	struct map names, texts, pairs, properties, large, cpus;
	struct map long_texts;                  /* by address */
	struct evcc_properties last_properties; /* neighbours often share them */
	uint32_t last_properties_index;
	uint32_t rule_names[RULE_COUNT];
};

static uint32_t add_string(struct map *seen, struct buffer *pool, struct text text)
{
	union map_value *slot;

	if (!text.length)
		return 0;
	slot = map_slot(seen, text);
	if (!slot->number) {
		char *end = write_bytes(buffer_room(pool, text.length + 1), text.at, text.length);

		slot->number = pool->length;
		*end = '\0';
		buffer_keep(pool, end + 1);
	}
	return (uint32_t)slot->number;
}

static uint32_t add_name(struct packer *packer, struct text name)
{
	return add_string(&packer->names, &packer->tables->parts[PART_NAMES], name);
}

static uint32_t add_shared(struct map *seen, struct buffer *array, const void *item, size_t size)
{
	union map_value *slot = map_slot_copy(seen, item, size);

	if (!slot->number) {
		put_bytes(array, item, size);
		slot->number = array->length / size;
	}
	return (uint32_t)slot->number - 1;
}

static uint32_t add_text(struct packer *packer, struct text text)
{
	union map_value fresh = {.number = 0};
	union map_value *known = text.length > LONG_TEXT_BYTES
					 ? map_slot_copy(&packer->long_texts, &text, sizeof(text))
					 : &fresh;

	if (!known->number)
		known->number =
			add_string(&packer->texts, &packer->tables->parts[PART_TEXTS], text);
	return (uint32_t)known->number;
}

static uint32_t add_description(struct packer *packer, const struct entry *entry)
{
	struct buffer *parts = packer->tables->parts;
	struct evcc_two_texts both;

	both.brief = add_text(packer, entry->description);
	if (!entry->long_description.length)
		return both.brief;
	both.more = add_text(packer, entry->long_description);
	return add_shared(&packer->pairs, &parts[PART_PAIRS], &both, sizeof(both)) | EVCC_TWO_TEXTS;
}

static uint32_t add_rule_name(struct packer *packer, enum rule_id rule)
{
	if (!packer->rule_names[rule])
		packer->rule_names[rule] = add_name(
			packer, text_of(format_string(&packer->arena, "%s: %s", rules[rule].name,
						      rules[rule].summary)));
	return packer->rule_names[rule];
}

static uint32_t add_properties(struct packer *packer, const struct entry *entry, bool is_large)
{
	struct buffer *array = &packer->tables->parts[PART_PROPERTIES];
	const struct evcc_properties properties = {
		.marks = entry->terms.marks | (is_large ? EVCC_LARGE : 0) |
			 (entry->defect_in_name ? EVCC_NAME_WITHHELD : 0),
		.counters = entry->counters,
		.minimum = entry->minimum,
		.period = entry->period,
		.mask_high = entry->terms.mask & ~UINT32_C(0xff),
		.withheld = entry->defect ? add_rule_name(packer, entry->defect->rule) : 0,
		.cmask = entry->terms.cmask,
		.fixed = entry->terms.fixed,
		.filter = entry->filter,
		.config1_kind = entry->config1_kind,
	};

	_Static_assert(sizeof(properties) == 28,
		       "properties are compared as bytes, so must have no padding");
	if (!array->length ||
	    memcmp(&properties, &packer->last_properties, sizeof(properties)) != 0) {
		packer->last_properties = properties;
		packer->last_properties_index =
			add_shared(&packer->properties, array, &properties, sizeof(properties));
	}
	return packer->last_properties_index;
}

static void add_row(struct packer *packer, const struct entry *entry)
{
	struct buffer *parts = packer->tables->parts;
	const struct evcc_large_values wide = {entry->terms.code, entry->terms.config1,
					       entry->terms.config2};
	const bool is_large = wide.code > UINT32_MAX || wide.config1 || wide.config2;
	struct evcc_row row;

	row.name = add_name(packer, entry->name);
	row.code = is_large ? add_shared(&packer->large, &parts[PART_LARGE], &wide, sizeof(wide))
			    : (uint32_t)wide.code;
	row.mask = entry->terms.mask & 0xff;
	row.kind = entry->kind & 3;
	row.properties = add_properties(packer, entry, is_large) & (MOST_PROPERTIES - 1);
	put_bytes(&parts[PART_ROWS], &row, sizeof(row));
	if (packer->tables->has_descriptions) {
		const uint32_t text = add_description(packer, entry);

		put_bytes(&parts[PART_DESCRIPTIONS], &text, sizeof(text));
	}
}

/* Start a group wherever the number or the registers change. */
static void add_group(struct tables *tables, const struct entry *entry, struct evcc_cpu_row *row)
{
	static const struct mapping none;
	const struct mapping *mapping = entry->mapping ? entry->mapping : &none;
	const struct evcc_group group = {mapping->mmcr1, (uint32_t)mapping->mmcr0,
					 (uint32_t)mapping->mmcra, row->row_count, entry->group};

	if (row->group_count) {
		const struct evcc_group *last = PART_ITEMS(tables, PART_GROUPS, struct evcc_group) +
						row->first_group + row->group_count - 1;

		if (last->number == group.number && last->mmcr0 == group.mmcr0 &&
		    last->mmcr1 == group.mmcr1 && last->mmcra == group.mmcra)
			return;
		if (last->number >= group.number)
			row->flags |= EVCC_SPLIT_GROUPS;
	}
	put_bytes(&tables->parts[PART_GROUPS], &group, sizeof(group));
	row->group_count++;
}

/* An only mask that has no name is the default over again, with a description. */
static bool is_only_description(const struct cpu *cpu, size_t index)
{
	const struct entry *entry = &cpu->entries[index];

	return entry->kind == EVCC_MASK && !entry->name.length && entry[-1].kind == EVCC_EVENT &&
	       !entry[-1].defect && family_end(cpu, index) == index + 1 &&
	       entry[-1].terms.mask == entry->terms.mask;
}

static void add_rows(struct packer *packer, const struct cpu *cpu, struct evcc_cpu_row *row)
{
	struct tables *tables = packer->tables;
	struct arena scratch = {0};
	const struct entry **rows = arena_take_raw(&scratch, sizeof(*rows) * cpu->entry_count);

	row->first_row = PART_LENGTH(tables, PART_ROWS, struct evcc_row);
	row->first_group = PART_LENGTH(tables, PART_GROUPS, struct evcc_group);
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];

		if (!tables->has_descriptions && is_only_description(cpu, i))
			continue;
		if (cpu->grouped)
			add_group(tables, entry, row);
		if (cpu->format != FORMAT_OPROFILE && text_has(entry->name, ':'))
			row->flags |= EVCC_COLON_NAMES;
		add_row(packer, entry);
		rows[row->row_count++] = entry;
	}
	add_cpu_hash(tables, cpu, rows, row, &scratch);
	arena_release(&scratch);
}

static struct evcc_cpu_row start_cpu(struct packer *packer, const struct cpu *cpu)
{
	const struct entry *first_choice =
		cpu->default_event.length ? cpu_find_entry(cpu, cpu->default_event) : NULL;
	struct evcc_cpu_row row = {
		.default_period = cpu->default_period,
		.number = cpu->number,
		.scheme = (uint8_t)cpu->scheme,
		.counters = cpu->counters,
		.flags = cpu->flags,
	};

	row.name = add_name(packer, text_of(cpu->name));
	if (cpu->pmu)
		row.pmu = add_name(packer, text_of(cpu->pmu));
	if (first_choice && !first_choice->defect)
		row.default_event = add_name(packer, cpu->default_event);
	return row;
}

static void add_matches(struct packer *packer, const struct database *database, bool fallbacks)
{
	struct tables *tables = packer->tables;

	for (size_t i = 0; i < database->machines.count; i++) {
		const struct machines *machines = &database->machines.items[i];
		struct evcc_match match = {.cpu = EVCC_NONE};

		if (machines->is_fallback != fallbacks)
			continue;
		if (machines->cpu)
			match.cpu = (uint32_t)map_find(&packer->cpus, text_of(machines->cpu->name))
					    ->number;
		match.name = add_name(packer, machines->name);
		match.first_range = PART_LENGTH(tables, PART_RANGES, struct evcc_range);
		match.range_count = put_ranges(&tables->parts[PART_RANGES], machines);
		match.input = machines->map_file;
		match.is_fallback = fallbacks;
		match.kind = (uint8_t)machines->kind;
		put_bytes(&tables->parts[PART_MATCHES], &match, sizeof(match));
	}
}

static bool offsets_suffice(const struct tables *tables)
{
	uint64_t total = 0;

	for (int part = 0; part < PART_COUNT; part++)
		total += tables->parts[part].length;
	if (total < INT32_MAX &&
	    PART_LENGTH(tables, PART_PROPERTIES, struct evcc_properties) <= MOST_PROPERTIES)
		return true;
	complain("the tables go past the limit of 2 GiB; choose fewer CPUs with --cpu");
	return false;
}

bool tables_build(const struct database *database, bool with_descriptions, struct tables *tables)
{
	struct packer packer = {.tables = tables};
	size_t entry_count = 0;
	const size_t count = database->cpus.count;
	struct evcc_cpu_row *rows = NEW_ARRAY(&packer.arena, struct evcc_cpu_row, count);

	*tables = (struct tables){.has_descriptions = with_descriptions};
	packer.names = packer.texts = packer.pairs = packer.properties = packer.large =
		packer.cpus = packer.long_texts = (struct map){&packer.arena, NULL};
	for (size_t i = 0; i < count; i++)
		entry_count += database->cpus.items[i]->entry_count;
	/* Parts that grew among the maps would move often, and keep the maps' memory from being
	 * returned. */
	for (int part = 0; part < PART_COUNT; part++)
		buffer_room(&tables->parts[part], entry_count * (part == PART_TEXTS ? 32 : 8));
	map_expect(&packer.names, entry_count);
	map_expect(&packer.properties, entry_count / 16);
	map_expect(&packer.texts, with_descriptions ? entry_count : 0);
	put_bytes(&tables->parts[PART_NAMES], "", 1);
	if (with_descriptions)
		put_bytes(&tables->parts[PART_TEXTS], "", 1);

	/* The strings that choosing a CPU reads go together, so that it touches few pages. */
	for (size_t i = 0; i < count; i++) {
		rows[i] = start_cpu(&packer, database->cpus.items[i]);
		map_slot(&packer.cpus, text_of(database->cpus.items[i]->name))->number = i;
	}
	add_matches(&packer, database, false);
	add_matches(&packer, database, true);
	for (size_t i = 0; i < count; i++) {
		const struct cpu *cpu = database->cpus.items[i];

		rows[i].title = add_name(&packer, cpu->title);
		rows[i].manual = with_descriptions ? add_name(&packer, cpu->manual) : 0;
		add_rows(&packer, cpu, &rows[i]);
	}
	put_bytes(&tables->parts[PART_CPUS], rows, count * sizeof(*rows));
	arena_release(&packer.arena);
	return offsets_suffice(tables);
}

void tables_release(struct tables *tables)
{
	for (int part = 0; part < PART_COUNT; part++)
		buffer_release(&tables->parts[part]);
}
