/* Finding one's way between a spec's slashes, where perf has quotes and blanks. */
#ifndef EVCC_CORE_SLASHES_H
#define EVCC_CORE_SLASHES_H

#include "core/internal.h"
#include "core/libc.h"

#include <stdbool.h>

/* The first of two stops that is not between quotes, or `end`. */
static inline const char *evcc_unquoted(const char *at, const char *end, char stop, char other_stop)
{
	bool quoted = false;

	for (; at < end && (quoted || (*at != stop && *at != other_stop)); at++)
		quoted ^= EVCC_DIALECTS && *at == '\'';
	return at;
}

static inline const char *evcc_closing_slash(const char *open, const char *end)
{
	return evcc_unquoted(open + 1, end, '/', '/');
}

/* A colon ends a term too, as in cpu/NAME:MASK/, but a label may hold some. */
static inline size_t evcc_inner_length(const char *at, const char *end)
{
	const bool is_label = end - at > 5 && !memcmp(at, "name=", 5);

	return (size_t)(evcc_unquoted(at, end, ',', is_label ? ',' : ':') - at);
}

/* Move *text past its blanks, and return its length without those at the end. */
static inline size_t evcc_trim(const char **text, const char *end)
{
	while (*text < end && **text == ' ')
		++*text;
	while (end > *text && end[-1] == ' ')
		end--;
	return (size_t)(end - *text);
}

#endif
