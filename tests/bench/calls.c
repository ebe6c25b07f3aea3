/*
 * Time the calls of evcc.h that lookup.c does not. usage: calls CPU ID
 * Prints "nanoseconds call" lines.
 */
#include <evcc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SAMPLES 64
#define SET 4

static struct evcc_cpu cpu;
static struct evcc_id id;
static const char *id_text;

/* Events from all over the table, and specs made of them. */
static struct evcc_event events[SAMPLES];
static const char *names[SAMPLES + SET];
static char with_modifiers[SAMPLES][600], misspelt[SAMPLES][600], groupless[SAMPLES][600];

static struct evcc_encoding encodings[SET];
static struct evcc_event event, nearest[8];
static struct evcc_details details;
static struct evcc_cpu found;
static size_t count;
static char text[1000];

static void walk(void)
{
	for (event.name = NULL; evcc_event_next(&cpu, &event);) {
		for (struct evcc_event mask = event; evcc_mask_next(&cpu, &mask);)
			count++;
	}
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Double the passes over the samples, `i`, until they take 20 ms. */
#define TIME(title, call)                                               \
	for (size_t calls = SAMPLES;; calls *= 2) {                     \
		double time = now();                                    \
		for (size_t n = 0, i = 0; n < calls; i = ++n % SAMPLES) \
			(void)i, (void)(call);                          \
		time = now() - time;                                    \
		if (time > 2e7) {                                       \
			printf("%f %s\n", time / (double)calls, title); \
			break;                                          \
		}                                                       \
	}

static void choose_samples(void)
{
	size_t seen = 0;

	for (event.name = NULL; evcc_event_next(&cpu, &event);) {
		if (evcc_encode(&cpu, event.name, 0, encodings))
			continue;
		if (seen < SAMPLES)
			events[seen] = event;
		else if (seen * 2654435761U % (seen + 7) < SAMPLES)
			events[seen % SAMPLES] = event;
		seen++;
	}
	if (!seen)
		exit(1);
	for (size_t i = 0; i < SAMPLES; i++) {
		const char *name = (events[i] = events[i % seen]).name;
		const char *group = strstr(name, "_GRP");

		snprintf(with_modifiers[i], sizeof(with_modifiers[i]), "%s:period=9000000:u", name);
		snprintf(misspelt[i], sizeof(misspelt[i]), "%s", name);
		misspelt[i][i * 7 % strlen(name)] = 'z';
		snprintf(groupless[i], sizeof(groupless[i]), "%.*s",
			 (int)(group ? (size_t)(group - name) : strlen(name)), name);
		if (evcc_encode(&cpu, with_modifiers[i], 0, encodings))
			exit(1);
	}
	for (size_t i = 0; i < SAMPLES + SET; i++)
		names[i] = groupless[i % SAMPLES];
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat list
static void time_calls(const struct evcc_db *db)
{
	TIME("evcc_cpu_find", evcc_cpu_find(db, cpu.name, &found))
	TIME("evcc_cpu_at", evcc_cpu_at(db, i, &found))
	TIME("evcc_id_parse", evcc_id_parse(id_text, &id))
	TIME("evcc_cpu_match", evcc_cpu_match(db, &id, &found, 1, &count))
	TIME("evcc_event_next and evcc_mask_next, whole CPU", walk())
	TIME("evcc_describe", evcc_describe(&cpu, &events[i], &details))
	TIME("evcc_suggest", evcc_suggest(&cpu, misspelt[i], nearest, 8))
	TIME("evcc_explain, misspelt", evcc_explain(&cpu, misspelt[i], 0, text, sizeof(text)))
	TIME("evcc_encode, misspelt", evcc_encode(&cpu, misspelt[i], 0, encodings))
	TIME("evcc_encode, two modifiers", evcc_encode(&cpu, with_modifiers[i], 0, encodings))
	TIME("evcc_encode_all, 4 specs", evcc_encode_all(&cpu, names + i, SET, 0, encodings, NULL))
	TIME("evcc_allocate, 2 specs", evcc_allocate(&cpu, names + i, 2, 0, encodings, NULL))
	TIME("evcc_allocate, 4 specs", evcc_allocate(&cpu, names + i, SET, 0, encodings, NULL))
}

int main(int argc, char **argv)
{
	if (argc != 3 || evcc_cpu_find(evcc_tables(), argv[1], &cpu) || evcc_id_parse(argv[2], &id))
		return 1;
	id_text = argv[2];
	choose_samples();
	time_calls(evcc_tables());
	return 0;
}
