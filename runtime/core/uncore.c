/* Finding uncore events, by the hash that core events have. */
#include "core/hash.h"
#include "core/uncore_tables.h"

#ifndef EVCC_WITHOUT_UNCORE /* which --standalone defines if the tables have none */

EVCC_HOT const struct evcc_cpu_row *uncore_table(const struct evcc_db *db, uint32_t table)
{
	return EVCC_ARRAY(struct evcc_cpu_row, db, uncore_tables) + table;
}

EVCC_HOT const struct evcc_row *uncore_row(const struct evcc_db *db, uint32_t table, uint32_t index)
{
	return EVCC_ARRAY(struct evcc_row, db, uncore_rows) + uncore_table(db, table)->first_row +
	       index;
}

EVCC_HOT void give_uncore_terms(const struct evcc_db *db, const struct evcc_row *row, uint32_t next,
				struct evcc_uncore *event)
{
	const struct evcc_term_row *terms = EVCC_ARRAY(struct evcc_term_row, db, uncore_terms);
	size_t count = 0;

	for (; next && count < EVCC_MAX_UNCORE_TERMS; count++) {
		const struct evcc_term_row *term = &terms[next - 1];

		event->terms[count].name = EVCC_ARRAY(char, db, uncore_names) + term->name;
		event->terms[count].value = term->place == EVCC_IN_ROW_MASK   ? row->mask
					    : term->place == EVCC_IN_ROW_CODE ? row->code
									      : term->value;
		next = term->next;
	}
	event->term_count = count;
}

EVCC_HOT void give_uncore_texts(const struct evcc_db *db, const struct evcc_row *row,
				struct evcc_uncore *event)
{
	const ptrdiff_t index = row - EVCC_ARRAY(struct evcc_row, db, uncore_rows);
	struct evcc_two_texts both = {0, 0};

	event->description = event->long_description = "";
	if (!db->descriptions)
		return;
	both.brief = EVCC_ARRAY(uint32_t, db, descriptions)[db->row_count + index];
	if (both.brief == EVCC_NAME_AS_TEXT) {
		event->description = event->name;
		return;
	}
	if (both.brief & EVCC_TWO_TEXTS)
		both = EVCC_ARRAY(struct evcc_two_texts, db, pairs)[both.brief & ~EVCC_TWO_TEXTS];
	event->description = EVCC_ARRAY(char, db, texts) + both.brief;
	event->long_description = EVCC_ARRAY(char, db, texts) + both.more;
}

/* Returns 0 or EVCC_WITHHELD. */
static int give_uncore(const struct evcc_db *db, uint32_t table, uint32_t index,
		       struct evcc_uncore *restrict event)
{
	const char *names = EVCC_ARRAY(char, db, uncore_names);
	const struct evcc_row *row = uncore_row(db, table, index);
	const struct evcc_uncore_shape *shape =
		EVCC_ARRAY(struct evcc_uncore_shape, db, uncore_shapes) + row->properties;

	if (!event)
		return shape->withheld ? EVCC_WITHHELD : 0;
	event->name = names + row->name;
	event->pmu = names + shape->pmu;
	event->driver_pmu = names + shape->driver_pmu;
	event->compat = names + shape->compat;
	event->scale = names + shape->scale;
	event->unit = names + shape->unit;
	event->withheld = names + shape->withheld;
	event->per_package = shape->flags & EVCC_PER_PACKAGE;
	event->deprecated = shape->flags & EVCC_UNCORE_DEPRECATED;
	event->lacks_driver = shape->flags & EVCC_LACKS_DRIVER;
	event->table = table;
	event->index = index;
	give_uncore_texts(db, row, event);
	give_uncore_terms(db, row, shape->terms, event);
	return shape->withheld ? EVCC_WITHHELD : 0;
}

/* In any case, from `table` on. A whole name in any table wins over the start of one. */
EVCC_COLD int search_uncore(const struct evcc_db *db, uint32_t table, const char *name,
			    size_t length, struct evcc_uncore *event)
{
	int status = EVCC_UNKNOWN_EVENT;

	for (; table < db->uncore_table_count; table = evcc_next_uncore_table(db, table)) {
		struct evcc_cpu view;
		uint32_t index;

		evcc_view_uncore_table(db, table, &view);
		if (!view.row->row_count || evcc_lookup(&view, name, length, &index))
			continue;
		if (!evcc_name_of(&view, index)[length])
			return give_uncore(db, table, index, event);
		if (status == EVCC_UNKNOWN_EVENT)
			give_uncore(db, table, index, event);
		status = EVCC_NEEDS_MASK;
	}
	return status;
}

#ifndef __OPTIMIZE_SIZE__
/* The row of a name that is spelt as the table has it, and has a slot to itself; or EVCC_NONE. */
EVCC_HOT uint32_t uncore_at_home(const struct evcc_db *db, uint32_t table, const char *name,
				 size_t length)
{
	const struct evcc_cpu_row *sizes = uncore_table(db, table);
	const uint32_t *pilots = EVCC_ARRAY(uint32_t, db, uncore_words) + sizes->first_word;
	uint64_t hash;
	uint32_t slot;

	if (!sizes->row_count || length - 8 > 2 * EVCC_BLOCK_SIZE - 8)
		return EVCC_NONE;
	hash = length > EVCC_BLOCK_SIZE ? evcc_hash_two_blocks(name, length)
					: evcc_hash_block(evcc_long_block(name, length), 0);
	slot = evcc_slot_of((uint32_t)hash, pilots[evcc_bucket_of(hash, sizes->bucket_count)],
			    sizes->slot_count);
	slot = pilots[sizes->bucket_count + slot];
	if ((slot & (EVCC_SLOT_LENGTH | EVCC_SLOT_CAREFUL)) != length)
		return EVCC_NONE;
	slot >>= EVCC_SLOT_ROW_SHIFT;
	return memcmp(name, EVCC_ARRAY(char, db, uncore_names) + uncore_row(db, table, slot)->name,
		      length)
		       ? EVCC_NONE
		       : slot;
}
#endif

int evcc_uncore_find(const struct evcc_db *db, const struct evcc_cpu *cpu, const char *name,
		     size_t length, struct evcc_uncore *event)
{
	const uint32_t table = evcc_first_uncore_table(db, cpu);

	if (db->format != EVCC_TABLE_FORMAT || table >= db->uncore_table_count)
		return EVCC_UNKNOWN_EVENT;
#ifndef __OPTIMIZE_SIZE__
	const uint32_t index = uncore_at_home(db, table, name, length);

	if (index != EVCC_NONE)
		return give_uncore(db, table, index, event);
#endif
	return search_uncore(db, table, name, length, event);
}

/* Within a table, namesakes are next to each other. */
bool evcc_uncore_next_namesake(const struct evcc_db *db, const struct evcc_cpu *cpu,
			       struct evcc_uncore *event)
{
	const size_t length = strlen(event->name);
	struct evcc_uncore found;
	int status;

	(void)cpu;
	if (event->index + 1 < uncore_table(db, event->table)->row_count) {
		const char *next = EVCC_ARRAY(char, db, uncore_names) +
				   uncore_row(db, event->table, event->index + 1)->name;

		if (evcc_is_name(event->name, length, next)) {
			give_uncore(db, event->table, event->index + 1, event);
			return true;
		}
	}
	status = search_uncore(db, evcc_next_uncore_table(db, event->table), event->name, length,
			       &found);
	if (status && status != EVCC_WITHHELD)
		return false;
	give_uncore(db, found.table, found.index, event);
	return true;
}

bool evcc_uncore_next(const struct evcc_db *db, const struct evcc_cpu *cpu,
		      struct evcc_uncore *event)
{
	uint32_t table = event->name ? event->table : evcc_first_uncore_table(db, cpu);
	uint32_t index = event->name ? event->index + 1 : 0;

	while (db->format == EVCC_TABLE_FORMAT && table < db->uncore_table_count) {
		if (index < uncore_table(db, table)->row_count) {
			give_uncore(db, table, index, event);
			return true;
		}
		table = evcc_next_uncore_table(db, table);
		index = 0;
	}
	return false;
}

#endif
