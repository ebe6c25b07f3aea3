/* Measure this program's own page faults with the real kernel. usage: measure_self CASE */
#include <evcc/linux.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const faults[] = {"page-faults"};
static struct evcc_error error;
static size_t page_size;
static char *fresh; /* pages that nothing has touched */

/* A sanitizer's own memory would add faults. */
__attribute__((no_sanitize("address", "undefined"))) static void touch(size_t count)
{
	for (; count--; fresh += page_size)
		*(volatile char *)fresh = 1;
}

static void check(int status)
{
	if (status) {
		fprintf(stderr, "%s: %s\n", evcc_strerror(status), error.message);
		exit(1);
	}
}

static void print_count(const struct evcc_counters *counters)
{
	struct evcc_count count;

	check(evcc_counters_read(counters, 0, &count));
	printf(count.never_ran ? "never\n" : "%" PRIu64 "\n", count.value);
}

static void count_region(struct evcc_counters *counters, size_t pages)
{
	check(evcc_counters_start(counters));
	touch(pages);
	check(evcc_counters_stop(counters));
}

static void count_regions(void)
{
	struct evcc_counters *counters;

	check(evcc_counters_open(NULL, faults, 1, NULL, &counters, &error));
	print_count(counters);
	count_region(counters, 10);
	check(evcc_counters_reset(counters));
	count_region(counters, 1000);
	touch(77);
	print_count(counters);
	count_region(counters, 234);
	print_count(counters);
	evcc_counters_close(counters);
}

static void *touch_in_thread(void *unused)
{
	touch(1000);
	return unused;
}

static void count_others(enum evcc_target target, bool follow)
{
	const struct evcc_options options = {.target = target, .follow = follow};
	struct evcc_counters *counters;
	pthread_t thread;

	check(evcc_counters_open(NULL, faults, 1, &options, &counters, &error));
	check(evcc_counters_start(counters));
	pthread_create(&thread, NULL, touch_in_thread, NULL);
	pthread_join(thread, NULL);
	print_count(counters);
	evcc_counters_close(counters);
}

static void count_commands(char **command)
{
	const struct evcc_options options = {.target = EVCC_TARGET_COMMAND};
	struct evcc_counters *counters;

	check(evcc_counters_open(NULL, faults, 1, &options, &counters, &error));
	check(evcc_counters_start(counters));
	for (int i = 0; i < 3; i++) {
		if (!fork())
			_exit(execv(command[0], command));
		wait(NULL);
		touch(1000);
		print_count(counters);
	}
	evcc_counters_close(counters);
}

/* Print how many samples fell in touch, then the totals, then how often the descriptor was ready.
 */
static void sample_bursts(const char *spec, size_t bursts, size_t pages)
{
	const struct evcc_options options = {.ring_pages = 1, .call_chains = true};
	struct evcc_sampler *sampler;
	struct evcc_record record;
	struct evcc_totals totals;
	size_t inside = 0;
	int ready = 0;

	check(evcc_sampler_open(NULL, &spec, 1, &options, &sampler, &error));
	while (bursts--) {
		check(evcc_sampler_start(sampler));
		touch(pages);
		check(evcc_sampler_stop(sampler));
		ready += poll(&(struct pollfd){evcc_sampler_fd(sampler), POLLIN, 0}, 1, 0);
		while (evcc_sampler_next(sampler, &record))
			inside += record.is_sample && record.ip - (uintptr_t)touch < 256 &&
				  record.tid == (uint32_t)getpid() && record.chain_length > 1 &&
				  record.chain[0] == PERF_CONTEXT_USER &&
				  record.chain[1] == record.ip;
	}
	evcc_sampler_totals(sampler, &totals);
	printf("%zu %" PRIu64 " %" PRIu64 " %d\n", inside, totals.samples, totals.lost, ready);
	evcc_sampler_close(sampler);
}

int main(int argc, char **argv)
{
	const size_t size = 8192 * (page_size = (size_t)getpagesize());
	cpu_set_t here;

	/* On one CPU, one ring takes every sample, and a child follows its parent directly. */
	CPU_ZERO(&here);
	CPU_SET(sched_getcpu(), &here);
	sched_setaffinity(0, sizeof(here), &here);
	fresh = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	madvise(fresh, size, MADV_NOHUGEPAGE);
	if (argc == 5 && !strcmp(argv[1], "sample")) {
		sample_bursts(argv[2], strtoul(argv[3], NULL, 10), strtoul(argv[4], NULL, 10));
	} else if (!strcmp(argv[1], "regions")) {
		count_regions();
	} else if (!strcmp(argv[1], "commands")) {
		count_commands(argv + 2);
	} else {
		count_others(EVCC_TARGET_THREAD, false);
		count_others(EVCC_TARGET_THREAD, true);
		count_others(EVCC_TARGET_PROCESS, false);
	}
	return 0;
}
