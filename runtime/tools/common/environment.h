/* perf's variables, for a container that has the host's /sys and /proc in other places. */
#ifndef TOOLS_COMMON_ENVIRONMENT_H
#define TOOLS_COMMON_ENVIRONMENT_H

/* Each is null if it is unset or empty. */
struct machine_variables {
	const char *sysfs, *procfs, *cpuid;
};

struct machine_variables read_machine_variables(void);

#endif
