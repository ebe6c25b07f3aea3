/* Giving each mapping of code a build id, so that perf never takes symbols from a rebuilt file. */
#ifndef EVPROF_MAPPINGS_H
#define EVPROF_MAPPINGS_H

#include "perf_data.h"

/* These two read a GNU build id, and give one of size 0 if there is none. */

/* From an ELF image of either word size, which starts at `base` in a file. */
struct build_id build_id_of_elf(const char *path, uint64_t base);

/* From a file of bare notes, as sysfs has for the kernel and for each module. */
struct build_id build_id_of_notes(const char *path);

/* What PERF_RECORD_MMAP2 has between its header and its path. */
struct mapping {
	uint32_t pid, tid;
	uint64_t start, size, offset;
	union {
		struct {
			uint32_t major, minor;
			uint64_t inode, generation;
		};
		struct { /* with MISC_MMAP_BUILD_ID */
			uint8_t id_size, reserved[3], id[BUILD_ID_SIZE];
		};
	};
	uint32_t protection, flags;
};

/* A time on the clock of files' time stamps, in ns. */
int64_t wall_time(void);

/*
 * Put a build id in place of the inode, given that the file was mapped at `mapped_at` or later.
 * Returns what to add to the record's misc.
 */
uint16_t identify_mapping(struct perf_data *data, struct mapping *mapping, const char *path,
			  int64_t mapped_at);

/*
 * Copy one pass over the rings to the file, adding the ids that the kernel left out. *since is the
 * wall_time when the pass before began, or when sampling did; it is moved on.
 */
void copy_records(struct perf_data *data, struct evcc_sampler *sampler, int64_t *since);

#endif
