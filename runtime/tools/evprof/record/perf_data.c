#include "perf_data.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#define FILE_MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2", in the writer's byte order */
#define FEATURE_BUILD_ID 2
#define FEATURE_EVENT_DESC 12
#define MISC_BUILD_ID_SIZE (1 << 15)
#define RECORD_FINISHED_ROUND 68
#define NAME_ALIGNMENT 64
#define PERIOD_WORD 5 /* after the header, id, IP, TID and time; or the next, after a CPU */

struct section {
	uint64_t offset, size;
};

struct file_header {
	uint64_t magic, size, attr_size;
	struct section attrs, data, unused;
	unsigned long features[32 / sizeof(long)];
};

struct build {
	const char *path; /* first, so that the address of a path serves as a key */
	struct build *next;
	struct build_id id;
	uint16_t mode;
};

const struct build_id unknown_build_id = {{0xff, 0xff, 0xff, 0xff}, BUILD_ID_SIZE};

static void put_bytes(struct perf_data *data, const void *bytes, size_t size)
{
	if (!data->failure && fwrite_unlocked(bytes, 1, size, data->file) != size)
		data->failure = errno;
	data->size += size;
}

static void put_u32(struct perf_data *data, size_t value)
{
	put_bytes(data, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static size_t padded_size(const char *text, size_t alignment)
{
	return (strlen(text) / alignment + 1) * alignment;
}

static void put_padded(struct perf_data *data, const char *text, size_t alignment)
{
	static const char zeros[NAME_ALIGNMENT];

	put_bytes(data, text, strlen(text));
	put_bytes(data, zeros, padded_size(text, alignment) - strlen(text));
}

/* Seeking also flushes. */
static void move_to(struct perf_data *data, uint64_t offset)
{
	if (!data->failure && fseeko(data->file, (off_t)offset, SEEK_SET))
		data->failure = errno;
	data->size = offset;
}

void perf_data_begin(struct perf_data *data, FILE *file, const struct evcc_sampler *sampler)
{
	static char buffer[128 * 1024];
	struct section ids = {sizeof(struct file_header), 0};
	const struct evcc_opened *event;

	*data = (struct perf_data){.file = file, .sampler = sampler};
	setvbuf(file, buffer, _IOFBF, sizeof(buffer));
	put_bytes(data, &(struct file_header){0}, sizeof(struct file_header));
	for (; (event = evcc_sampler_event(sampler, data->event_count)); data->event_count++)
		put_bytes(data, event->ids, event->id_count * sizeof(*event->ids));
	data->has_cpus = evcc_sampler_event(sampler, 0)->attr->sample_type & PERF_SAMPLE_CPU;
	data->attrs_at = data->size;
	for (size_t i = 0; (event = evcc_sampler_event(sampler, i)); i++) {
		ids.offset += ids.size;
		ids.size = event->id_count * sizeof(*event->ids);
		put_bytes(data, event->attr, sizeof(*event->attr));
		put_bytes(data, &ids, sizeof(ids));
	}
	data->data_at = data->size;
	move_to(data, data->size);
}

/* A derived IBS event gets its own copy of the sample, with a latency folded into the period. */
static void add_ibs_sample(struct perf_data *data, const struct evcc_record *record)
{
	uint64_t start[PERIOD_WORD + 2];
	const size_t period = PERIOD_WORD + data->has_cpus;
	const size_t size = (period + 1) * sizeof(*start);

	memcpy(start, record->bytes, size);
	start[1] = record->id;
	start[period] = record->period * record->weight;
	put_bytes(data, start, size);
	put_bytes(data, (const char *)record->bytes + size, record->size - size);
}

void perf_data_add(struct perf_data *data, const struct evcc_record *record)
{
	if (record->ibs_words)
		add_ibs_sample(data, record);
	else
		put_bytes(data, record->bytes, record->size);
	if (data->latest < record->time)
		data->latest = record->time;
}

void perf_data_end_round(struct perf_data *data)
{
	const struct perf_event_header header = {RECORD_FINISHED_ROUND, 0, sizeof(header)};

	put_bytes(data, &header, sizeof(header));
}

void perf_data_invent(struct perf_data *data, uint32_t type, uint16_t misc, const void *fields,
		      size_t size, const char *text)
{
	/* What sample_id_all adds: the pid and tid, the time, maybe the CPU, and the id. */
	const uint64_t id = evcc_sampler_event(data->sampler, 0)->ids[0];
	const uint64_t trailer[] = {0, data->latest, data->has_cpus ? 0 : id, id};
	const size_t trailer_size = (3U + data->has_cpus) * sizeof(*trailer);
	struct perf_event_header header = {type, misc, 0};

	header.size = (uint16_t)(sizeof(header) + size + (text ? padded_size(text, 8) : 0) +
				 trailer_size);
	put_bytes(data, &header, sizeof(header));
	put_bytes(data, fields, size);
	if (text)
		put_padded(data, text, 8);
	put_bytes(data, trailer, trailer_size);
}

static int compare_paths(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void perf_data_add_build(struct perf_data *data, uint16_t mode, const char *path,
			 const struct build_id *id)
{
	struct build *const *known = tfind(&path, &data->builds_by_path, compare_paths);
	const size_t path_size = strlen(path) + 1;
	struct build *build;

	/* The table has one id for a path, and perf before 5.12 reads no other. */
	if (known && memcmp((*known)->id.bytes, id->bytes, BUILD_ID_SIZE) != 0)
		(*known)->id = unknown_build_id;
	if (known || !id->size)
		return;
	build = malloc(sizeof(*build) + path_size);
	if (build)
		*build =
			(struct build){memcpy(build + 1, path, path_size), data->builds, *id, mode};
	if (build && tsearch(build, &data->builds_by_path, compare_paths)) {
		data->builds = build;
	} else {
		free(build);
		data->failure = ENOMEM;
	}
}

void perf_data_release(struct perf_data *data)
{
	tdestroy(data->builds_by_path, free);
}

static void put_builds(struct perf_data *data)
{
	for (const struct build *build = data->builds; build; build = build->next) {
		struct {
			struct perf_event_header header;
			int32_t machine; /* -1 is the host */
			struct build_id id;
			uint8_t reserved[3];
		} entry = {{0, build->mode | MISC_BUILD_ID_SIZE, 0}, -1, build->id, {0}};

		entry.header.size =
			(uint16_t)(sizeof(entry) + padded_size(build->path, NAME_ALIGNMENT));
		put_bytes(data, &entry, sizeof(entry));
		put_padded(data, build->path, NAME_ALIGNMENT);
	}
}

static void put_event_names(struct perf_data *data)
{
	const struct evcc_opened *event;
	char name[1024];

	put_u32(data, data->event_count);
	put_u32(data, sizeof(struct perf_event_attr));
	for (size_t i = 0; (event = evcc_sampler_event(data->sampler, i)); i++) {
		if (event->pmu[0] && !strchr(event->label, '/'))
			snprintf(name, sizeof(name), "%s/%s/", event->pmu, event->label);
		else
			snprintf(name, sizeof(name), "%s", event->label);
		put_bytes(data, event->attr, sizeof(*event->attr));
		put_u32(data, event->id_count);
		put_u32(data, padded_size(name, NAME_ALIGNMENT));
		put_padded(data, name, NAME_ALIGNMENT);
		put_bytes(data, event->ids, event->id_count * sizeof(*event->ids));
	}
}

static struct section put_feature(struct perf_data *data, void (*put)(struct perf_data *data))
{
	const uint64_t start = data->size;

	put(data);
	return (struct section){start, data->size - start};
}

void perf_data_end(struct perf_data *data, uint64_t lost)
{
	struct file_header header = {
		.magic = FILE_MAGIC,
		.size = sizeof(header),
		.attr_size = sizeof(struct perf_event_attr) + sizeof(struct section),
		.attrs = {data->attrs_at, data->data_at - data->attrs_at},
		.features = {1UL << FEATURE_BUILD_ID | 1UL << FEATURE_EVENT_DESC},
	};
	struct section features[2] = {0};
	uint64_t data_end;

	/* The rings' own records of loss may be short of the total. perf report shows this one. */
	if (lost)
		perf_data_invent(data, PERF_RECORD_LOST_SAMPLES, 0, &lost, sizeof(lost), NULL);
	perf_data_end_round(data); /* also, perf refuses a file with no records */
	data_end = data->size;
	header.data = (struct section){data->data_at, data_end - data->data_at};

	/* The features' index lies between the records and the features. */
	put_bytes(data, features, sizeof(features));
	features[0] = put_feature(data, put_builds);
	features[1] = put_feature(data, put_event_names);
	move_to(data, data_end);
	put_bytes(data, features, sizeof(features));
	move_to(data, 0);
	put_bytes(data, &header, sizeof(header));
	move_to(data, features[1].offset + features[1].size);
}
