/* Reading /proc and /sys with no heap and no stdio. `where` may move them, unless it is null. */
#ifndef EVCC_LINUX_SYSTEM_FILES_H
#define EVCC_LINUX_SYSTEM_FILES_H

#include "core/internal.h"

#include <evcc/linux.h>

/* Read a small file, without its last newline. On failure the text is empty. */
EVCC_INTERNAL bool evcc_file_text(const struct evcc_options *where, const char *path, char *text,
				  size_t size);

/* The same, for a file in a PMU's directory. */
EVCC_INTERNAL bool evcc_pmu_text(const struct evcc_options *where, const char *pmu,
				 const char *file, char *text, size_t size);

/* The same, for a file in a CPU's directory, such as "topology/core_id". */
EVCC_INTERNAL bool evcc_cpu_text(const struct evcc_options *where, uint64_t cpu, const char *file,
				 char *text, size_t size);

/* A number in /proc/sys/kernel, or `otherwise`. */
EVCC_INTERNAL long evcc_sysctl(const struct evcc_options *where, const char *name, long otherwise);

/* Call `take` with each line until it returns false. A line longer than a page is cut. */
EVCC_INTERNAL bool evcc_file_lines(const struct evcc_options *where, const char *path,
				   bool (*take)(void *context, char *line), void *context);

/* Call `take` with each name in a directory, but for those that start with a dot. */
EVCC_INTERNAL bool evcc_directory_names(const struct evcc_options *where, const char *path,
					void (*take)(void *context, const char *name),
					void *context);

/* The same, for a subdirectory of a PMU; or, with both null, for the PMUs themselves. */
EVCC_INTERNAL bool evcc_pmu_names(const struct evcc_options *where, const char *pmu,
				  const char *directory,
				  void (*take)(void *context, const char *name), void *context);

/* Call `take` with the text of each file in a subdirectory of a PMU. Returns how many there are. */
EVCC_INTERNAL size_t evcc_pmu_texts(const struct evcc_options *where, const char *pmu,
				    const char *directory,
				    void (*take)(void *context, const char *text), void *context);

/* Read the digits at *text and move past them. */
EVCC_INTERNAL bool evcc_take_digits(const char **text, unsigned base, uint64_t *value);

#endif
