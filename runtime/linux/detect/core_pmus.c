/* Finding the PMUs that each serve one kind of core. */
#include "linux/detect/machine.h"

#include <string.h>

struct pmu_search {
	const struct evcc_options *where;
	struct evcc_core_pmu *pmus;
	size_t count;
};

static uint64_t first_cpu_of(const struct evcc_core_pmu *pmu)
{
	const char *list = pmu->cpus;
	uint64_t first;

	return evcc_take_digits(&list, 10, &first) ? first : UINT64_MAX;
}

/* A server has hundreds of these, which need not be opened to see that they are no cores. */
static bool is_outside_cores(const char *name)
{
	static const char starts[][9] = {"uncore_", "amd_",    "hisi_", "arm_cmn", "ali_drw",
					 "nest_",   "cstate_", "power", "msr"};

	for (size_t i = 0; i < sizeof(starts) / sizeof(starts[0]); i++) {
		if (!strncmp(name, starts[i], strlen(starts[i])))
			return true;
	}
	return false;
}

/* Only a core's PMU has `cpus`; the others have `cpumask`. It is empty if all are offline. */
static void take_core_pmu(void *context, const char *name)
{
	struct pmu_search *search = context;
	struct evcc_core_pmu pmu;
	size_t at = search->count;

	if (at == EVCC_MAX_CORES || is_outside_cores(name) || strlen(name) >= sizeof(pmu.name) ||
	    !evcc_pmu_text(search->where, name, "cpus", pmu.cpus, sizeof(pmu.cpus)) || !pmu.cpus[0])
		return;
	memcpy(pmu.name, name, strlen(name) + 1);
	for (; at && first_cpu_of(&search->pmus[at - 1]) > first_cpu_of(&pmu); at--)
		search->pmus[at] = search->pmus[at - 1];
	search->pmus[at] = pmu;
	search->count++;
}

size_t evcc_core_pmus(const struct evcc_options *where, struct evcc_core_pmu *pmus)
{
	struct pmu_search search = {where, pmus, 0};

	evcc_pmu_names(where, NULL, NULL, take_core_pmu, &search);
	return search.count;
}
