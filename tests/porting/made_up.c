/* Linked with --wrap=evcc_choose_kinds, so that detection finds the machine of the environment. */
#include "linux/plan/steps.h"

#include <stdlib.h>

unsigned detections;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(evcc_choose_kinds) __real_evcc_choose_kinds, __wrap_evcc_choose_kinds;

static struct evcc_id id;

__attribute__((constructor)) static void read_id(void)
{
	if (getenv("PERF_CPUID") && evcc_id_parse(getenv("PERF_CPUID"), &id))
		abort();
}

int __wrap_evcc_choose_kinds(struct evcc_plan *plan)
{
	plan->options.sysfs = getenv("SYSFS_PATH");
	plan->options.procfs = getenv("PROCFS_PATH");
	plan->options.id = getenv("PERF_CPUID") ? &id : NULL;
	__atomic_fetch_add(&detections, 1, __ATOMIC_RELAXED);
	return __real_evcc_choose_kinds(plan);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
