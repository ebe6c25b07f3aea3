/*
 * Print user_time and system_time, where files and resource usage are made up. A file below
 * DIRECTORY/before, and after the start one below DIRECTORY/after, stands in for the real one.
 */
#include <evcc/linux.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/vfs.h>

static const char *directory;
static bool has_started;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
int __real_open(const char *path, int flags, ...);

int __wrap_open(const char *path, int flags, ...)
{
	char made_up[PATH_MAX];
	int fd;

	snprintf(made_up, sizeof(made_up), "%s/%s%s", directory, has_started ? "after" : "before",
		 path);
	fd = __real_open(made_up, flags);
	return fd >= 0 ? fd : __real_open(path, flags);
}

int __wrap_statfs(const char *path, struct statfs *system)
{
	(void)path;
	system->f_type = CGROUP2_SUPER_MAGIC;
	return 0;
}

int __wrap_getrusage(int who, struct rusage *usage)
{
	const struct rusage own = {.ru_utime = {1, 2}, .ru_stime = {3, 4}};
	const struct rusage children = {.ru_utime = {10, 20}, .ru_stime = {30, 40}};

	*usage = !has_started ? (struct rusage){0} : who == RUSAGE_SELF ? own : children;
	return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* usage: times DIRECTORY TARGET CPUS CGROUP [PID [PID]], where CPUS and CGROUP may be empty */
int main(int argc, char **argv)
{
	static const char *const specs[] = {"user_time", "system_time"};
	struct evcc_options options = {0};
	struct evcc_counters *counters;
	struct evcc_count counts[2];
	int32_t pids[2];

	if (argc < 5 || argc > 7)
		return 2;
	directory = argv[1];
	options.target = (enum evcc_target)strtol(argv[2], NULL, 10);
	options.cpus = argv[3][0] ? argv[3] : NULL;
	options.cgroup = argv[4][0] ? argv[4] : NULL;
	for (int i = 5; i < argc; i++)
		pids[options.pid_count++] = (int32_t)strtol(argv[i], NULL, 10);
	options.pids = options.pid_count ? pids : NULL;
	if (evcc_counters_open(NULL, specs, 2, &options, &counters, NULL) ||
	    evcc_counters_start(counters))
		return 1;
	has_started = true;
	if (evcc_counters_read_all(counters, counts, 2))
		return 1;
	for (size_t i = 0; i < 2; i++)
		printf(counts[i].never_ran ? "null\n" : "%" PRIu64 "\n", counts[i].value);
	evcc_counters_close(counters);
	return 0;
}
