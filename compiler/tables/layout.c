#include "tables/pack.h"

const size_t item_sizes[PART_COUNT] = {
#define VALUES(constant, name, length, type) sizeof(type),
#define RECORDS(constant, name, length, type, members) sizeof(type),
	EVCC_PARTS(RECORDS, VALUES)
#undef RECORDS
#undef VALUES
};

/* Copy a part to the next aligned place in an image. Returns where it starts, or 0 if empty. */
static uint32_t copy_part(char *image, size_t *size, const struct buffer *part)
{
	const size_t start = (*size + 7) & ~(size_t)7;

	if (!part->length)
		return 0;
	memcpy(image + start, part->bytes, part->length);
	*size = start + part->length;
	return (uint32_t)start;
}

const struct evcc_db *tables_image(const struct tables *tables, struct arena *arena)
{
	size_t size = sizeof(struct evcc_db);
	size_t room = size;
	struct evcc_db *db;

	for (enum part part = 0; part < PART_COUNT; part++)
		room += tables->parts[part].length + 7;
	db = arena_take(arena, room);
	db->format = EVCC_TABLE_FORMAT;
#define X(constant, name, length, ...)                                            \
	db->name = copy_part((char *)db, &size, &tables->parts[PART_##constant]); \
	db->length = part_length(tables, PART_##constant);
	EVCC_PARTS(X, X)
#undef X
	return db;
}

void tables_release(struct tables *tables)
{
	for (enum part part = 0; part < PART_COUNT; part++)
		buffer_release(&tables->parts[part]);
}
