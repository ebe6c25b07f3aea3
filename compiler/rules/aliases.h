/* Telling whether a vendor meant two events, core or uncore, to have one encoding. */
#ifndef RULES_ALIASES_H
#define RULES_ALIASES_H

#include "ir/ir.h"

/* By its "Deprecated" key, or by its description, which is all that older files have. */
bool is_deprecated(const struct entry *entry);

/* The NAME of "This event is alias to NAME" in its description; absent if there is none. */
struct text declared_alias(const struct entry *entry);

/* Whether their descriptions say the same, and enough to define an event. */
bool are_described_alike(const struct entry *a, const struct entry *b);

/*
 * Whether the files say that the two are one event: one is deprecated, one is declared an alias of
 * the other, both are aliases of a third, or they have the same description.
 */
bool are_aliases(const struct entry *a, const struct entry *b);

/* Whether just one of the two is in recommended.json, where AMD gives events plainer names. */
bool is_recommended_name(struct sources *sources, const struct entry *a, const struct entry *b);

#endif
