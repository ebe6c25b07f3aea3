/* Choosing a CPU by index or by name. */
#include "core/libc.h"
#include "core/tables.h"

int evcc_cpu_at(const struct evcc_db *db, size_t index, struct evcc_cpu *cpu)
{
	const struct evcc_cpu_row *row;
	const char *names;

	if (db->format != EVCC_TABLE_FORMAT)
		return EVCC_BAD_TABLES;
	if (index >= db->cpu_count)
		return EVCC_UNKNOWN_CPU;
	row = EVCC_ARRAY(struct evcc_cpu_row, db, cpus) + index;
	names = EVCC_ARRAY(char, db, names);
	cpu->name = names + row->name;
	cpu->title = names + row->title;
	cpu->manual = names + row->manual;
	cpu->default_event = names + row->default_event;
	cpu->pmu = names + row->pmu;
	cpu->default_period = row->default_period;
	cpu->number = row->number;
	cpu->counters = row->counters;
	cpu->missing = 0;
	cpu->ibs = 0;
	cpu->missing_common[0] = cpu->missing_common[1] = 0;
	cpu->flags = row->flags;
	cpu->bucket_count = row->bucket_count;
	cpu->slot_count = row->slot_count;
	cpu->db = db;
	cpu->row = row;
	cpu->rows = EVCC_ARRAY(struct evcc_row, db, rows) + row->first_row;
	cpu->pilots = EVCC_ARRAY(uint32_t, db, words) + row->first_word;
	cpu->slots = cpu->pilots + row->bucket_count;
	cpu->names = names;
	return 0;
}

static const char *name_of_cpu(const struct evcc_db *db, uint32_t index)
{
	return EVCC_ARRAY(char, db, names) + EVCC_ARRAY(struct evcc_cpu_row, db, cpus)[index].name;
}

int evcc_cpu_find(const struct evcc_db *db, const char *name, struct evcc_cpu *cpu)
{
	const size_t length = strlen(name);
	uint32_t spellings = 0;
	uint32_t found = db->cpu_count;

	if (db->format != EVCC_TABLE_FORMAT)
		return EVCC_BAD_TABLES;
	/* The exact spelling is looked for first, since to ignore case touches one more page. */
	for (uint32_t i = 0; i < db->cpu_count; i++) {
		if (evcc_is_text(name, length, name_of_cpu(db, i)))
			return evcc_cpu_at(db, i, cpu);
	}
	for (uint32_t i = 0; i < db->cpu_count; i++) {
		if (evcc_is_name(name, length, name_of_cpu(db, i))) {
			found = i;
			spellings++;
		}
	}
	return spellings > 1 ? EVCC_AMBIGUOUS : evcc_cpu_at(db, found, cpu);
}
