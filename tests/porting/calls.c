/* evcc_attr's promises to its caller, on a made-up Silvermont. The argument names a check. */
#undef NDEBUG
#include <assert.h>
#include <evcc/linux.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define THREADS 4

extern unsigned detections;
const struct evcc_db *other_tables(void);

static int count(const char *spec, struct perf_event_attr *attr)
{
	return evcc_attr(evcc_tables(), spec, EVCC_COUNTING, attr, NULL);
}

static void check_other_fields(void)
{
	const struct perf_event_attr own = {.size = sizeof(own),
					    .disabled = 1,
					    .inherit = 1,
					    .enable_on_exec = 1,
					    .read_format = PERF_FORMAT_GROUP,
					    .sample_type = PERF_SAMPLE_IP,
					    .wakeup_events = 3,
					    .branch_sample_type = PERF_SAMPLE_BRANCH_ANY};
	struct perf_event_attr attr = own;
	struct perf_event_attr wanted = own;
	struct evcc_error error;

	/* Nothing of one event may be left in the next. */
	assert(!evcc_attr(evcc_tables(), "{cpu/config=1,config1=2,config2=3,freq=9/kppGID}:e", 0,
			  &attr, NULL));
	assert(attr.config2 == 3 && attr.freq && attr.precise_ip == 2 && attr.exclusive);
	memset(&error, 'x', sizeof(error));
	assert(!evcc_attr(evcc_tables(), "LOADS", EVCC_COUNTING | EVCC_REGISTERS, &attr, &error));
	wanted.type = PERF_TYPE_RAW;
	wanted.config = 0x10;
	assert(!memcmp(&attr, &wanted, sizeof(attr)));
	assert(error.cause == EVCC_CAUSE_NONE && !error.message[0] && !error.remedy[0]);

	assert(count("nothing", &attr) == EVCC_UNKNOWN_EVENT);
	assert(count(NULL, &attr) == EVCC_BAD_ARGUMENT &&
	       count("LOADS", NULL) == EVCC_BAD_ARGUMENT);
	assert(evcc_attr(evcc_tables(), "LOADS", 4, &attr, &error) == EVCC_BAD_ARGUMENT);
	assert(!memcmp(&attr, &wanted, sizeof(attr)));
	assert(!count("LOADS/no-inherit/", &attr) && !attr.inherit);
}

/* Each attr ends where a page begins that may not be touched. */
static void check_sizes(void)
{
	static const uint32_t sizes[] = {64, 72, 80, 96, 104, 112, 120, 128, 136, 144, 256};
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct perf_event_attr *attr;

	assert(pages != MAP_FAILED && !mprotect(pages + page, page, PROT_NONE));
	for (size_t i = 0; i < sizeof(sizes) / sizeof(sizes[0]); i++) {
		const unsigned char *bytes = memset(pages + page - sizes[i], 0xaa, sizes[i]);

		attr = (void *)bytes;
		attr->size = sizes[i];
		assert(!count("LOADS:u", attr));
		assert(attr->size == sizes[i] && attr->config == 0x10 && attr->exclude_kernel);
		/* config2 and config3 are the event's. */
		for (size_t at = 64; at < sizes[i]; at++)
			assert(bytes[at] == (at / 8 == 8 || at / 8 == 16 ? 0 : 0xaa));
		assert(count("cpu/config=1,config2=5/", attr) ==
		       (sizes[i] < 72 ? EVCC_BAD_ARGUMENT : 0));
	}
	attr = memset(pages + page - 72, 0, 72);
	assert(!count("LOADS", attr) && attr->size > 72 && attr->size <= 128);
	memset(attr, 0xff, 72);
	assert(!count("LOADS", attr));
	assert(!memcmp(attr, &(struct perf_event_attr){.type = 4, .size = 72, .config = 0x10}, 72));
}

/* Every path, on three sets of tables, from the very first call. */
static void *ask_everything(void *start)
{
	const struct evcc_db *const dbs[] = {evcc_tables(), other_tables(), NULL};
	struct perf_event_attr attr = {0};
	char spec[32];

	if (start)
		pthread_barrier_wait(start);
	for (unsigned i = 0; i < 3 * 255; i++) {
		const uint64_t code = i % 3 ? 0x20 : 0x10;
		const struct evcc_db *db = dbs[i % 3];

		assert(!evcc_attr(db, "task-clock", EVCC_COUNTING, &attr, NULL));
		assert(attr.type == PERF_TYPE_SOFTWARE && attr.config == PERF_COUNT_SW_TASK_CLOCK);
		if (!db) {
			assert(i > 3 ||
			       evcc_attr(db, "LOADS", 0, &attr, NULL) == EVCC_UNKNOWN_EVENT);
			continue;
		}
		assert(!evcc_attr(db, "LOADS", 0, &attr, NULL) && attr.config == code);
		snprintf(spec, sizeof(spec), "LOADS:c=%u", i / 3);
		for (unsigned flags = 0; flags <= EVCC_COUNTING; flags++) {
			assert(!evcc_attr(db, spec, flags, &attr, NULL));
			assert(attr.config == (code | i / 3 << 24));
			assert(flags ? !attr.sample_period : attr.sample_period > 0);
		}
	}
	return NULL;
}

static void check_tables(void)
{
	struct perf_event_attr attr = {0};
	char spec[32];

	ask_everything(NULL);
	/* More specs than can be remembered. */
	for (unsigned i = 0; i < 2 * 3000; i++) {
		snprintf(spec, sizeof(spec), "LOADS:%u", 1000 + i % 3000);
		assert(!evcc_attr(evcc_tables(), spec, 0, &attr, NULL));
		assert(attr.sample_period == 1000 + i % 3000);
	}
	assert(detections == 3);
}

static void check_threads(void)
{
	pthread_t threads[THREADS];
	pthread_barrier_t start;

	pthread_barrier_init(&start, NULL, THREADS);
	for (size_t i = 0; i < THREADS; i++)
		assert(!pthread_create(&threads[i], NULL, ask_everything, &start));
	for (size_t i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
}

/* A first call that could not read sysfs must not decide what later ones say. */
static void check_files(void)
{
	struct perf_event_attr attr = {0};
	const int lowest = dup(1);
	struct rlimit usual;
	struct rlimit few;

	assert(!close(lowest) && !getrlimit(RLIMIT_NOFILE, &usual));
	few = (struct rlimit){(rlim_t)lowest + 1, usual.rlim_max};
	assert(!setrlimit(RLIMIT_NOFILE, &few));
	assert(count("LOADS:c=1:inv", &attr) == EVCC_SYSTEM);
	assert(!setrlimit(RLIMIT_NOFILE, &usual));
	assert(count("LOADS:c=1:inv", &attr) == EVCC_UNAVAILABLE);
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(void);
	} checks[] = {{"fields", check_other_fields},
		      {"sizes", check_sizes},
		      {"tables", check_tables},
		      {"threads", check_threads},
		      {"files", check_files}};

	for (size_t i = 0; argc == 2 && i < sizeof(checks) / sizeof(checks[0]); i++) {
		if (!strcmp(argv[1], checks[i].name)) {
			checks[i].run();
			return 0;
		}
	}
	return 2;
}
