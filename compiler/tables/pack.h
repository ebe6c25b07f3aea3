/* From the IR to the arrays that <evcc/format.h> lists, to be written as C or used in memory. */
#ifndef TABLES_PACK_H
#define TABLES_PACK_H

#include "base/buffer.h"
#include "ir/job.h"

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

/*
 * With descriptions, a CPU's rows are its entries, index for index. Returns false, after saying
 * so, if the offsets of the format cannot span the tables. Release them either way.
 */
bool tables_build(const struct database *database, bool with_descriptions, struct tables *tables);

/*
 * --event and --exclude. Keep the events of which some name is chosen, with their masks; with no
 * such globs, all. Then drop each excluded name. An event takes its masks with it.
 *
 * --metric chooses metrics, and the events that they need. A metric that loses an event is dropped.
 */
void select_events(struct database *database, const struct globs *chosen,
		   const struct globs *excluded, const struct globs *metrics);

#endif
