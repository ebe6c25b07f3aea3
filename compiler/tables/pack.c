#include "tables/pack.h"
#include "base/terminal.h"
#include "core/tables.h"
#include "ir/uncore.h"
#include "machines/sets.h"
#include "tables/libpfm4_names.h"
#include "tables/packer.h"

static uint32_t add_properties(struct packer *packer, const struct entry *entry, bool is_large)
{
	const struct evcc_properties properties = {
		.config2 = entry->terms.config2,
		.code_high = (uint32_t)(entry->terms.code >> 32),
		.marks = entry->terms.marks | (is_large ? EVCC_LARGE : 0) |
			 (entry->defect_in_name ? EVCC_NAME_WITHHELD : 0),
		.counters = entry->counters,
		.minimum = entry->minimum,
		.period = entry->period,
		.mask_high = entry->terms.mask & ~UINT32_C(0xff),
		.withheld =
			entry->defect ? add_rule_name(packer, PART_NAMES, entry->defect->rule) : 0,
		.cmask = entry->terms.cmask,
		.fixed = entry->terms.fixed,
		.filter = entry->filter,
		.config1_kind = entry->config1_kind,
	};

	_Static_assert(sizeof(properties) == 40, "add_shared needs a type with no padding");
	/* Neighbours mostly share theirs, which spares the hash. */
	if (!part_length(packer->tables, PART_PROPERTIES) ||
	    memcmp(part_item(packer->tables, PART_PROPERTIES, packer->last_properties), &properties,
		   sizeof(properties)) != 0)
		packer->last_properties = add_shared(packer, PART_PROPERTIES, &properties);
	return packer->last_properties;
}

static void add_row(struct packer *packer, const struct entry *entry)
{
	const struct evcc_terms *terms = &entry->terms;
	const struct evcc_large_values large = {(uint32_t)terms->code, (uint32_t)terms->config1,
						(uint32_t)(terms->config1 >> 32)};
	const bool is_large = terms->code > UINT32_MAX || terms->config1 || terms->config2;
	struct evcc_row row;

	row.name = add_name(packer, entry->name);
	row.code = is_large ? add_shared(packer, PART_LARGE, &large) : large.code;
	row.mask = entry->terms.mask & 0xff;
	row.kind = entry->kind & 3;
	row.properties = add_properties(packer, entry, is_large) & (MOST_PROPERTIES - 1);
	add_items(packer, PART_ROWS, &row, 1);
	if (packer->with_descriptions) {
		const uint32_t text = add_description(packer, entry);

		add_items(packer, PART_DESCRIPTIONS, &text, 1);
	}
}

/* Start a group wherever the number or the registers change. */
static void add_group(struct packer *packer, const struct entry *entry, struct evcc_cpu_row *row)
{
	static const struct mapping none;
	const struct mapping *mapping = entry->mapping ? entry->mapping : &none;
	const struct evcc_group group = {mapping->mmcr1, (uint32_t)mapping->mmcr0,
					 (uint32_t)mapping->mmcra, row->row_count, entry->group};

	if (row->group_count) {
		const struct evcc_group *last = part_item(packer->tables, PART_GROUPS,
							  row->first_group + row->group_count - 1);

		if (last->number == group.number && last->mmcr0 == group.mmcr0 &&
		    last->mmcr1 == group.mmcr1 && last->mmcra == group.mmcra)
			return;
		if (last->number >= group.number)
			row->flags |= EVCC_SPLIT_GROUPS;
	}
	add_items(packer, PART_GROUPS, &group, 1);
	row->group_count++;
}

/* An event's only mask, if it has no name, adds nothing to the event but a description. */
static bool is_only_description(const struct cpu *cpu, size_t index)
{
	const struct entry *entry = &cpu->entries[index];

	return entry->kind == EVCC_MASK && !entry->name.length && entry[-1].kind == EVCC_EVENT &&
	       !entry[-1].defect && family_end(cpu, index) == index + 1 &&
	       entry[-1].terms.mask == entry->terms.mask;
}

static void add_skipped(struct packer *packer, const struct cpu *cpu, struct evcc_cpu_row *row)
{
	row->skipped_count = (uint32_t)cpu->model->skipped.count;
	for (size_t i = 0; i < cpu->model->skipped.count; i++) {
		const struct skipped *skipped = &cpu->model->skipped.items[i];
		const uint32_t word = evcc_skipped_word(skipped->name.at, skipped->name.length,
							skipped->is_metric);

		add_items(packer, PART_WORDS, &word, 1);
	}
}

static void add_rows(struct packer *packer, const struct cpu *cpu, struct evcc_cpu_row *row)
{
	struct arena scratch = {0};
	const struct entry **rows = arena_take_raw(&scratch, sizeof(*rows) * cpu->entry_count);

	row->first_row = part_length(packer->tables, PART_ROWS);
	row->first_group = part_length(packer->tables, PART_GROUPS);
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];

		if (!packer->with_descriptions && is_only_description(cpu, i))
			continue;
		if (cpu->grouped)
			add_group(packer, entry, row);
		if (cpu->format != FORMAT_OPROFILE && text_has(entry->name, ':'))
			row->flags |= EVCC_COLON_NAMES;
		add_row(packer, entry);
		rows[row->row_count++] = entry;
	}
	add_hash(packer, PART_WORDS, hash_names(&scratch, cpu, rows, row->row_count), row);
	add_skipped(packer, cpu, row);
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

/* In the order of their first CPUs, so a model whose CPUs were all left out gets no row. */
static void add_models(struct packer *packer, const struct database *database,
		       struct evcc_cpu_row *cpus)
{
	struct evcc_model_row *rows =
		NEW_ARRAY(&packer->arena, struct evcc_model_row, database->cpus.count);
	uint32_t count = 0;
	struct map numbers = {&packer->arena, NULL}; /* a model's address to its index plus one */

	for (uint32_t i = 0; i < database->cpus.count; i++) {
		const struct model *model = database->cpus.items[i]->model;
		union map_value *slot = map_slot_copy(&numbers, &model, sizeof(const void *));

		if (!slot->number) {
			rows[count].name = add_name(packer, text_of(model->name));
			rows[count].first_cpu = i;
			slot->number = ++count;
		}
		cpus[i].model = (uint32_t)slot->number - 1;
		rows[cpus[i].model].cpu_count++;
	}
	add_items(packer, PART_MODELS, rows, count);
}

static void add_matches(struct packer *packer, const struct database *database, bool fallbacks)
{
	for (size_t i = 0; i < database->machines.count; i++) {
		const struct machines *machines = &database->machines.items[i];
		struct evcc_match match = {.cpu = EVCC_NONE};

		if (machines->is_fallback != fallbacks)
			continue;
		if (machines->cpu)
			match.cpu = (uint32_t)map_find(&packer->cpus, text_of(machines->cpu->name))
					    ->number;
		match.name = add_name(packer, machines->name);
		match.first_range = part_length(packer->tables, PART_RANGES);
		match.range_count = put_ranges(&packer->tables->parts[PART_RANGES], machines);
		match.input = machines->map_file;
		match.is_fallback = fallbacks;
		match.kind = (uint8_t)machines->kind;
		add_items(packer, PART_MATCHES, &match, 1);
	}
}

static bool offsets_suffice(const struct tables *tables)
{
	uint64_t total = 0;

	for (int part = 0; part < PART_COUNT; part++)
		total += tables->parts[part].length;
	if (part_length(tables, PART_METRIC_TRAITS) > UINT16_MAX ||
	    (part_length(tables, PART_METRICS) &&
	     part_length(tables, PART_NAMES) >> (32 - EVCC_INPUT_KIND_BITS))) {
		complain("the metrics have too many units or names; choose fewer CPUs with --cpu");
		return false;
	}
	if (total < INT32_MAX && part_length(tables, PART_PROPERTIES) <= MOST_PROPERTIES &&
	    part_length(tables, PART_UNCORE_SHAPES) <= MOST_PROPERTIES)
		return true;
	complain("the tables go past the limit of 2 GiB; choose fewer CPUs with --cpu");
	return false;
}

bool tables_build(const struct database *database, bool with_descriptions, struct tables *tables)
{
	struct packer packer = {.tables = tables, .with_descriptions = with_descriptions};
	const size_t uncore_count = uncore_event_count(database);
	size_t entry_count = 0;
	const struct libpfm4_words libpfm4 = libpfm4_read_words(&packer.arena);
	uint32_t owners = 0;
	const size_t count = database->cpus.count;
	struct evcc_cpu_row *rows = NEW_ARRAY(&packer.arena, struct evcc_cpu_row, count);

	*tables = (struct tables){0};
	packer.cpus.arena = packer.long_texts.arena = &packer.arena;
	for (size_t i = 0; i < count; i++)
		entry_count += database->cpus.items[i]->entry_count;
	for (enum part part = 0; part < PART_COUNT; part++) {
		packer.stored[part].arena = &packer.arena;
		/* A part that grew bit by bit would leave holes in the heap, and raise the peak. */
		buffer_room(&tables->parts[part], entry_count * (part == PART_TEXTS ? 32 : 8));
	}
	map_expect(&packer.stored[PART_NAMES], entry_count);
	map_expect(&packer.stored[PART_TEXTS], with_descriptions ? entry_count + uncore_count : 0);
	put_bytes(&tables->parts[PART_NAMES], "", 1);
	if (with_descriptions) {
		put_bytes(&tables->parts[PART_TEXTS], "", 1);
		owners = add_text(&packer, libpfm4_owners(&packer.arena));
	}

	/* The strings that choosing a CPU reads go together, so that it touches few pages. */
	for (size_t i = 0; i < count; i++) {
		rows[i] = start_cpu(&packer, database->cpus.items[i]);
		map_slot(&packer.cpus, text_of(database->cpus.items[i]->name))->number = i;
	}
	add_models(&packer, database, rows);
	add_matches(&packer, database, false);
	add_matches(&packer, database, true);
	for (size_t i = 0; i < count; i++) {
		const struct cpu *cpu = database->cpus.items[i];

		rows[i].title = add_name(&packer, cpu->title);
		rows[i].manual = with_descriptions ? add_name(&packer, cpu->manual) : 0;
		rows[i].libpfm4_names =
			add_name(&packer, libpfm4_names_of(&packer.arena, &libpfm4, cpu->name));
		rows[i].libpfm4_owners = owners;
		add_rows(&packer, cpu, &rows[i]);
	}
	add_items(&packer, PART_CPUS, rows, count);
	if (uncore_count) {
		map_expect(&packer.stored[PART_UNCORE_NAMES], uncore_count);
		add_uncore_tables(&packer, database);
	}
	add_metric_sets(&packer, database);
	arena_release(&packer.arena);
	return offsets_suffice(tables);
}
