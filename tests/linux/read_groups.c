/*
 * Reading groups on the real kernel. Each step prints its name and some numbers. The library's
 * calls of read and ioctl are counted on their way through.
 */
#include <evcc/linux.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define SPEC_COUNT 6

static const char *const specs[SPEC_COUNT] = {"page-faults:u",  "task-clock", "minor-faults:u",
					      "major-faults:u", "cpu-clock",  "alignment-faults:u"};
static unsigned calls;
static atomic_bool churns;
static bool lost_counter; /* as the kernel has it: reads are empty until the event is enabled */

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
ssize_t __real_read(int fd, void *buffer, size_t size);
int __real_ioctl(int fd, unsigned long request, ...);

ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	calls++;
	return lost_counter ? 0 : __real_read(fd, buffer, size);
}

int __wrap_ioctl(int fd, unsigned long request, ...)
{
	calls++;
	lost_counter &= request != PERF_EVENT_IOC_ENABLE;
	return __real_ioctl(fd, request, 0);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

__attribute__((no_sanitize("address"))) static void make_faults(size_t count)
{
	const size_t page = (size_t)getpagesize();
	char *pages = mmap(NULL, count * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			   -1, 0);

	madvise(pages, count * page, MADV_NOHUGEPAGE);
	for (size_t i = 0; i < count; i++)
		((volatile char *)pages)[i * page] = 1;
	munmap(pages, count * page);
}

static struct evcc_counters *open_specs(const struct evcc_options *options)
{
	struct evcc_counters *counters;

	if (evcc_counters_open(NULL, specs, SPEC_COUNT, options, &counters, NULL))
		abort();
	return counters;
}

static void show(const char *step, const struct evcc_counters *counters)
{
	struct evcc_count counts[SPEC_COUNT];
	struct evcc_count one;

	if (evcc_counters_read_all(counters, counts, SPEC_COUNT))
		abort();
	printf("%s %u", step, calls);
	for (size_t i = 0; i < SPEC_COUNT; i++)
		printf(" %" PRIu64, counts[i].value);
	evcc_counters_read(counters, 2, &one);
	printf(" %" PRIu64 "\n", one.value);
	calls = 0;
}

static void count_region(const char *step, const struct evcc_options *options)
{
	struct evcc_counters *counters = open_specs(options);

	calls = 0;
	evcc_counters_start(counters);
	make_faults(1000);
	evcc_counters_stop(counters);
	show(step, counters);
	evcc_counters_close(counters);
}

/* What happens between a hold and its reset belongs to the next interval. */
static void count_intervals(void)
{
	struct evcc_counters *counters = open_specs(NULL);

	evcc_counters_start(counters);
	make_faults(100);
	evcc_counters_hold(counters);
	make_faults(200);
	calls = 0;
	show("held", counters);
	evcc_counters_reset(counters);
	make_faults(400);
	show("after", counters);
	printf("short %d\n",
	       evcc_counters_read_all(counters, &(struct evcc_count){0}, 1) == EVCC_BAD_ARGUMENT);
	evcc_counters_close(counters);
}

static void *fault_once(void *unused)
{
	make_faults(1);
	return unused;
}

static void *start_threads(void *unused)
{
	for (int i = 0; i < 1500; i++) {
		pthread_t thread;

		pthread_create(&thread, NULL, fault_once, NULL);
		pthread_join(thread, NULL);
	}
	churns = false;
	return unused;
}

/* While threads start and end, the kernel often refuses to read an inherited group as one. */
static void read_during_churn(void)
{
	struct evcc_counters *counters = open_specs(&(struct evcc_options){.follow = true});
	struct evcc_count counts[SPEC_COUNT];
	unsigned faults = 0;
	uint64_t last = 0;
	pthread_t thread;

	churns = true;
	evcc_counters_start(counters);
	pthread_create(&thread, NULL, start_threads, NULL);
	while (churns) {
		faults += evcc_counters_read_all(counters, counts, SPEC_COUNT) ||
			  counts[2].value < last;
		last = counts[2].value;
	}
	pthread_join(thread, NULL);
	evcc_counters_read_all(counters, counts, SPEC_COUNT);
	printf("churn %u %" PRIu64 "\n", faults, counts[2].value);
	evcc_counters_close(counters);
}

/* A pinned event loses its counter in the first of three regions. A reset precedes the last. */
static void lose_pinned_counter(void)
{
	struct evcc_counters *counters;
	struct evcc_count count;

	if (evcc_counters_open(NULL, (const char *const[]){"faults:uD"}, 1, NULL, &counters, NULL))
		abort();
	for (int region = 0; region < 3; region++) {
		if (region == 2)
			evcc_counters_reset(counters);
		evcc_counters_start(counters);
		make_faults(50);
		lost_counter = !region;
		evcc_counters_stop(counters);
		if (region && !evcc_counters_read_all(counters, &count, 1))
			printf("pinned%d %d %" PRIu64 "\n", region, count.never_ran, count.value);
	}
	evcc_counters_close(counters);
}

static void skip_optional(void)
{
	const char *const some[] = {"no-such-event", "{faults:u,nor-this}", "faults:u"};
	struct evcc_options options = {.optional = (const bool[]){true, true, false}};
	struct evcc_counters *counters;
	struct evcc_count counts[4];

	if (evcc_counters_open(NULL, some, 3, &options, &counters, NULL))
		abort();
	evcc_counters_start(counters);
	make_faults(50);
	evcc_counters_read_all(counters, counts, 4);
	printf("optional %zu", evcc_counters_size(counters));
	for (size_t i = 0; i < 4; i++)
		printf(" %d",
		       counts[i].never_ran && counts[i].event->refusal->cause == EVCC_CAUSE_SPEC);
	printf(" %" PRIu64 "\n", counts[3].value);
	evcc_counters_close(counters);
	options.optional = (const bool[]){true, false, true};
	printf("required %d\n",
	       evcc_counters_open(NULL, some, 3, &options, &counters, NULL) == EVCC_UNKNOWN_EVENT);
}

int main(void)
{
	count_region("thread", NULL);
	count_region("process", &(struct evcc_options){.target = EVCC_TARGET_PROCESS});
	count_region("singly", &(struct evcc_options){.follow = true, .reads_singly = true});
	count_intervals();
	read_during_churn();
	lose_pinned_counter();
	skip_optional();
	return 0;
}
