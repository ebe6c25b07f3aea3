#include "linux/open/refusal.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct diagnosis {
	enum evcc_cause cause;
	const char *why;
	const char *remedy;
	char text[128]; /* room for a `why` that holds a number */
};

static void diagnose(struct diagnosis *diagnosis, enum evcc_cause cause, const char *why,
		     const char *remedy)
{
	diagnosis->cause = cause;
	diagnosis->why = why;
	diagnosis->remedy = remedy;
}

static void diagnose_paranoid(struct diagnosis *diagnosis, long level, const char *what,
			      const char *remedy)
{
	snprintf(diagnosis->text, sizeof(diagnosis->text),
		 "kernel.perf_event_paranoid is %ld, which forbids %s", level, what);
	diagnose(diagnosis, EVCC_CAUSE_PARANOID, diagnosis->text, remedy);
}

/* Intel's AnyThread bit, which needs the right to watch a whole CPU (intel_pmu_hw_config). */
static bool counts_both_threads(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return evcc_is_intel(plan) && !part->is_outside_cores &&
	       part->encoding.type != PERF_TYPE_HW_CACHE && part->encoding.config >> 21 & 1;
}

/* The kernel's own checks give EACCES, and a seccomp filter usually EPERM. */
static void diagnose_permission(const struct evcc_plan *plan, const struct evcc_part *part,
				int number, struct diagnosis *diagnosis)
{
	const long level = evcc_sysctl(&plan->options, "perf_event_paranoid", 2);

	if (number == EACCES && level > 0 && part->watches_cpus)
		diagnose_paranoid(diagnosis, level,
				  part->opened.system_wide
					  ? "counting system-wide, which this event needs"
					  : "watching whole CPUs",
				  "run as root or with CAP_PERFMON, or have root run: sysctl "
				  "kernel.perf_event_paranoid=0");
	else if (number == EACCES && level > 1 && part->is_outside_cores)
		diagnose_paranoid(
			diagnosis, level, "this PMU, since it cannot leave out kernel mode",
			"run as root, or have root run: sysctl kernel.perf_event_paranoid=1");
	else if (number == EACCES && level > 2)
		diagnose_paranoid(
			diagnosis, level, "all events to ordinary users",
			"run as root, or have root run: sysctl kernel.perf_event_paranoid=2");
	else if (number == EACCES && level > 0 && counts_both_threads(plan, part))
		diagnose_paranoid(
			diagnosis, level, "events that count both threads of a core",
			"run as root, or have root run: sysctl kernel.perf_event_paranoid=0");
	else if (number == EACCES && level > 1 && evcc_part_is_ibs(part))
		diagnose_paranoid(
			diagnosis, level, "IBS, since it sees kernel mode",
			"run as root, or have root run: sysctl kernel.perf_event_paranoid=1");
	else if (number == EACCES && level > 1 && !part->attr.exclude_kernel)
		diagnose_paranoid(diagnosis, level, "kernel mode",
				  "ask for user mode alone (:u), run as root, or have root run: "
				  "sysctl kernel.perf_event_paranoid=1");
	else if (number == EACCES && plan->options.pid)
		diagnose(diagnosis, EVCC_CAUSE_NOT_OWNER,
			 "the process is another user's, or may not be traced",
			 "run as its owner or as root");
	else
		diagnose(diagnosis, EVCC_CAUSE_FORBIDDEN,
			 "a sandbox or security policy forbids perf_event_open",
			 "allow that system call; in a container, add the capability CAP_PERFMON");
}

static bool is_before_linux(const struct evcc_plan *plan, unsigned first, unsigned second)
{
	char release[32];
	const char *at = release;
	uint64_t major;
	uint64_t minor;

	evcc_file_text(&plan->options, "/proc/sys/kernel/osrelease", release, sizeof(release));
	return evcc_take_digits(&at, 10, &major) && *at++ == '.' &&
	       evcc_take_digits(&at, 10, &minor) &&
	       (major < first || (major == first && minor < second));
}

static void diagnose_support(const struct evcc_plan *plan, const struct evcc_part *part, int number,
			     struct diagnosis *diagnosis)
{
	const struct perf_event_attr *attr = &part->attr;
	const long rate =
		attr->freq ? evcc_sysctl(&plan->options, "perf_event_max_sample_rate", 100000) : 0;
	const bool is_absent = number != EINVAL && number != EOPNOTSUPP;

	diagnose(diagnosis, EVCC_CAUSE_UNSUPPORTED, "the PMU's driver does not have this event",
		 "choose another event, or use a newer kernel");
	if (number == EINVAL && attr->freq && attr->sample_freq > (uint64_t)rate) {
		snprintf(diagnosis->text, sizeof(diagnosis->text),
			 "the kernel allows at most %ld samples a second", rate);
		diagnose(diagnosis, EVCC_CAUSE_FREQUENCY, diagnosis->text,
			 "lower the frequency, or raise kernel.perf_event_max_sample_rate");
	} else if (attr->type == PERF_TYPE_SOFTWARE && !(attr->sample_type & PERF_SAMPLE_READ)) {
		diagnosis->why = plan->cgroup ? "this kernel does not have the event, or cannot "
						"keep events to that cgroup"
					      : "this kernel does not have the event";
	} else if (!evcc_part_is_ibs(part) && !part->is_outside_cores &&
		   !evcc_machine_has_pmu(plan)) {
		diagnose(diagnosis, EVCC_CAUSE_NO_PMU, "this machine has no PMU that Linux drives",
			 "in a virtual machine, have the host expose the PMU; software events such "
			 "as cpu-clock and page-faults need none");
	} else if (number == EINVAL && evcc_part_is_ibs(part) && is_before_linux(plan, 6, 2)) {
		/* It had no task context, so it could watch only whole CPUs (amd/ibs.c). */
		diagnosis->why = "before Linux 6.2, IBS cannot follow a task";
		diagnosis->remedy = "use Linux 6.2 or later";
	} else if (number == EINVAL && attr->inherit && attr->sample_type & PERF_SAMPLE_READ &&
		   is_before_linux(plan, 6, 12)) {
		diagnosis->why = "before Linux 6.12, :S cannot follow a task's children";
		diagnosis->remedy = "use Linux 6.12 or later, or sample whole CPUs";
	} else if (attr->precise_ip) {
		diagnosis->why = "the PMU cannot sample this event so precisely";
		diagnosis->remedy = "give fewer p's, or choose an event that is not a precise one";
	} else if (!is_absent && part->is_outside_cores &&
		   (attr->exclude_kernel || attr->exclude_user)) {
		diagnosis->why = "the PMU refuses the event, or counts only in all modes";
		diagnosis->remedy = "leave out the modifier";
	} else if (!is_absent && (attr->exclude_kernel || attr->exclude_user)) {
		diagnosis->why = "the PMU refuses the event, or cannot tell user from kernel mode";
		diagnosis->remedy =
			"count both modes, which needs root or kernel.perf_event_paranoid=1";
	} else if (!is_absent && part->is_outside_cores && !part->watches_cpus && !plan->sampling) {
		diagnosis->why = "the PMU refuses the event, or cannot follow a task";
		diagnosis->remedy = "count it on the whole system";
	} else if (plan->sampling &&
		   (number == EOPNOTSUPP || (!is_absent && part->is_outside_cores))) {
		diagnosis->why = "the PMU cannot sample this event";
		diagnosis->remedy = "count it instead, or sample cpu-clock";
	}
}

int evcc_fail_to_open(const struct evcc_plan *plan, const struct evcc_part *part, int number)
{
	struct diagnosis diagnosis;

	switch (number) {
	case ESRCH:
		return evcc_fail(plan->error, EVCC_CAUSE_NO_PROCESS, number,
				 "check that it is still running", "there is no %s %ld",
				 plan->options.target == EVCC_TARGET_THREAD ? "thread" : "process",
				 (long)plan->options.pid);
	case EACCES:
	case EPERM:
		diagnose_permission(plan, part, number, &diagnosis);
		break;
	case ENOENT:
	case ENODEV:
	case ENXIO:
	case EINVAL:
	case EOPNOTSUPP:
		diagnose_support(plan, part, number, &diagnosis);
		break;
	case ENOSYS:
		diagnose(&diagnosis, EVCC_CAUSE_FORBIDDEN, "this kernel has no perf_event_open",
			 "use a kernel with CONFIG_PERF_EVENTS, outside any emulator or sandbox");
		break;
	case EMFILE:
	case ENFILE:
		diagnose(&diagnosis, EVCC_CAUSE_TOO_MANY_FILES, "too many open files",
			 EVCC_MORE_FILES);
		break;
	case EBUSY:
		diagnose(&diagnosis, EVCC_CAUSE_BUSY, "another program has the PMU to itself",
			 "stop the other profiler");
		break;
	default:
		diagnose(&diagnosis, EVCC_CAUSE_OTHER, strerror(number),
			 "the kernel's log (dmesg) may say more");
	}
	return evcc_fail(plan->error, diagnosis.cause, number, diagnosis.remedy,
			 "cannot open %.200s: %s", evcc_spec_text(plan, part), diagnosis.why);
}

int evcc_fail_to_join(const struct evcc_plan *plan, const struct evcc_part *part, int number)
{
	return evcc_fail(plan->error, EVCC_CAUSE_UNSUPPORTED, number,
			 "make the group smaller, or let it be broken up with {...}:W",
			 "cannot open %.200s: the kernel cannot count it in one group with %.200s",
			 evcc_spec_text(plan, part),
			 evcc_spec_text(plan, &plan->parts[part->opened.leader]));
}
