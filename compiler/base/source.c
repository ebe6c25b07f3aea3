#include "base/source.h"

#include <assert.h>

#define STRIDE 1024

struct source *source_add(struct sources *sources, const char *path, size_t size)
{
	struct source *source = NEW(sources->arena, struct source);

	source->path = path;
	source->bytes = arena_take_raw(sources->arena, size + SOURCE_PADDING);
	memset(source->bytes + size, 0, SOURCE_PADDING);
	source->size = size;
	source->order = sources->all.count;
	*LIST_ADD(sources->arena, &sources->all) = source;
	return source;
}

static int by_address(const void *a, const void *b)
{
	const uintptr_t left = (uintptr_t)(*(struct source *const *)a)->bytes;
	const uintptr_t right = (uintptr_t)(*(struct source *const *)b)->bytes;

	return (left > right) - (left < right);
}

struct source *source_at(struct sources *sources, const char *at)
{
	struct source **found;
	size_t count = sources->all.count;

	if (sources->sorted != count) {
		sources->by_address = arena_copy(sources->arena, sources->all.items,
						 count * sizeof(struct source *));
		sources->sorted = count;
		sort_items(sources->by_address, count, sizeof(struct source *), by_address);
	}
	for (found = sources->by_address; count > 1; count -= count / 2)
		found += (uintptr_t)found[count / 2]->bytes <= (uintptr_t)at ? count / 2 : 0;
	assert((uintptr_t)at - (uintptr_t)(*found)->bytes <= (*found)->size + 1);
	return *found;
}

/* A line ends with LF, CRLF or CR, as it does for the scanners. */
static void index_lines(struct arena *arena, struct source *source)
{
	const char *at = source->bytes + source->start;

	for (;;) {
		*LIST_ADD(arena, &source->lines) = (uint32_t)(at - source->bytes);
		at += strcspn(at, "\r\n");
		source->text_end = (size_t)(at - source->bytes);
		if (!*at)
			return;
		at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
	}
}

static uint32_t characters_in(const char *from, const char *to)
{
	uint32_t count = 0;

	for (; from < to; from++)
		count += (*from & 0xc0) != 0x80;
	return count;
}

/* A JSON file may be one line, so keep a running count for every STRIDE bytes. */
static uint32_t characters_before(struct arena *arena, struct source *source, const char *at)
{
	const size_t stride = (size_t)(at - source->bytes) / STRIDE;

	while (source->strides.count <= stride) {
		const size_t count = source->strides.count;
		const char *end = source->bytes + count * STRIDE;
		const uint32_t before =
			count ? source->strides.items[count - 1] + characters_in(end - STRIDE, end)
			      : 0;

		*LIST_ADD(arena, &source->strides) = before;
	}
	return source->strides.items[stride] + characters_in(source->bytes + stride * STRIDE, at);
}

struct position source_position(struct sources *sources, const char *at)
{
	struct source *source = source_at(sources, at);
	struct position position = {.source = source};
	size_t line = 0;
	const char *end;

	if (!source->lines.count)
		index_lines(sources->arena, source);
	for (size_t count = source->lines.count; count > 1; count -= count / 2)
		line += source->bytes + source->lines.items[line + count / 2] <= at ? count / 2 : 0;
	position.line = (uint32_t)line + 1;
	position.line_text.at = source->bytes + source->lines.items[line];
	end = line + 1 < source->lines.count ? source->bytes + source->lines.items[line + 1]
					     : source->bytes + source->text_end;
	while (end > position.line_text.at && (end[-1] == '\n' || end[-1] == '\r'))
		end--;
	position.line_text.length = (size_t)(end - position.line_text.at);
	position.column =
		at - position.line_text.at < STRIDE
			? characters_in(position.line_text.at, at) + 1
			: characters_before(sources->arena, source, at) -
				  characters_before(sources->arena, source, position.line_text.at) +
				  1;
	return position;
}
