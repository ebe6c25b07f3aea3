/* "Unit", "ScaleUnit" and "Compat", which uncore events and metrics both have. */
#ifndef JSON_RECORDS_DEVICE_KEYS_H
#define JSON_RECORDS_DEVICE_KEYS_H

#include "base/text.h"

/* The family of PMUs that perf takes a "Unit" to mean, such as "uncore_cha" for "CHA". */
const char *pmu_of_unit(struct arena *arena, struct text unit);

/* Split a "ScaleUnit". Returns false, storing nothing, unless it starts with a usable factor. */
bool split_scale(struct arena *arena, struct text text, struct text *scale, struct text *unit,
		 double *factor);

/* Whether a "Compat" is a regular expression that is safe to compile. */
bool is_compat_pattern(struct arena *arena, struct text text);

/* Whether there is some text, all of it letters, digits, underscores and the `others`. */
bool is_word(struct text text, const char *others);

#endif
