/*
 * Time lookups beside their peers. usage: lookup CPU < names
 * Prints "work contestant nanoseconds" lines. bench_lookup.py links this with gperf's function.
 */
#include <evcc.h>

#include <ctype.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define MOST_NAMES 4096
#define QUERIES 100000 /* too many for a branch predictor to learn */
#define ROUNDS 15

const char *in_word_set(const char *name, size_t length);

static struct evcc_cpu cpu;
static const char *names[MOST_NAMES];
static size_t name_count;
static const char *queries[QUERIES];

static bool by_evcc(const char *name)
{
	struct evcc_event event;

	return !evcc_event_find(&cpu, name, &event);
}

static bool by_gperf(const char *name)
{
	return in_word_set(name, strlen(name)) != NULL;
}

static int compare(const void *a, const void *b)
{
	return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static bool by_bsearch(const char *name)
{
	return bsearch(&name, names, name_count, sizeof(*names), compare) != NULL;
}

static bool by_pfm(const char *name)
{
	return pfm_find_event(name) >= 0;
}

static bool encode_by_evcc(const char *name)
{
	struct evcc_encoding encoding;

	return !evcc_encode(&cpu, name, 0, &encoding);
}

static bool encode_by_pfm(const char *name)
{
	uint64_t codes[4];
	pfm_pmu_encode_arg_t result = {.codes = codes, .count = 4, .size = sizeof(result)};

	return pfm_get_os_event_encoding(name, PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &result) ==
	       PFM_SUCCESS;
}

struct contestant {
	const char *name;
	bool (*find)(const char *name);
	size_t queries;
	double best;
};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The contestants take turns, and each keeps its best round. */
static void race(const char *work, const char *const *pool, size_t size, bool expected,
		 struct contestant *contestants)
{
	uint32_t random = 1;

	for (size_t i = 0; i < QUERIES; i++) {
		random = random * 1664525 + 1013904223;
		queries[i] = pool[(uint64_t)random * size >> 32];
	}
	for (int round = 0; round < ROUNDS; round++) {
		for (struct contestant *each = contestants; each->name; each++) {
			const double start = now();
			size_t right = 0;
			double time;

			for (size_t i = 0; i < each->queries; i++)
				right += each->find(queries[i]) == expected;
			time = (now() - start) / (double)each->queries;
			each->best = round && each->best < time ? each->best : time;
			if (right != each->queries) {
				fprintf(stderr, "%s gave wrong answers in %s\n", each->name, work);
				exit(1);
			}
		}
	}
	for (const struct contestant *each = contestants; each->name; each++)
		printf("%s %s %f\n", work, each->name, each->best);
}

static char *in_other_case(const char *name)
{
	char *other = strdup(name);

	for (char *at = other; *at; at++)
		*at = (char)(islower(*at) ? toupper(*at) : tolower(*at));
	return other;
}

/* A typing mistake at a place that varies. */
static char *misspelt(const char *name, size_t seed)
{
	char *wrong = strdup(name);
	char *at = wrong + seed * 7 % strlen(name);

	for (*at = 'a'; by_bsearch(wrong);)
		++*at;
	return wrong;
}

int main(int argc, char **argv)
{
	static const char *others[MOST_NAMES], *misses[MOST_NAMES], *common[MOST_NAMES];
	struct contestant tables[] = {
		{"evcc", by_evcc, QUERIES, 0},
		{"gperf", by_gperf, QUERIES, 0},
		{"bsearch", by_bsearch, QUERIES, 0},
		{0},
	};
	struct contestant finders[] = {
		{"evcc", by_evcc, QUERIES, 0}, {"pfm", by_pfm, 2000, 0}, {0}};
	struct contestant encoders[] = {
		{"evcc", encode_by_evcc, QUERIES, 0}, {"pfm", encode_by_pfm, 2000, 0}, {0}};
	size_t common_count = 0;
	char line[512];

	if (argc != 2 || evcc_cpu_find(evcc_tables(), argv[1], &cpu) || pfm_initialize())
		return 1;
	while (name_count < MOST_NAMES && scanf("%511s", line) == 1)
		names[name_count++] = strdup(line);
	qsort(names, name_count, sizeof(*names), compare);
	for (size_t i = 0; i < name_count; i++) {
		others[i] = in_other_case(names[i]);
		misses[i] = misspelt(names[i], i);
		if (getenv("LIBPFM_FORCE_PMU") && encode_by_pfm(names[i]) &&
		    encode_by_evcc(names[i]))
			common[common_count++] = names[i];
	}
	race("spelt", names, name_count, true, tables);
	race("case", others, name_count, true, tables);
	race("miss", misses, name_count, false, tables);
	if (common_count) {
		race("find", common, common_count, true, finders);
		race("encode", common, common_count, true, encoders);
	}
	return 0;
}
