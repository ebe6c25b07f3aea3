/* What a review asks of one model's drivers: whether a PMU exists, its aliases and its filters. */
#ifndef PMUS_DRIVERS_H
#define PMUS_DRIVERS_H

#include "pmus/pmus.h"

/* Filter bits that a driver passes on for the events whose config & mask is `code`. */
struct kept_bits {
	struct evcc_format bits;
	uint64_t code, mask;
};

enum presence {
	PMU_UNKNOWN, /* it may be newer than the drivers that evcc knows */
	PMU_ABSENT,  /* perf finds none under this name */
	PMU_PRESENT
};

struct driver {
	struct uncore_pmu pmu;
	enum presence presence;
	struct text
		aliases; /* all that it has in sysfs, with blanks between; absent if not known */
	LIST(struct kept_bits) kept;
};

/* Start it as {known, model, {arena}}. */
struct drivers {
	struct known_pmus *known;
	const char *model;
	struct map by_name;
};

/* Never null. The name may be that of one box, and may lack "uncore_". */
const struct driver *driver_named(struct drivers *drivers, struct text name);

/* Whether the driver's aliases are known, and this is none of them. */
bool driver_lacks_alias(const struct driver *driver, struct text name);

/* The bits of config1 or a later word that the driver clears. It must have a layout. */
uint64_t driver_drops(const struct driver *driver, const uint64_t words[EVCC_CONFIG_WORDS],
		      unsigned word);

/* How to mend a filter of which driver_drops gave some bits. */
const char *dropped_filter_help(const struct driver *driver,
				const uint64_t words[EVCC_CONFIG_WORDS], unsigned word);

#endif
