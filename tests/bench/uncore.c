/* Print the nanoseconds to find a core name, to find and describe one, and to find an uncore name.
 */
#include <evcc/uncore.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

#define MOST_NAMES 8192
#define QUERIES 100000 /* too many for a branch predictor to learn */
#define ROUNDS 15

static struct evcc_cpu cpu;

static bool find_core(const char *name)
{
	struct evcc_event event;

	return !evcc_event_find(&cpu, name, &event);
}

/* As much as evcc_uncore_find gives. */
static bool find_and_describe(const char *name)
{
	struct evcc_details details;
	struct evcc_event event;

	if (evcc_event_find(&cpu, name, &event))
		return false;
	evcc_describe(&cpu, &event, &details);
	return true;
}

static bool has_uncore(const char *name)
{
	return !evcc_uncore_find(evcc_tables(), &cpu, name, strlen(name), NULL);
}

static bool find_uncore(const char *name)
{
	struct evcc_uncore event;

	return !evcc_uncore_find(evcc_tables(), &cpu, name, strlen(name), &event);
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double best_time(bool (*find)(const char *name), const char *const *names, size_t count)
{
	double best = 0;

	for (int round = 0; round < ROUNDS; round++) {
		const double start = now();
		uint32_t random = 1;
		double time;

		for (size_t i = 0; i < QUERIES; i++) {
			random = random * 1664525 + 1013904223;
			find(names[(uint64_t)random * count >> 32]);
		}
		time = (now() - start) / QUERIES;
		best = round && best < time ? best : time;
	}
	return best;
}

int main(int argc, char **argv)
{
	static const char *cores[MOST_NAMES], *uncores[MOST_NAMES];
	struct evcc_uncore uncore = {0};
	struct evcc_event event = {0};
	size_t core_count = 0;
	size_t uncore_count = 0;

	if (argc != 2 || evcc_cpu_find(evcc_tables(), argv[1], &cpu))
		return 1;
	while (core_count < MOST_NAMES && evcc_event_next(&cpu, &event)) {
		if (find_core(event.name))
			cores[core_count++] = event.name;
	}
	while (uncore_count < MOST_NAMES && evcc_uncore_next(evcc_tables(), &cpu, &uncore)) {
		if (!uncore.compat[0] && find_uncore(uncore.name))
			uncores[uncore_count++] = uncore.name;
	}
	if (!core_count || !uncore_count)
		return 1;
	printf("%f %f %f %f\n", best_time(find_core, cores, core_count),
	       best_time(has_uncore, uncores, uncore_count),
	       best_time(find_and_describe, cores, core_count),
	       best_time(find_uncore, uncores, uncore_count));
	return 0;
}
