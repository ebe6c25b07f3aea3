/* The tables of uncore events, for the rest of the core. */
#ifndef EVCC_CORE_UNCORE_TABLES_H
#define EVCC_CORE_UNCORE_TABLES_H

#include "core/tables.h"

#include <evcc/uncore.h>

/* The first table that a CPU sees, which may be null. Past the last is db->uncore_table_count. */
static inline uint32_t evcc_first_uncore_table(const struct evcc_db *db, const struct evcc_cpu *cpu)
{
	return cpu && cpu->db == db ? cpu->row->model : db->model_count;
}

static inline uint32_t evcc_next_uncore_table(const struct evcc_db *db, uint32_t table)
{
	return table < db->model_count ? db->model_count : table + 1;
}

/* A table as a CPU of which only the names and their hash may be used. */
static inline void evcc_view_uncore_table(const struct evcc_db *db, uint32_t table,
					  struct evcc_cpu *view)
{
	view->db = db;
	view->row = EVCC_ARRAY(struct evcc_cpu_row, db, uncore_tables) + table;
	view->rows = EVCC_ARRAY(struct evcc_row, db, uncore_rows) + view->row->first_row;
	view->bucket_count = view->row->bucket_count;
	view->slot_count = view->row->slot_count;
	view->pilots = EVCC_ARRAY(uint32_t, db, uncore_words) + view->row->first_word;
	view->slots = view->pilots + view->bucket_count;
	view->names = EVCC_ARRAY(char, db, uncore_names);
}

#endif
