/*
 * Open specs on a made-up machine, with a stand-in for the kernel, and print as JSON lines what
 * the library asked for and what it made of the answers. The arguments are KEY=VALUE, "--", specs.
 */
#include "tools/evprof/record/perf_data.h"

#include <errno.h>
#include <evcc/linux.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MOST_FILES 1024
#define FIRST_ID 100

static char **settings;
static int open_numbers[MOST_FILES]; /* by descriptor */
static bool is_event[MOST_FILES];
static int open_count;

static struct event {
	int leader;
	bool is_starved; /* it is pinned and has lost its counter, until it is enabled again */
	uint64_t format, reading[3];
} events[MOST_FILES];

static const char *setting(const char *key)
{
	for (char **word = settings; strcmp(*word, "--") != 0; word++) {
		if (!strncmp(*word, key, strlen(key)) && (*word)[strlen(key)] == '=')
			return *word + strlen(key) + 1;
	}
	return NULL;
}

static int number(const char *key)
{
	return setting(key) ? (int)strtol(setting(key), NULL, 0) : 0;
}

/* Each of these keys gives the errno for the opens of its kind. */
static int refusal(const struct perf_event_attr *attr, int group)
{
	const struct {
		const char *key;
		bool applies;
	} kinds[] = {
		{"lost", attr->read_format >> 4 & 1},
		{"kernel", !attr->exclude_kernel},
		{"hardware", attr->type != PERF_TYPE_SOFTWARE},
		{"guest", !attr->exclude_guest},
		{"member", group >= 0},
		{"all", true},
	};

	for (size_t i = 0; i < sizeof(kinds) / sizeof(kinds[0]); i++) {
		if (kinds[i].applies && number(kinds[i].key))
			return number(kinds[i].key);
	}
	return 0;
}

/*
 * An event is a pipe, which epoll can watch. "read0=VALUE,ENABLED,RUNNING" is the first's reading.
 */
static int pretend_open(const struct perf_event_attr *attr, int cpu, int group)
{
	struct event *event = &events[open_count];
	char key[16];
	char *text;
	int ends[2];

	errno = refusal(attr, group);
	if (errno || pipe(ends))
		return -1;
	close(ends[1]);
	event->leader = group < 0 ? open_count : open_numbers[group];
	event->format = attr->read_format;
	printf("{\"open\":\"");
	for (size_t i = 0; i < sizeof(*attr); i++)
		printf("%02x", ((const unsigned char *)attr)[i]);
	printf("\",\"cpu\":%d,\"group\":%d}\n", cpu, group < 0 ? -1 : event->leader);
	snprintf(key, sizeof(key), "read%d", open_count);
	text = (char *)setting(key);
	for (size_t i = 0; text && i < 3; i++)
		event->reading[i] = strtoull(text + (i > 0), &text, 10);
	event->is_starved = setting("starved") && number("starved") == open_count;
	is_event[ends[0]] = true;
	open_numbers[ends[0]] = open_count++;
	return ends[0];
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
long __real_syscall(long call, ...);

long __wrap_syscall(long call, ...)
{
	va_list list;
	long result;

	va_start(list, call);
	if (call == SYS_perf_event_open) {
		const struct perf_event_attr *attr = va_arg(list, void *);
		const int cpu = (va_arg(list, int), va_arg(list, int));

		result = pretend_open(attr, cpu, va_arg(list, int));
	} else {
		const int fd = va_arg(list, int);
		void *entries = va_arg(list, void *);

		result = __real_syscall(call, fd, entries, va_arg(list, size_t));
	}
	va_end(list);
	return result;
}

ssize_t __real_read(int fd, void *buffer, size_t size);
int __real_close(int fd);

/* "whole" is the errno for reading a group as one. */
ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	const struct event *event;
	uint64_t words[MOST_FILES + 3];
	size_t count = 3;

	if (fd < 0 || fd >= MOST_FILES || !is_event[fd])
		return __real_read(fd, buffer, size);
	event = &events[open_numbers[fd]];
	if (event->is_starved)
		return 0;
	memcpy(words, event->reading, sizeof(event->reading));
	if (event->format & PERF_FORMAT_GROUP) {
		memcpy(words, events[event->leader].reading, sizeof(event->reading));
		for (int i = 0; i < open_count; i++) {
			if (events[i].leader == event->leader)
				words[count++] = events[i].reading[0];
		}
		words[0] = count - 3;
	}
	count = event->format & PERF_FORMAT_TOTAL_TIME_ENABLED ? count : event->format ? 2 : 1;
	errno = size < count * 8 ? ENOSPC : count > 3 ? number("whole") : 0;
	if (errno)
		return -1;
	memcpy(buffer, words, count * 8);
	return (ssize_t)count * 8;
}

int __wrap_close(int fd)
{
	if (fd >= 0 && fd < MOST_FILES)
		is_event[fd] = false;
	return __real_close(fd);
}

int __wrap_ioctl(int fd, unsigned long request, ...)
{
	va_list list;

	va_start(list, request);
	if (request == PERF_EVENT_IOC_ID)
		*va_arg(list, uint64_t *) = FIRST_ID + (uint64_t)open_numbers[fd];
	va_end(list);
	events[open_numbers[fd]].is_starved &= request != PERF_EVENT_IOC_ENABLE;
	return 0;
}

void *__real_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset);

/* The first open's ring holds standard input. "most" is the largest ring that can be locked. */
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	const size_t page = (size_t)getpagesize();
	struct perf_event_mmap_page *control;

	errno = EPERM;
	if (size == page) /* a counter's, for user reads */
		return MAP_FAILED;
	if (setting("most") && size - page > (size_t)number("most"))
		return MAP_FAILED;
	control = __real_mmap(address, size, protection, flags | MAP_ANONYMOUS, -1, offset);
	if (!open_numbers[fd])
		control->data_head = fread((char *)control + page, 1, size - page, stdin);
	printf("{\"ring\":%zu}\n", size - page);
	return control;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void print_event(const struct evcc_opened *event)
{
	printf("{\"label\":\"%s\",\"pmu\":\"%s\",\"user_only\":%d,\"partial\":%d}\n", event->label,
	       event->pmu, event->user_only, event->partial);
}

static void print_places(const struct evcc_counters *counters)
{
	const struct evcc_place *place;
	struct evcc_count count;

	for (size_t i = 0; (place = evcc_counters_place(counters, i)) &&
			   !evcc_counters_read_place(counters, i, &count, 1);
	     i++)
		printf("{\"place\":[%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRIu64 "]}\n",
		       place->socket, place->die, place->core, count.value);
}

/* The two ways to read must agree. */
static void print_counts(struct evcc_counters *counters)
{
	static struct evcc_count all[MOST_FILES];
	struct evcc_count count;

	if ((number("start") && evcc_counters_start(counters)) ||
	    (number("reset") && evcc_counters_reset(counters)))
		abort();
	for (size_t i = 0; evcc_counters_event(counters, i); i++)
		print_event(evcc_counters_event(counters, i));
	for (size_t i = 0; !evcc_counters_read(counters, i, &count); i++) {
		if (evcc_counters_read_all(counters, all, MOST_FILES) ||
		    all[i].value != count.value)
			abort();
		printf("{\"count\":%" PRIu64 ",\"scaled\":%d,\"never_ran\":%d}\n", count.value,
		       count.scaled, count.never_ran);
	}
	print_places(counters);
	evcc_counters_close(counters);
}

/* The first metric in each place, or else for the whole target. */
static void print_metric(struct evcc_meter *meter)
{
	struct evcc_reading reading;

	for (size_t i = 0; number("split") ? !evcc_meter_read_place(meter, i, 0, &reading)
					   : !i && !evcc_meter_read(meter, 0, &reading);
	     i++)
		printf("{\"metric\":%g,\"share\":%g,\"reason\":\"%s\"}\n",
		       reading.has_value ? reading.value : -1, reading.share, reading.reason);
	evcc_meter_close(meter);
}

/* With "data", also write them to that file as evprof would. */
static void print_samples(struct evcc_sampler *sampler)
{
	FILE *file = fopen(setting("data") ? setting("data") : "/dev/null", "w");
	struct perf_data data;
	struct evcc_record record;
	struct evcc_totals totals;

	for (size_t i = 0; evcc_sampler_event(sampler, i); i++)
		print_event(evcc_sampler_event(sampler, i));
	perf_data_begin(&data, file, sampler);
	while (evcc_sampler_next(sampler, &record)) {
		perf_data_add(&data, &record);
		if (record.is_sample)
			printf("{\"sample\":[\"%s\",%" PRIu64 ",%" PRIu32 ",%" PRIu64
			       "],\"own_id\":%d}\n",
			       record.event->name, record.ip, record.weight, record.branch_target,
			       record.id == record.event->ids[0]);
	}
	evcc_sampler_totals(sampler, &totals);
	printf("{\"totals\":[%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]}\n", totals.samples, totals.lost,
	       totals.throttled);
	perf_data_end(&data, totals.lost);
	fclose(file);
	evcc_sampler_close(sampler);
}

int main(int argc, char **argv)
{
	const char *const *specs = (const char *const *)argv;
	struct evcc_options options = {0};
	struct evcc_counters *counters = NULL;
	struct evcc_sampler *sampler = NULL;
	struct evcc_meter *meter = NULL;
	struct evcc_error error;
	struct evcc_cpu cpu;
	struct evcc_id id;
	size_t count = (size_t)argc;
	int status;

	settings = argv;
	while (count--, strcmp(*specs++, "--") != 0)
		continue;
	options.root = setting("root");
	options.id = setting("id") && !evcc_id_parse(setting("id"), &id) ? &id : NULL;
	if (setting("cpu") && !evcc_cpu_find(evcc_tables(), setting("cpu"), &cpu))
		options.cpu = &cpu;
	options.insist = number("insist");
	options.target = (enum evcc_target)number("target");
	options.pid = number("pid");
	options.follow = number("follow");
	options.cpus = setting("cpus");
	options.split = (enum evcc_split)number("split");
	options.frequency = (uint32_t)number("frequency");
	options.ring_pages = (uint32_t)number("pages");
	options.call_chains = number("chains");
	if (number("sample"))
		status = evcc_sampler_open(evcc_tables(), specs, count, &options, &sampler, &error);
	else if (number("metrics"))
		status = evcc_meter_open(evcc_tables(), specs, count, 0, &options, &meter, &error);
	else
		status = evcc_counters_open(evcc_tables(), specs, count, &options, &counters,
					    &error);
	if (status)
		printf("{\"cause\":%d,\"status\":%d,\"text\":\"%s; %s\"}\n", error.cause, status,
		       error.message, error.remedy);
	if (counters)
		print_counts(counters);
	if (meter)
		print_metric(meter);
	if (sampler)
		print_samples(sampler);
	return 0;
}
