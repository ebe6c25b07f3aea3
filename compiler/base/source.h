/* The text of input files, and the way back from a piece of it to a line and a column. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/text.h"

#include <stdint.h>

/* NULs after a source: flex wants two, and a scan may read a whole lane. */
#define SOURCE_PADDING 16

struct source {
	const char *path; /* as the user would name it */
	const char *name; /* for generated files to cite: its path within its input; or null */
	char *bytes;      /* as they were read, then the padding */
	size_t size;
	size_t start; /* 3 after a byte order mark, otherwise 0 */
	size_t order; /* how many sources came before it */
	bool on_disk; /* false for built-in text, and for a file that was refused */

	/* These are filled when a position is first needed. */
	LIST(uint32_t) lines;   /* where each starts */
	LIST(uint32_t) strides; /* how many characters come before evenly spaced bytes */
	size_t text_end;        /* the first NUL */
};

struct sources {
	struct arena *arena;
	LIST(struct source *) all;
	struct source **by_address;
	size_t sorted; /* how many by_address holds */
};

struct position {
	const struct source *source;
	uint32_t line, column; /* from 1; columns count characters */
	struct text line_text; /* without its line end */
};

/* Add a source of `size` bytes for the caller to fill. */
struct source *source_add(struct sources *sources, const char *path, size_t size);

/* The source that holds this byte or ends at it. It must be in one. */
struct source *source_at(struct sources *sources, const char *at);

struct position source_position(struct sources *sources, const char *at);

/* The place to report something that concerns the whole file. */
static inline struct text source_start(const struct source *source)
{
	return (struct text){source->bytes + source->start, 0};
}

#endif
