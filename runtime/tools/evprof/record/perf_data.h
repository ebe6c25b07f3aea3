/* Writing perf.data (tools/perf/Documentation/perf.data-file-format.txt in Linux). */
#ifndef EVPROF_PERF_DATA_H
#define EVPROF_PERF_DATA_H

#include <evcc/linux.h>
#include <stdio.h>

#define BUILD_ID_SIZE 20

struct build_id {
	uint8_t bytes[BUILD_ID_SIZE];
	uint8_t size;
};

/* It matches no file, so perf shows addresses where it cannot know the symbols. */
extern const struct build_id unknown_build_id;

struct perf_data {
	FILE *file;
	const struct evcc_sampler *sampler;
	int failure;   /* errno of the first write that failed; nothing is written after it */
	bool has_cpus; /* each record says which CPU it is from */
	uint64_t size;
	uint64_t event_count;
	uint64_t attrs_at, data_at;
	uint64_t latest;      /* the time of the latest sample */
	struct build *builds; /* a list, for the table of build ids */
	void *builds_by_path; /* the same, as a tree for tsearch */
};

/* Write what comes before the records, and flush it. */
void perf_data_begin(struct perf_data *data, FILE *file, const struct evcc_sampler *sampler);

void perf_data_add(struct perf_data *data, const struct evcc_record *record);

/* Mark the end of a pass over the rings, so that perf need not hold every record to sort them. */
void perf_data_end_round(struct perf_data *data);

/* Add a record that the kernel did not write: its fields, then `text` unless that is null. */
void perf_data_invent(struct perf_data *data, uint32_t type, uint16_t misc, const void *fields,
		      size_t size, const char *text);

/* Add a file to the table of build ids. `mode` is PERF_RECORD_MISC_USER or _KERNEL. */
void perf_data_add_build(struct perf_data *data, uint16_t mode, const char *path,
			 const struct build_id *id);

/* Finish and flush the file. `lost` is the true total. */
void perf_data_end(struct perf_data *data, uint64_t lost);

/* Free the table of build ids. */
void perf_data_release(struct perf_data *data);

/* The kernel reports only changes, so these describe what was there before the recording. */
void describe_process(struct perf_data *data, int pid);
void describe_all_processes(struct perf_data *data);
void describe_kernel(struct perf_data *data);

#endif
