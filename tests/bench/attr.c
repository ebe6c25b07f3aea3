/*
 * Time evcc_attr beside pfm_get_os_event_encoding. The specs come on standard input.
 * Prints "work evcc libpfm4" lines, in nanoseconds for a call.
 */
#include <evcc/linux.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>

#define MOST_SPECS 8192
#define QUERIES 20000
#define ROUNDS 15

typedef bool encoder(const char *spec, struct perf_event_attr *attr);

static const char *specs[MOST_SPECS];
static size_t spec_count;
static const char *queries[QUERIES];

static bool by_evcc(const char *spec, struct perf_event_attr *attr)
{
	struct evcc_error error;

	return !evcc_attr(evcc_tables(), spec, EVCC_COUNTING, attr, &error);
}

static bool by_pfm(const char *spec, struct perf_event_attr *attr)
{
	pfm_perf_encode_arg_t request = {.attr = attr, .size = sizeof(request)};

	return !pfm_get_os_event_encoding(spec, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &request);
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double time_calls(encoder *encode, const char *const *list, size_t count)
{
	struct perf_event_attr attr = {.size = sizeof(attr)};
	const double start = now();

	for (size_t i = 0; i < count; i++) {
		if (!encode(list[i], &attr))
			exit(1);
	}
	return (now() - start) / (double)count;
}

/* A new process, in which the specs are new. Its pages are mapped first, for both alike. */
static double time_first_calls(encoder *encode)
{
	double time = 0;
	int ends[2];

	if (pipe(ends))
		exit(1);
	if (!fork()) {
		if (mlockall(MCL_CURRENT))
			perror("mlockall: the times include page faults");
		time_calls(encode, specs, 1);
		time = time_calls(encode, specs + 1, spec_count - 1);
		_exit(write(ends[1], &time, sizeof(time)) < 0);
	}
	close(ends[1]);
	if (read(ends[0], &time, sizeof(time)) != sizeof(time))
		exit(1);
	close(ends[0]);
	wait(NULL);
	return time;
}

static double time_repeated_calls(encoder *encode)
{
	return time_calls(encode, queries, QUERIES);
}

/* They take turns, and each keeps its best round. */
static void race(const char *work, double (*time)(encoder *encode))
{
	double best[2];

	for (int round = 0; round < 2 * ROUNDS; round++) {
		const double taken = time(round % 2 ? by_pfm : by_evcc);

		if (round < 2 || taken < best[round % 2])
			best[round % 2] = taken;
	}
	printf("%s %f %f\n", work, best[0], best[1]);
}

static bool both_agree(const char *spec)
{
	struct perf_event_attr ours = {0};
	struct perf_event_attr theirs = {0};

	return by_evcc(spec, &ours) && by_pfm(spec, &theirs) && ours.type == theirs.type &&
	       ours.config == theirs.config && ours.config1 == theirs.config1 &&
	       ours.exclude_user == theirs.exclude_user &&
	       ours.exclude_kernel == theirs.exclude_kernel;
}

/* With an argument it only prints the specs on which both agree. */
int main(int argc, char **argv)
{
	uint32_t random = 1;
	char line[512];

	(void)argv;
	if (pfm_initialize())
		return 1;
	while (spec_count < MOST_SPECS && scanf("%511s", line) == 1) {
		specs[spec_count++] = strdup(line);
		if (argc > 1 && both_agree(line))
			puts(line);
	}
	if (argc > 1 || spec_count < 2)
		return argc == 1;
	for (size_t i = 0; i < QUERIES; i++) {
		random = random * 1664525 + 1013904223;
		queries[i] = specs[(uint64_t)random * spec_count >> 32];
	}
	race("new", time_first_calls);
	race("repeated", time_repeated_calls);
	return 0;
}
