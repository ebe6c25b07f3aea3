/*
 * Uncore events: those of memory controllers, caches and links, outside the cores. Their terms stay
 * symbolic, since only a machine's sysfs says which bits each one takes there.
 *
 * A model has its own, which `cpu` chooses. Other tables are for a part of the system, whatever the
 * CPU; they follow the model's, and are the only ones if `cpu` is null. The calls are as pure as
 * those of <evcc.h>.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_UNCORE_H
#define EVCC_UNCORE_H

#include <evcc.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EVCC_MAX_UNCORE_TERMS 12

struct evcc_uncore_term {
	const char *name; /* a file in the PMU's format/; or a whole word, as "config1" is */
	uint64_t value;
};

/** Its strings are never null, and stay valid for ever. */
struct evcc_uncore {
	const char *name;
	const char *pmu;        /* the family, such as "uncore_cha" for the boxes uncore_cha_N */
	const char *driver_pmu; /* what Linux's driver calls it, if that differs; or empty */
	const char
		*compat;   /* an extended regular expression for the PMU's `identifier`; or empty */
	const char *scale; /* a decimal number that turns a count into `unit`; or empty */
	const char *unit;
	const char *description;
	const char *long_description;
	const char *withheld; /* "rule: what is wrong", or empty */
	bool per_package;
	bool deprecated;
	bool lacks_driver; /* Linux is known to have none for this PMU */

	/* To be applied in order, each replacing what its bits held. */
	size_t term_count;
	struct evcc_uncore_term terms[EVCC_MAX_UNCORE_TERMS];

	uint32_t table, index; /* private */
	uint64_t reserved[4];
};

/**
 * Look up a name, as evcc_event_find does; it need not end in a NUL.
 *
 * Returns 0, EVCC_UNKNOWN_EVENT, EVCC_NEEDS_MASK or EVCC_WITHHELD. With the last two
 * *event is filled in too: it is the first event with that prefix, or the withheld one.
 * To ask only whether the name is there, which is quicker, pass a null `event`.
 */
int evcc_uncore_find(const struct evcc_db *db, const struct evcc_cpu *cpu, const char *name,
		     size_t length, struct evcc_uncore *event);

/** Step to another event of the same name, for another PMU or `compat`. False after the last. */
bool evcc_uncore_next_namesake(const struct evcc_db *db, const struct evcc_cpu *cpu,
			       struct evcc_uncore *event);

/** Step to the next event. Start with event->name null. False after the last. */
bool evcc_uncore_next(const struct evcc_db *db, const struct evcc_cpu *cpu,
		      struct evcc_uncore *event);

#ifdef __cplusplus
}
#endif

#endif
