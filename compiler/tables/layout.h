/* The arrays that <evcc/format.h> lists, ready to be written as C or used in memory. */
#ifndef TABLES_LAYOUT_H
#define TABLES_LAYOUT_H

#include "base/buffer.h"

#include <evcc/format.h>

enum part {
#define X(constant, ...) PART_##constant,
	EVCC_PARTS(X, X)
#undef X
	PART_COUNT
};

struct tables {
	struct buffer parts[PART_COUNT]; /* each the bytes of an array */
};

extern const size_t item_sizes[PART_COUNT];

static inline uint32_t part_length(const struct tables *tables, enum part part)
{
	return (uint32_t)(tables->parts[part].length / item_sizes[part]);
}

/* It is valid until the part grows. */
static inline const void *part_item(const struct tables *tables, enum part part, size_t index)
{
	return tables->parts[part].bytes + index * item_sizes[part];
}

/* The tables as the runtime reads them. */
const struct evcc_db *tables_image(const struct tables *tables, struct arena *arena);

void tables_release(struct tables *tables);

#endif
