/*
 * The kernel gives a mapping's build id from Linux 5.12 on, and then only if the note is in memory.
 * Otherwise evprof reads the file. That is some time later, so it may be another by then.
 */
#include "mappings.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <time.h>

#define MISC_MMAP_BUILD_ID (1 << 14)

/* Only its start: a path follows, and then the pid and tid, the time and the id. */
struct mmap2_record {
	struct perf_event_header header;
	struct mapping mapping;
};

/* A record that waits for the end of the pass. */
struct held {
	struct held *next;
	uint64_t time;
	struct mmap2_record record;
};

static int64_t nanoseconds(struct timespec time)
{
	return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t wall_time(void)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	return nanoseconds(now);
}

/*
 * The inode alone is no proof: cp writes into it, and ext4 gives it to the linker's next output.
 * Overlays and btrfs show stat another device than the kernel reports, and overlays other high
 * bits.
 */
static bool is_as_mapped(const char *path, const struct mapping *mapping, int64_t mapped_at)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode) &&
	       (uint32_t)status.st_ino == (uint32_t)mapping->inode &&
	       nanoseconds(status.st_ctim) <= mapped_at;
}

static struct build_id id_of_file(const struct mapping *mapping, const char *path,
				  int64_t mapped_at)
{
	char in_its_root[PATH_MAX + 32]; /* for a container, while the process lives */

	snprintf(in_its_root, sizeof(in_its_root), "/proc/%" PRIu32 "/root%s", mapping->pid, path);
	for (const char *const *name = (const char *const[]){path, in_its_root, NULL}; *name;
	     name++) {
		struct build_id id;

		if (!is_as_mapped(*name, mapping, mapped_at))
			continue;
		id = build_id_of_elf(*name, 0);
		if (is_as_mapped(*name, mapping, mapped_at)) /* still, now that it has been read */
			return id;
	}
	return unknown_build_id;
}

/* Processes of one word size share a vDSO, and only 64-bit ones have it above 4 GiB. */
static struct build_id id_of_vdso(const struct mapping *mapping)
{
	static struct build_id own;
	const uint64_t own_start = getauxval(AT_SYSINFO_EHDR);

	if (!own_start || (own_start > UINT32_MAX) != (mapping->start > UINT32_MAX))
		return (struct build_id){0};
	if (!own.size)
		own = build_id_of_elf("/proc/self/mem", own_start);
	return own;
}

uint16_t identify_mapping(struct perf_data *data, struct mapping *mapping, const char *path,
			  int64_t mapped_at)
{
	struct build_id id = {0};

	if (!strcmp(path, "[vdso]"))
		id = id_of_vdso(mapping);
	else if (mapping->inode)
		id = id_of_file(mapping, path, mapped_at);
	if (!id.size)
		return 0;
	mapping->major = 0; /* clears `reserved` */
	mapping->id_size = id.size;
	memcpy(mapping->id, id.bytes, sizeof(mapping->id));
	perf_data_add_build(data, PERF_RECORD_MISC_USER, path, &id);
	return MISC_MMAP_BUILD_ID;
}

static const char *path_of(const struct mmap2_record *record)
{
	return (const char *)(record + 1);
}

static uint64_t time_of(const struct perf_data *data, const struct evcc_record *record)
{
	return record->is_sample
		       ? record->time
		       : ((const uint64_t *)record->bytes)[record->size / 8 - 2 - data->has_cpus];
}

static void take_mapping(struct perf_data *data, const struct evcc_record *record,
			 struct held **list)
{
	const struct mmap2_record *given = record->bytes;
	struct build_id id = {.size = given->mapping.id_size};
	struct held *held;

	if (given->header.misc & MISC_MMAP_BUILD_ID) {
		memcpy(id.bytes, given->mapping.id, sizeof(id.bytes));
		perf_data_add_build(data, PERF_RECORD_MISC_USER, path_of(given), &id);
		perf_data_add(data, record);
		return;
	}
	held = malloc(sizeof(*held) + record->size);
	if (!held) {
		data->failure = ENOMEM;
		return;
	}
	held->next = *list;
	held->time = time_of(data, record);
	memcpy((char *)held + offsetof(struct held, record), given, record->size);
	*list = held;
}

/*
 * Records are timed by a clock that evprof cannot read. But the earliest of a pass came after
 * *since, which bounds the wall time of the rest. So the mappings wait until all have been seen;
 * perf sorts the records of a pass anyway.
 */
void copy_records(struct perf_data *data, struct evcc_sampler *sampler, int64_t *since)
{
	const int64_t begun = wall_time();
	uint64_t earliest = UINT64_MAX;
	struct evcc_record record;
	struct held *list = NULL;

	while (evcc_sampler_next(sampler, &record)) {
		const bool is_mapping = record.type == PERF_RECORD_MMAP2;

		if ((is_mapping || record.is_sample) && time_of(data, &record) < earliest)
			earliest = time_of(data, &record);
		if (is_mapping)
			take_mapping(data, &record, &list);
		else
			perf_data_add(data, &record);
	}
	while (list) {
		struct held *const held = list;
		struct mmap2_record *const own = &held->record;

		own->header.misc |= identify_mapping(data, &own->mapping, path_of(own),
						     *since + (int64_t)(held->time - earliest));
		perf_data_add(data, &(struct evcc_record){.bytes = own, .size = own->header.size});
		list = held->next;
		free(held);
	}
	*since = begun;
}
