/* Where a PMU's field lies, as its file in sysfs says: "config:8-15,32-55". */
#ifndef EVCC_CORE_FORMATS_H
#define EVCC_CORE_FORMATS_H

#include "core/internal.h"

#include <evcc.h>

#define EVCC_CONFIG_WORDS 4 /* config, config1, config2 and config3 */

struct evcc_format {
	uint64_t bits; /* a value fills these in ascending order */
	unsigned word;
};

/* Also takes a whole word, such as "config1". False if the text is malformed. */
EVCC_INTERNAL bool evcc_format_parse(const char *text, size_t length, struct evcc_format *format);

/* Replace a field's value. False, with nothing changed, if the value is too wide. */
EVCC_INTERNAL bool evcc_format_set(const struct evcc_format *format, uint64_t value,
				   uint64_t words[EVCC_CONFIG_WORDS]);

/*
 * Another name that drivers have for a field, or null: they differ on "cmask", "thresh" and
 * "threshold", for one. `which` counts from 0.
 */
EVCC_INTERNAL const char *evcc_format_synonym(const char *name, size_t length, unsigned which);

#endif
