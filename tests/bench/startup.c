/*
 * From main to the first encoding, through evcc or, with -DPEER, libpfm4.
 * usage: startup CPU EVENT, where an empty CPU is detected. Prints nanoseconds, page faults and
 * mallocs.
 */
#ifdef PEER
#include <perfmon/pfmlib.h>
#else
#include <evcc.h>
#endif

#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static long mallocs;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's --wrap
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);

void *__wrap_malloc(size_t size)
{
	mallocs++;
	return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#ifdef PEER
/* The CPU is named in LIBPFM_FORCE_PMU. */
static bool encode(const char *cpu_name, const char *event)
{
	uint64_t codes[4];
	pfm_pmu_encode_arg_t result = {.codes = codes, .count = 4, .size = sizeof(result)};

	(void)cpu_name;
	return !pfm_initialize() &&
	       !pfm_get_os_event_encoding(event, PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &result);
}
#else
static bool encode(const char *cpu_name, const char *event)
{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;
	size_t count;

	if (cpu_name)
		return !evcc_cpu_find(evcc_tables(), cpu_name, &cpu) &&
		       !evcc_encode(&cpu, event, 0, &encoding);
	evcc_cpu_detect_all(evcc_tables(), &cpu, 1, &count);
	return count && !evcc_encode(&cpu, event[0] ? event : cpu.default_event, 0, &encoding);
}
#endif

int main(int argc, char **argv)
{
	struct timespec start, end;
	struct rusage before, after;
	bool encoded;

	if (argc != 3)
		return 2;
	/* The first use of the clock takes page faults of its own. strace sees getrusage as a
	 * marker. */
	clock_gettime(CLOCK_MONOTONIC, &start);
	mallocs = 0;
	getrusage(RUSAGE_SELF, &before);
	clock_gettime(CLOCK_MONOTONIC, &start);
	encoded = encode(argv[1][0] ? argv[1] : NULL, argv[2]);
	clock_gettime(CLOCK_MONOTONIC, &end);
	getrusage(RUSAGE_SELF, &after);
	printf("%ld %ld %ld\n",
	       (end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec,
	       after.ru_minflt + after.ru_majflt - before.ru_minflt - before.ru_majflt, mallocs);
	return encoded ? 0 : 1;
}
