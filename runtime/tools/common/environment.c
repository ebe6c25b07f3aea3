#include "tools/common/environment.h"

#include <stdlib.h>

static const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}

struct machine_variables read_machine_variables(void)
{
	return (struct machine_variables){variable("SYSFS_PATH"), variable("PROCFS_PATH"),
					  variable("PERF_CPUID")};
}
