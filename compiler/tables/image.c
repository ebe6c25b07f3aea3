/* The tables in memory, laid out as a C compiler would lay out the generated file. */
#include "tables/tables.h"

const struct evcc_db *tables_image(const struct tables *tables, struct arena *arena)
{
	uint32_t starts[PART_COUNT];
	size_t size = sizeof(struct evcc_db);
	struct evcc_db *db;

	for (int part = 0; part < PART_COUNT; part++) {
		starts[part] = (uint32_t)(size + 7) & ~UINT32_C(7);
		size = starts[part] + tables->parts[part].length;
	}
	db = arena_take(arena, size);
	for (int part = 0; part < PART_COUNT; part++) {
		if (tables->parts[part].length)
			memcpy((char *)db + starts[part], tables->parts[part].bytes,
			       tables->parts[part].length);
	}
	*db = (struct evcc_db){
		.format = EVCC_TABLE_FORMAT,
		.cpu_count = PART_LENGTH(tables, PART_CPUS, struct evcc_cpu_row),
		.match_count = PART_LENGTH(tables, PART_MATCHES, struct evcc_match),
		.cpus = starts[PART_CPUS],
		.matches = starts[PART_MATCHES],
		.ranges = starts[PART_RANGES],
		.properties = starts[PART_PROPERTIES],
		.names = starts[PART_NAMES],
		.large = starts[PART_LARGE],
		.groups = starts[PART_GROUPS],
		.words = starts[PART_WORDS],
		.rows = starts[PART_ROWS],
		.descriptions = tables->has_descriptions ? starts[PART_DESCRIPTIONS] : 0,
		.pairs = starts[PART_PAIRS],
		.texts = starts[PART_TEXTS],
	};
	return db;
}
