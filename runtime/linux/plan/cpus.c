/* Which CPUs each part is opened on. Counting follows the task; sampling needs a ring on each. */
#include "linux/plan/steps.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The CPUs that the part's PMU serves, as a list; null for all. */
static const char *cpus_of_pmu(const struct evcc_plan *plan, const struct evcc_part *part)
{
	for (size_t i = 0; i < plan->pmu_count; i++) {
		if (!strcmp(plan->pmus[i].name, part->opened.pmu))
			return plan->pmus[i].cpus;
	}
	return NULL;
}

/* Store the CPUs that are in both lists, unless `cpus` is null, and return how many there are. */
static size_t list_common(const char *list, const char *other, int *cpus)
{
	size_t count = 0;
	uint64_t low;
	uint64_t high;

	while (evcc_range_next(&list, &low, &high)) {
		for (; low <= high && low <= UINT16_MAX; low++) {
			if (other && !evcc_list_has(other, low))
				continue;
			if (cpus)
				cpus[count] = (int)low;
			count++;
		}
	}
	return count;
}

int evcc_choose_cpus(struct evcc_plan *plan)
{
	char online[4096];

	if (!plan->sampling)
		return 0;
	if (!evcc_file_text(&plan->options, "/sys/devices/system/cpu/online", online,
			    sizeof(online)))
		return evcc_fail_to(plan->error, "read /sys/devices/system/cpu/online");
	for (struct evcc_part *part = plan->parts; part < plan->parts + plan->part_count; part++) {
		const char *served = cpus_of_pmu(plan, part);

		part->opened.cpu_count = list_common(online, served, NULL);
		if (!part->opened.cpu_count)
			return evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, ENODEV, "",
					 "cannot open %.200s: none of its CPUs is online",
					 evcc_spec_text(plan, part));
		part->opened.cpus = part->cpus =
			calloc(part->opened.cpu_count, sizeof(*part->cpus));
		if (!part->cpus)
			return evcc_fail_to(plan->error, "allocate memory");
		list_common(online, served, part->cpus);
	}
	return 0;
}
