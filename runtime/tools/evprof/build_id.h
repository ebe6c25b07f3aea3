/* Reading GNU build ids, by which perf tells whether a file is the one that was profiled. */
#ifndef EVPROF_BUILD_ID_H
#define EVPROF_BUILD_ID_H

#include "perf_data.h"

/* Each gives an id of size 0 if there is none. */

/* From an ELF image of either word size, which starts at `base` in a file. */
struct build_id build_id_of_elf(const char *path, uint64_t base);

/* From a file of bare notes, as sysfs has for the kernel and for each module. */
struct build_id build_id_of_notes(const char *path);

#endif
