/* The library's handles on the real kernel. The argument names a scenario, which prints numbers. */
#include <errno.h>
#include <evcc/linux.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define THREADS 200
#define PAGES 64

static pthread_barrier_t barrier;
static pthread_t workers[THREADS];
static atomic_int started;

static void *touch_pages(void *unused)
{
	const size_t page = (size_t)getpagesize();
	volatile char *pages;

	pthread_barrier_wait(&barrier);
	pages = mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
		     0);
	for (size_t i = 0; i < PAGES; i++)
		pages[i * page] = 1;
	return unused;
}

static void *start_workers(void *unused)
{
	for (; started < THREADS; started++)
		pthread_create(&workers[started], NULL, touch_pages, NULL);
	return unused;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_calloc(size_t count, size_t size);

static int races_left;

/* An attempt to attach allocates between listing the threads and opening. Start one just then. */
void *__wrap_calloc(size_t count, size_t size)
{
	if (races_left > 0 && started < THREADS) {
		races_left--;
		pthread_create(&workers[started++], NULL, touch_pages, NULL);
	}
	return __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* Print the page faults counted, and how many there were at least. */
static void attach(bool forced)
{
	const struct evcc_options options = {.target = EVCC_TARGET_PROCESS};
	const char *spec = "page-faults";
	struct evcc_counters *counters;
	struct evcc_count count;
	pthread_t starter;

	pthread_barrier_init(&barrier, NULL, THREADS + 1);
	races_left = forced ? 40 : 0;
	if (!forced)
		pthread_create(&starter, NULL, start_workers, NULL);
	while (!forced && started < THREADS / 4)
		continue;
	if (evcc_counters_open(NULL, &spec, 1, &options, &counters, NULL))
		exit(1);
	if (forced)
		start_workers(NULL);
	else
		pthread_join(starter, NULL);
	evcc_counters_start(counters);
	pthread_barrier_wait(&barrier);
	for (int i = 0; i < THREADS; i++)
		pthread_join(workers[i], NULL);
	evcc_counters_read(counters, 0, &count);
	printf("%" PRIu64 " %d\n", count.value, THREADS * PAGES);
	evcc_counters_close(counters);
}

static void run_command(void)
{
	if (!fork())
		_exit(execl("/bin/true", "true", NULL));
	wait(NULL);
}

/* Print the count after a command, after one more while stopped, and after one more once resumed.
 */
static void resume_commands(void)
{
	const struct evcc_options options = {.target = EVCC_TARGET_COMMAND};
	const char *spec = "page-faults";
	struct evcc_counters *counters;
	struct evcc_count count;

	if (evcc_counters_open(NULL, &spec, 1, &options, &counters, NULL))
		exit(1);
	for (int step = 0; step < 3; step++) {
		if (step == 1 ? evcc_counters_stop(counters) : evcc_counters_start(counters))
			exit(1);
		run_command();
		evcc_counters_read(counters, 0, &count);
		printf("%" PRIu64 "\n", count.value);
	}
	evcc_counters_close(counters);
}

/* Print the samples of a command before a stop and of one after it, and what a start then says. */
static void stop_sampling_commands(void)
{
	const struct evcc_options options = {.target = EVCC_TARGET_COMMAND};
	const char *spec = "page-faults:1";
	struct evcc_sampler *sampler;
	struct evcc_record record;
	struct evcc_totals totals;

	if (evcc_sampler_open(NULL, &spec, 1, &options, &sampler, NULL))
		exit(1);
	for (int step = 0; step < 2; step++) {
		run_command();
		while (evcc_sampler_next(sampler, &record))
			continue;
		evcc_sampler_stop(sampler);
		evcc_sampler_totals(sampler, &totals);
		printf("%" PRIu64 "\n", totals.samples + totals.lost);
	}
	printf("%d\n", evcc_sampler_start(sampler) == EVCC_SYSTEM && errno == ENOTSUP);
	evcc_sampler_close(sampler);
}

static int take_samples(struct evcc_sampler *sampler)
{
	struct evcc_record record;
	int samples = 0;

	for (const clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 20;)
		continue;
	while (evcc_sampler_next(sampler, &record))
		samples += record.is_sample;
	return samples;
}

/* The child's new memory lands where the rings are in the parent. */
static void use_in_child(struct evcc_sampler *sampler, bool takes)
{
	char *blocks[16];

	if (takes && take_samples(sampler))
		_exit(3);
	for (size_t i = 0; i < 16; i++)
		blocks[i] = mmap(NULL, 1 << 18, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	evcc_sampler_close(sampler);
	for (size_t i = 0; i < 16; i++)
		memset(blocks[i], 1, 1 << 18);
	_exit(0);
}

static void fork_with_sampler(void)
{
	const struct evcc_options options = {.frequency = 1000};
	const char *spec = "cpu-clock";
	struct evcc_sampler *sampler;
	int status;

	if (evcc_sampler_open(NULL, &spec, 1, &options, &sampler, NULL) ||
	    evcc_sampler_start(sampler))
		exit(1);
	for (int takes = 0; takes < 2; takes++) {
		if (!fork())
			use_in_child(sampler, takes);
		wait(&status);
		printf("%d ", status);
		fflush(stdout);
	}
	take_samples(sampler);
	printf("%d\n", take_samples(sampler) > 0);
	evcc_sampler_close(sampler);
}

static void pass_nulls(void)
{
	const char *const specs[] = {"page-faults", NULL};
	struct evcc_counters *counters;
	struct evcc_sampler *sampler;
	struct evcc_totals totals = {1, 1, 1};
	struct evcc_record record;
	struct evcc_count count;
	struct evcc_cpu cpu;
	const int statuses[] = {
		evcc_counters_open(NULL, NULL, 1, NULL, &counters, NULL),
		evcc_counters_open(NULL, specs, 2, NULL, &counters, NULL),
		evcc_counters_open(NULL, specs, SIZE_MAX, NULL, &counters, NULL),
		evcc_counters_open(NULL, specs, 1, NULL, NULL, NULL),
		evcc_sampler_open(NULL, NULL, 1, NULL, &sampler, NULL),
		evcc_sampler_open(NULL, specs, SIZE_MAX, NULL, &sampler, NULL),
		evcc_sampler_open(NULL, specs, 1, NULL, NULL, NULL),
		evcc_counters_open(NULL, specs, 1,
				   &(struct evcc_options){.cpu = &(struct evcc_cpu){0}}, &counters,
				   NULL),
		evcc_counters_start(NULL),
		evcc_counters_stop(NULL),
		evcc_counters_reset(NULL),
		evcc_counters_read(NULL, 0, &count),
		evcc_sampler_start(NULL),
		evcc_sampler_stop(NULL),
		evcc_sampler_fd(NULL),
		evcc_cpu_detect(NULL, &cpu),
		evcc_cpu_detect(evcc_tables(), NULL),
	};

	evcc_sampler_totals(NULL, &totals);
	if (totals.samples || evcc_sampler_next(NULL, &record) || evcc_counters_event(NULL, 0) ||
	    evcc_sampler_event(NULL, 0))
		exit(1);
	for (size_t i = 0; i < sizeof(statuses) / sizeof(statuses[0]); i++)
		printf("%d\n", statuses[i]);
}

int main(int argc, char **argv)
{
	const char *scenario = argc > 1 ? argv[1] : "";

	if (!strncmp(scenario, "attach", 6))
		attach(!strcmp(scenario, "attach-forced"));
	else if (!strcmp(scenario, "resume"))
		resume_commands();
	else if (!strcmp(scenario, "stop"))
		stop_sampling_commands();
	else if (!strcmp(scenario, "fork"))
		fork_with_sampler();
	else
		pass_nulls();
	return 0;
}
