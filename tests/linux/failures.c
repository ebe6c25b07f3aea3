/*
 * Fail each call that an open makes, in turn, and look for what it leaves behind. For each way of
 * opening, print how many opens failed, and the descriptors, rings and blocks that leaked.
 */
#include <errno.h>
#include <evcc/linux.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/syscall.h>

static int calls_left; /* until the one that fails */
static int blocks;

static bool fails(void)
{
	if (--calls_left)
		return false;
	errno = EIO;
	return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
#define WRAP(type, name, parameters, arguments, failure)             \
	type __real_##name parameters;                               \
	type __wrap_##name parameters                                \
	{                                                            \
		return failure ? (type)-1 : __real_##name arguments; \
	}
WRAP(long, syscall, (long n, long a, long b, long c, long d, long e), (n, a, b, c, d, e),
     n == SYS_perf_event_open && fails())
WRAP(int, ioctl, (int fd, unsigned long request, void *value), (fd, request, value), fails())
WRAP(int, epoll_create1, (int flags), (flags), fails())
WRAP(int, epoll_ctl, (int fd, int how, int other, void *event), (fd, how, other, event), fails())
// NOLINTNEXTLINE(performance-no-int-to-ptr): MAP_FAILED
WRAP(void *, mmap, (void *at, size_t size, int may, int flags, int fd, off_t from),
     (at, size, may, flags, fd, from), fails())

void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_realloc(void *block, size_t size)
{
	if (fails())
		return NULL;
	blocks += !block;
	return __real_realloc(block, size);
}

void *__wrap_calloc(size_t count, size_t size)
{
	void *block = __wrap_realloc(NULL, count * size);

	return block ? memset(block, 0, count * size) : NULL;
}

void *__wrap_malloc(size_t size)
{
	return __wrap_realloc(NULL, size);
}

void __wrap_free(void *block)
{
	blocks -= block != NULL;
	__real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static int count_descriptors(void)
{
	int count = 0;

	for (int fd = 0; fd < 1024; fd++)
		count += fcntl(fd, F_GETFD) >= 0;
	return count;
}

static int count_rings(void)
{
	FILE *maps = fopen("/proc/self/maps", "r");
	char line[512];
	int count = 0;

	while (fgets(line, sizeof(line), maps))
		count += strstr(line, "[perf_event]") != NULL;
	fclose(maps);
	return count;
}

static bool open_and_close(bool sampling, enum evcc_target target)
{
	static const char *const specs[] = {"page-faults:u", "task-clock:u"};
	const struct evcc_options options = {.target = target, .ring_pages = 1};
	struct evcc_counters *counters = NULL;
	struct evcc_sampler *sampler = NULL;
	struct evcc_error error;
	const int status =
		sampling ? evcc_sampler_open(evcc_tables(), specs, 2, &options, &sampler, &error)
			 : evcc_counters_open(evcc_tables(), specs, 2, &options, &counters, &error);

	if (status && (counters || sampler || !strstr(error.message, strerror(EIO))))
		printf("not a clean failure: %s\n", error.message);
	evcc_counters_close(counters);
	evcc_sampler_close(sampler);
	return !status;
}

int main(void)
{
	const int descriptors = count_descriptors();

	for (int way = 0; way < 6; way++) {
		int failures = 0;

		/* Past some dozens, the calls only repeat for more CPUs. */
		for (int call = 1; call < 60 && calls_left <= 0; call++) {
			calls_left = call;
			failures += !open_and_close(way % 2, (enum evcc_target)(way / 2));
		}
		calls_left = 0;
		printf("%d %d %d %d\n", failures, count_descriptors() - descriptors, count_rings(),
		       blocks);
	}
	return 0;
}
