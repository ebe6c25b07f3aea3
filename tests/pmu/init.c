/*
 * The guest's only process. It measures a known loop and prints lines for run.py, each a '@', a
 * key and the results. Run as a command, it does the loop for as many turns as its argument says.
 */
#include <evcc/linux.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NOBODY 65534
#define TURNS 5000000

/* Two instructions a turn. */
__attribute__((noinline)) static void spin(uint64_t turns)
{
	__asm__ volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(turns) : : "cc");
}

static void count_loop(const char *key, const char *const *specs, size_t count, uint64_t turns)
{
	struct evcc_counters *counters;
	struct evcc_error error;
	struct evcc_count result;

	if (evcc_counters_open(evcc_tables(), specs, count, NULL, &counters, &error)) {
		printf("@%s %s\n", key, error.message);
		return;
	}
	evcc_counters_start(counters);
	spin(turns);
	evcc_counters_stop(counters);
	for (size_t i = 0; !evcc_counters_read(counters, i, &result); i++)
		printf("@%s %s %" PRIu64 " %d %d\n", key, result.event->label, result.value,
		       result.scaled, result.never_ran);
	evcc_counters_close(counters);
}

static void sample_loop(const char *key, const char *spec)
{
	const struct evcc_options options = {.call_chains = true};
	struct evcc_sampler *sampler;
	struct evcc_error error;
	struct evcc_record record;
	struct evcc_totals totals;
	int inside = 0;

	if (evcc_sampler_open(evcc_tables(), &spec, 1, &options, &sampler, &error)) {
		printf("@%s %s\n", key, error.message);
		return;
	}
	evcc_sampler_start(sampler);
	spin(TURNS);
	evcc_sampler_stop(sampler);
	while (evcc_sampler_next(sampler, &record))
		inside += record.is_sample && record.ip - (uintptr_t)spin < 16 &&
			  record.chain_length > 1;
	evcc_sampler_totals(sampler, &totals);
	printf("@%s %d %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", key, inside, totals.samples,
	       totals.lost, totals.throttled);
	evcc_sampler_close(sampler);
}

static unsigned kernel_reads;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
ssize_t __real_read(int fd, void *buffer, size_t size);

ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	kernel_reads++;
	return __real_read(fd, buffer, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/*
 * For each event: its count over the loop, the time over it, and how far the kernel's own is ahead.
 */
static void read_while_running(const char *key, const char *const *specs, size_t count,
			       uint64_t turns)
{
	struct evcc_count before[14];
	struct evcc_count after[14];
	struct evcc_count stopped[14];
	struct evcc_counters *counters;
	unsigned reads;

	if (evcc_counters_open(evcc_tables(), specs, count, NULL, &counters, NULL))
		return;
	evcc_counters_start(counters);
	kernel_reads = 0;
	evcc_counters_read_all(counters, before, count);
	spin(turns);
	evcc_counters_read_all(counters, after, count);
	reads = kernel_reads;
	evcc_counters_stop(counters);
	evcc_counters_read_all(counters, stopped, count);
	for (size_t i = 0; i < count; i++)
		printf("@%s %u %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", key, reads,
		       after[i].value - before[i].value, after[i].enabled - before[i].enabled,
		       stopped[i].raw - after[i].raw, stopped[i].enabled - after[i].enabled);
	evcc_counters_close(counters);
}

static void run_evprof(const char *key, uid_t user, const char *const *arguments)
{
	char line[1024];
	int ends[2];
	FILE *output;

	if (pipe(ends))
		return;
	if (!fork()) {
		dup2(ends[1], STDERR_FILENO);
		_exit(setuid(user) || execv("/evprof", (char *const *)arguments));
	}
	close(ends[1]);
	output = fdopen(ends[0], "r");
	while (fgets(line, sizeof(line), output))
		printf("@%s %s", key, line);
	fclose(output);
	wait(NULL);
}

#define EVPROF(key, user, ...) \
	run_evprof(key, user, (const char *const[]){"evprof", __VA_ARGS__, NULL})

static void set_sysctl(const char *path, int value)
{
	FILE *file = fopen(path, "w");

	fprintf(file, "%d\n", value);
	fclose(file);
}

static void use_library(void)
{
	const char *const pair[] = {"INST_RETIRED:u", "cpu_cycles:u"};
	const char *many[14];
	struct evcc_cpu cpu;

	printf("@cpu %s\n", evcc_cpu_detect(evcc_tables(), &cpu) ? "unknown" : cpu.name);
	count_loop("short", pair, 2, TURNS);
	count_loop("long", pair, 2, 2 * TURNS);
	for (size_t i = 0; i < 14; i++)
		many[i] = pair[0];
	count_loop("multiplexed", many, 14, 40 * TURNS);
	count_loop("starved", many, 14, 1000);
	read_while_running("through_kernel", pair, 2, TURNS);
	set_sysctl("/proc/sys/kernel/perf_user_access", 1);
	read_while_running("user_reads", pair, 2, TURNS);
	read_while_running("user_reads_multiplexed", many, 14, 40 * TURNS);
	sample_loop("sampled", "CPU_CYCLES:100000:u");
	set_sysctl("/proc/sys/kernel/perf_event_max_sample_rate", 10000);
	sample_loop("throttled", "cycles:10000:u");
}

static void use_evprof(void)
{
	EVPROF("stat", 0, "stat", "-e", "INST_RETIRED:u,CPU_CYCLES:u,instructions:u", "/init",
	       "5000000");
	EVPROF("stat", 0, "stat", "-e", "INST_RETIRED:u,CPU_CYCLES:u,instructions:u", "/init",
	       "6000000");
	EVPROF("default", 0, "stat", "/init", "5000000");
	EVPROF("metric", 0, "stat", "-M", "ipc", "/init", "5000000");
	EVPROF("record", 0, "record", "-F", "1000", "/init", "50000000");
	EVPROF("unsupported", 0, "stat", "-e", "node-loads", "/init", "1");
	set_sysctl("/proc/sys/kernel/perf_event_paranoid", 3);
	EVPROF("forbidden", NOBODY, "stat", "/init", "1");
	set_sysctl("/proc/sys/kernel/perf_event_paranoid", 2);
	EVPROF("ordinary", NOBODY, "record", "-g", "-e", "CPU_CYCLES:1000000", "/init", "5000000");
}

int main(int argc, char **argv)
{
	if (getpid() != 1) {
		spin(argc > 1 ? strtoull(argv[1], NULL, 10) : 1);
		return 0;
	}
	setvbuf(stdout, NULL, _IOLBF, 0);
	mkdir("/proc", 0555);
	mkdir("/sys", 0555);
	mkdir("/tmp", 0777);
	if (mount("proc", "/proc", "proc", 0, NULL) || mount("sysfs", "/sys", "sysfs", 0, NULL) ||
	    chmod("/", 0755) || chmod("/tmp", 0777) || chdir("/tmp"))
		perror("init");
	use_library();
	use_evprof();
	puts("@done");
	return reboot(RB_POWER_OFF);
}
