/* What an event's name says. */
#ifndef RULES_NAMES_H
#define RULES_NAMES_H

#include "base/text.h"

#include <stdint.h>

/* The number between `before` and `after` in a name, in any case; or 0. */
uint64_t number_in_name(struct text name, const char *before, const char *after);

#endif
