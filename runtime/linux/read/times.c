#include "linux/read/times.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>

#define NS_A_SECOND UINT64_C(1000000000)

void evcc_timer_start(struct evcc_timer *timer, const struct evcc_session *session)
{
	const struct evcc_plan *plan = &session->plan;

	timer->tasks = &session->tasks;
	timer->target = plan->options.target;
	timer->pid = plan->options.pid;
	timer->cpus = plan->chosen;
	timer->cgroup = plan->options.cpus ? NULL : plan->cgroup;
	/* Another thread may do the reading. */
	if (timer->target == EVCC_TARGET_THREAD && !timer->pid)
		timer->pid = (int)syscall(SYS_gettid);
}

static uint64_t usage_of(int who, bool in_user_mode)
{
	struct rusage usage;
	const struct timeval *time = in_user_mode ? &usage.ru_utime : &usage.ru_stime;

	getrusage(who, &usage);
	return (uint64_t)time->tv_sec * NS_A_SECOND + (uint64_t)time->tv_usec * 1000;
}

static uint64_t ns_of_ticks(uint64_t ticks)
{
	return ticks * (NS_A_SECOND / (uint64_t)sysconf(_SC_CLK_TCK));
}

/* The number that follows this many blanks. */
static uint64_t field_after(const char *text, unsigned blanks)
{
	uint64_t value = 0;

	for (; blanks && *text; text++)
		blanks -= *text == ' ';
	evcc_take_digits(&text, 10, &value);
	return value;
}

/* In proc_pid_stat(5), fields 14 and 15 are a task's times, and 16 and 17 its reaped children's. */
static bool add_task_time(int pid, bool is_thread, bool in_user_mode, uint64_t *time)
{
	const unsigned field = in_user_mode ? 12 : 13;
	const char *after_name;
	char text[1024];
	char path[64];

	snprintf(path, sizeof(path), is_thread ? "/proc/%d/task/%d/stat" : "/proc/%d/stat", pid,
		 pid);
	evcc_file_text(NULL, path, text, sizeof(text));
	after_name = strrchr(text, ')');
	if (after_name)
		*time += ns_of_ticks(field_after(after_name, field) +
				     (is_thread ? 0 : field_after(after_name, field + 2)));
	return after_name;
}

static bool read_task_time(const struct evcc_timer *timer, bool in_user_mode, uint64_t *time)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < timer->tasks->count; i++) {
		if (!add_task_time(timer->tasks->count > 1 ? timer->tasks->ids[i] : timer->pid,
				   timer->target == EVCC_TARGET_THREAD, in_user_mode, &sum))
			return false;
	}
	*time = sum;
	return true;
}

struct cpu_times {
	const char *cpus;
	bool in_user_mode;
	uint64_t ticks;
};

/* cpu3 USER NICE SYSTEM ... */
static bool take_cpu_times(void *context, char *line)
{
	struct cpu_times *times = context;
	const char *rest = line + 3;
	uint64_t cpu;

	if (strncmp(line, "cpu", 3) != 0)
		return false;
	if (evcc_take_digits(&rest, 10, &cpu) && evcc_list_has(times->cpus, cpu))
		times->ticks += times->in_user_mode ? field_after(rest, 1) + field_after(rest, 2)
						    : field_after(rest, 3);
	return true;
}

/* Version 2 of cgroups has "usage_usec N", "user_usec N" and "system_usec N" in cpu.stat. */
static bool read_cgroup_time(const char *cgroup, bool in_user_mode, uint64_t *time)
{
	const char *line;
	char path[PATH_MAX];
	char text[256];

	snprintf(path, sizeof(path), "%s/cpu.stat", cgroup);
	evcc_file_text(NULL, path, text, sizeof(text));
	line = strstr(text, in_user_mode ? "\nuser_usec " : "\nsystem_usec ");
	if (line)
		*time = field_after(line, 1) * 1000;
	return line;
}

bool evcc_timer_read(const struct evcc_timer *timer, enum evcc_tool_event event, uint64_t *time)
{
	const bool in_user_mode = event == EVCC_USER_TIME;
	struct cpu_times times = {timer->cpus, in_user_mode, 0};
	struct timespec now;

	if (event == EVCC_DURATION_TIME) {
		clock_gettime(CLOCK_MONOTONIC, &now);
		*time = (uint64_t)now.tv_sec * NS_A_SECOND + (uint64_t)now.tv_nsec;
	} else if (timer->target == EVCC_TARGET_CGROUP) {
		return timer->cgroup && read_cgroup_time(timer->cgroup, in_user_mode, time);
	} else if (timer->target == EVCC_TARGET_SYSTEM || timer->target == EVCC_TARGET_CPUS) {
		if (!evcc_file_lines(NULL, "/proc/stat", take_cpu_times, &times))
			return false;
		*time = ns_of_ticks(times.ticks);
	} else if (timer->pid) {
		return read_task_time(timer, in_user_mode, time);
	} else {
		*time = usage_of(RUSAGE_CHILDREN, in_user_mode) +
			(timer->target == EVCC_TARGET_PROCESS ? usage_of(RUSAGE_SELF, in_user_mode)
							      : 0);
	}
	return true;
}
