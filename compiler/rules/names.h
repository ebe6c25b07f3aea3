/* What an event's name says. */
#ifndef RULES_NAMES_H
#define RULES_NAMES_H

#include "ir/ir.h"

/* The part of a name before its first dot, and the rest from that dot on. */
static inline struct text family_of(const struct entry *entry)
{
	const char *dot = memchr(entry->name.at, '.', entry->name.length);

	return (struct text){entry->name.at,
			     dot ? (size_t)(dot - entry->name.at) : entry->name.length};
}

static inline struct text member_of(const struct entry *entry)
{
	return text_after(entry->name, family_of(entry).length);
}

/* The number between `before` and `after` in a name, in any case; or 0. */
uint64_t number_in_name(struct text name, const char *before, const char *after);

#endif
