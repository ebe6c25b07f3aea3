/* Uncore events as rows. Two of an event's values are in its row, and the rest is a shared shape.
 */
#include "tables/packer.h"

static uint32_t add_uncore_name(struct packer *packer, struct text name)
{
	return add_string(packer, PART_UNCORE_NAMES, name);
}

/* Where a term's value goes. The first is mostly the event's code, and the second its mask. */
static enum evcc_term_place place_of(const struct uncore_event *event, size_t index)
{
	const struct uncore_term *terms = event->terms.items;
	const bool first_is_small = terms[0].value <= UINT8_MAX;

	if (!index && first_is_small)
		return EVCC_IN_ROW_MASK;
	return index == first_is_small && terms[index].value <= UINT32_MAX ? EVCC_IN_ROW_CODE
									   : EVCC_IN_TERM;
}

static uint32_t flags_of(const struct entry *entry)
{
	return (entry->uncore->per_package ? EVCC_PER_PACKAGE : 0U) |
	       (entry->terms.marks & EVCC_DEPRECATED ? EVCC_UNCORE_DEPRECATED : 0U) |
	       (entry->uncore->pmu->lacks_driver ? EVCC_LACKS_DRIVER : 0U);
}

/* A quick test for neighbours, which mostly pass it. It may miss two shapes that are equal. */
static bool have_one_shape(const struct entry *first, const struct entry *second)
{
	const struct uncore_event *a = first->uncore;
	const struct uncore_event *b = second->uncore;

	if (a->pmu != b->pmu || a->terms.count != b->terms.count ||
	    first->defect != second->defect || flags_of(first) != flags_of(second) ||
	    !text_equal(a->compat, b->compat) || !text_equal(a->scale, b->scale) ||
	    !text_equal(a->unit, b->unit))
		return false;
	for (size_t i = 0; i < a->terms.count; i++) {
		const enum evcc_term_place place = place_of(a, i);

		if (a->terms.items[i].name != b->terms.items[i].name || place != place_of(b, i) ||
		    (place == EVCC_IN_TERM && a->terms.items[i].value != b->terms.items[i].value))
			return false;
	}
	return true;
}

/* From the last term to the first, so that lists which end alike share their ends. */
static uint32_t add_terms(struct packer *packer, const struct uncore_event *event)
{
	uint32_t next = 0;

	for (size_t i = event->terms.count; i--;) {
		const enum evcc_term_place place = place_of(event, i);
		const uint64_t value = place == EVCC_IN_TERM ? event->terms.items[i].value : 0;
		const struct evcc_term_row term = {
			.value = value,
			.name = add_uncore_name(packer, text_of(event->terms.items[i].name)),
			.place = place & 3,
			.next = next & 0x3fffffff};

		_Static_assert(sizeof(term) == 16, "add_shared needs a type with no padding");
		next = add_shared(packer, PART_UNCORE_TERMS, &term) + 1;
	}
	return next;
}

static uint32_t add_shape(struct packer *packer, const struct entry *entry)
{
	const struct uncore_event *event = entry->uncore;
	const char *driver_name = event->pmu->driver_name;
	struct evcc_uncore_shape shape;

	shape.pmu = add_uncore_name(packer, text_of(event->pmu->name));
	shape.driver_pmu = driver_name ? add_uncore_name(packer, text_of(driver_name)) : 0;
	shape.compat = add_uncore_name(packer, event->compat);
	shape.scale = add_uncore_name(packer, event->scale);
	shape.unit = add_uncore_name(packer, event->unit);
	shape.withheld =
		entry->defect ? add_rule_name(packer, PART_UNCORE_NAMES, entry->defect->rule) : 0;
	shape.terms = add_terms(packer, event);
	shape.flags = flags_of(entry);
	return add_shared(packer, PART_UNCORE_SHAPES, &shape);
}

/* Thousands of Intel's are described by their own names. */
static uint32_t describe(struct packer *packer, const struct entry *entry)
{
	if (!entry->long_description.length && text_equal(entry->description, entry->name))
		return EVCC_NAME_AS_TEXT;
	return add_description(packer, entry);
}

static void add_uncore_row(struct packer *packer, const struct entry *entry, uint32_t shape)
{
	const struct uncore_event *event = entry->uncore;
	struct evcc_row row = {.name = add_uncore_name(packer, entry->name),
			       .kind = EVCC_EVENT,
			       .properties = shape & (MOST_PROPERTIES - 1)};

	for (size_t i = 0; i < event->terms.count; i++) {
		if (place_of(event, i) == EVCC_IN_ROW_MASK)
			row.mask = event->terms.items[i].value & 0xff;
		else if (place_of(event, i) == EVCC_IN_ROW_CODE)
			row.code = (uint32_t)event->terms.items[i].value;
	}
	add_items(packer, PART_UNCORE_ROWS, &row, 1);
	if (packer->with_descriptions) {
		const uint32_t text = describe(packer, entry);

		add_items(packer, PART_DESCRIPTIONS, &text, 1);
	}
}

static void add_table(struct packer *packer, const struct model *model)
{
	const struct entry *entries = model->uncore_events.items;
	struct evcc_cpu_row table = {.name = add_uncore_name(packer, text_of(model->name)),
				     .first_row = part_length(packer->tables, PART_UNCORE_ROWS),
				     .row_count = (uint32_t)model->uncore_events.count};
	struct arena scratch = {0};
	uint32_t shape = 0;

	for (size_t i = 0; i < table.row_count; i++) {
		if (!i || !have_one_shape(&entries[i - 1], &entries[i]))
			shape = add_shape(packer, &entries[i]);
		add_uncore_row(packer, &entries[i], shape);
	}
	if (table.row_count)
		add_hash(packer, PART_UNCORE_WORDS,
			 hash_uncore_names(&scratch, entries, table.row_count), &table);
	add_items(packer, PART_UNCORE_TABLES, &table, 1);
	arena_release(&scratch);
}

void add_uncore_tables(struct packer *packer, const struct database *database)
{
	const uint32_t model_count = part_length(packer->tables, PART_MODELS);

	add_items(packer, PART_UNCORE_NAMES, "", 1);
	for (uint32_t i = 0; i < model_count; i++) {
		const struct evcc_model_row *row = part_item(packer->tables, PART_MODELS, i);

		add_table(packer, database->cpus.items[row->first_cpu]->model);
	}
	for (size_t i = 0; i < database->systems.count; i++)
		add_table(packer, database->systems.items[i]);
}
