/* The PMUs in sysfs, with their fields and events (Documentation/ABI/testing/sysfs-bus-event_*). */
#ifndef EVCC_LINUX_PMUS_H
#define EVCC_LINUX_PMUS_H

#include "core/formats.h"
#include "linux/cpu_lists.h"
#include "linux/error.h"
#include "linux/system_files.h"

#include <evcc/uncore.h>
#include <limits.h>

/* A file in sysfs holds at most a page, and this much does for lists of 2,000 CPUs. */
#define EVCC_FILE_SIZE 8192

/* names.c */

/* Start it zeroed. */
struct evcc_pmu_list {
	char **names; /* in natural order: uncore_cha_2 comes before uncore_cha_10 */
	size_t count, capacity;
	bool is_read, lacks_memory;
};

/* Read the names unless that is done. A machine with no such directory has none. */
EVCC_INTERNAL int evcc_list_pmus(const struct evcc_options *where, struct evcc_pmu_list *list,
				 struct evcc_error *error);
EVCC_INTERNAL void evcc_free_pmu_list(struct evcc_pmu_list *list);

/* Whether a PMU is a box of the event's family, with an `identifier` that fits. */
EVCC_INTERNAL bool evcc_pmu_has_event(const struct evcc_options *where, const char *pmu,
				      const struct evcc_uncore *event);

/* The ways in which a spec may name a PMU. Each is tried only if the one before finds none. */
enum evcc_pmu_naming {
	EVCC_BY_NAME,
	EVCC_BY_PATTERN, /* a family or a glob, with or without "uncore_" */
	EVCC_BY_ALIAS,   /* the same, for the name in its file `alias` */
	EVCC_PMU_NAMINGS
};

EVCC_INTERNAL bool evcc_pmu_is_named(const struct evcc_options *where, const char *pmu,
				     const char *typed, enum evcc_pmu_naming naming);

/* files.c. A file that is malformed or unreadable gives EVCC_SYSTEM, with the error set. */

/* A status that is no failure: the file is not there. */
#define EVCC_ABSENT 1

/* A missing PMU is a failure too, with error->number ENOENT. */
EVCC_INTERNAL int evcc_read_pmu_type(const struct evcc_options *where, const char *pmu,
				     uint32_t *type, struct evcc_error *error);

EVCC_INTERNAL int evcc_read_cpumask(const struct evcc_options *where, const char *pmu,
				    char cpus[EVCC_FILE_SIZE], struct evcc_error *error);

/* Where a field lies: config to config3, a file in format/, or one under another usual name. */
EVCC_INTERNAL int evcc_read_field(const struct evcc_options *where, const char *pmu,
				  const char *name, size_t length, struct evcc_format *format,
				  struct evcc_error *error);

/* An event that the driver names in events/. */
struct evcc_alias {
	char name[NAME_MAX + 1]; /* as the file has it */
	char terms[1024];
	char scale[128], unit[64]; /* or empty */
	bool is_per_package, is_level;
};

/* The name may be in any case. */
EVCC_INTERNAL int evcc_read_alias(const struct evcc_options *where, const char *pmu,
				  const char *name, size_t length, struct evcc_alias *alias,
				  struct evcc_error *error);

/* A decimal number above 0, whatever the locale; an empty text is 1. */
EVCC_INTERNAL bool evcc_parse_scale(const char *text, double *scale);

/* Say that a PMU's file makes no sense. Returns EVCC_SYSTEM. */
EVCC_INTERNAL int evcc_fail_on_file(struct evcc_error *error, const char *pmu, const char *file,
				    const char *text);

#endif
