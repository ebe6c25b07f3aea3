/*
 * Ask libpfm4 for perf_event_attr. With a PMU's name, print each of its events and masks; with
 * "pmus", each PMU and whether it is a core one. Otherwise answer the specs on standard input with
 * type, config, config1, exclude_user, exclude_kernel and the full string, or with nothing.
 */
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void answer(const char *spec)
{
	struct perf_event_attr attr = {0};
	char *full = NULL;
	pfm_perf_encode_arg_t request = {.attr = &attr, .fstr = &full, .size = sizeof(request)};

	if (!pfm_get_os_event_encoding(spec, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT_EXT, &request))
		printf("%s %u %llu %llu %d %d %s\n", spec, attr.type,
		       (unsigned long long)attr.config, (unsigned long long)attr.config1,
		       attr.exclude_user, attr.exclude_kernel, full);
	free(full);
}

static void print_names(int index)
{
	pfm_event_info_t event = {.size = sizeof(event)};

	if (pfm_get_event_info(index, PFM_OS_NONE, &event))
		return;
	puts(event.name);
	for (int i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t mask = {.size = sizeof(mask)};

		if (!pfm_get_event_attr_info(index, i, PFM_OS_NONE, &mask) &&
		    mask.type == PFM_ATTR_UMASK)
			printf("%s:%s\n", event.name, mask.name);
	}
}

int main(int argc, char **argv)
{
	char line[1024];

	if (pfm_initialize())
		return 1;
	while (argc == 1 && scanf("%1023s", line) == 1)
		answer(line);
	for (int id = PFM_PMU_NONE; argc > 1 && id < PFM_PMU_MAX; id++) {
		pfm_pmu_info_t pmu = {.size = sizeof(pmu)};

		if (pfm_get_pmu_info((pfm_pmu_t)id, &pmu))
			continue;
		if (!strcmp(argv[1], "pmus"))
			printf("%s %d\n", pmu.name, (int)pmu.type);
		for (int index = pmu.first_event; !strcmp(argv[1], pmu.name) && index != -1;
		     index = pfm_get_event_next(index))
			print_names(index);
	}
	pfm_terminate();
	return 0;
}
