/*
 * Time reading, and stopping and starting, six software events: through the library, and by the
 * bare system calls on a group of their own. It prints the four medians in ns.
 */
#include <evcc/linux.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define EVENTS 6
#define TURNS 500
#define ROUNDS 201

static const char *const specs[EVENTS] = {"task-clock",     "page-faults",  "context-switches",
					  "cpu-migrations", "minor-faults", "major-faults"};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int compare(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

static int open_bare_group(const struct evcc_counters *like)
{
	int leader = -1;

	for (size_t i = 0; i < EVENTS; i++) {
		struct perf_event_attr attr = *evcc_counters_event(like, i)->attr;
		const int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, leader, 0);

		leader = i ? leader : fd;
	}
	return leader;
}

#define TIME(result, work)                               \
	do {                                             \
		const double started = now();            \
		for (int turn = 0; turn < TURNS; turn++) \
			failed |= (work);                \
		(result) = (now() - started) / TURNS;    \
	} while (0)

int main(void)
{
	static double times[4][ROUNDS];
	struct evcc_counters *counters;
	struct evcc_count counts[EVENTS];
	uint64_t words[3 + EVENTS];
	int failed = evcc_counters_open(NULL, specs, EVENTS, NULL, &counters, NULL);
	const int bare = failed ? -1 : open_bare_group(counters);

	/* They take turns, and only the group that is being timed is on. */
	for (int round = 0; !failed && round < ROUNDS; round++) {
		evcc_counters_start(counters);
		TIME(times[0][round], evcc_counters_read_all(counters, counts, EVENTS));
		TIME(times[2][round],
		     evcc_counters_stop(counters) || evcc_counters_start(counters));
		evcc_counters_stop(counters);
		ioctl(bare, PERF_EVENT_IOC_ENABLE, 0);
		TIME(times[1][round], read(bare, words, sizeof(words)) != sizeof(words));
		TIME(times[3][round], ioctl(bare, PERF_EVENT_IOC_DISABLE, 0) ||
					      ioctl(bare, PERF_EVENT_IOC_ENABLE, 0));
		ioctl(bare, PERF_EVENT_IOC_DISABLE, 0);
	}
	for (int i = 0; i < 4; i++) {
		qsort(times[i], ROUNDS, sizeof(double), compare);
		printf("%.1f\n", times[i][ROUNDS / 2]);
	}
	evcc_counters_close(counters);
	return failed != 0;
}
