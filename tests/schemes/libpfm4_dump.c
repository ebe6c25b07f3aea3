/* Print each event and mask of the PMU in LIBPFM_FORCE_PMU, with libpfm4's register values. */
#include <inttypes.h>
#include <perfmon/pfmlib.h>
#include <stdio.h>

static void print_event(const char *event, const char *mask)
{
	uint64_t codes[8] = {0};
	pfm_pmu_encode_arg_t request = {.codes = codes, .count = 8, .size = sizeof(request)};
	char spec[512];

	snprintf(spec, sizeof(spec), "%s%s%s", event, mask[0] ? ":" : "", mask);
	if (pfm_get_os_event_encoding(spec, PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &request) ==
	    PFM_SUCCESS)
		printf("%s\t%s\t%" PRIx64 "\t%" PRIx64 "\n", event, mask, codes[0], codes[1]);
}

static void print_masks(int index)
{
	pfm_event_info_t event = {.size = sizeof(event)};

	if (pfm_get_event_info(index, PFM_OS_NONE, &event) != PFM_SUCCESS)
		return;
	print_event(event.name, "");
	for (int i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t mask = {.size = sizeof(mask)};

		if (pfm_get_event_attr_info(index, i, PFM_OS_NONE, &mask) == PFM_SUCCESS &&
		    mask.type == PFM_ATTR_UMASK)
			print_event(event.name, mask.name);
	}
}

int main(void)
{
	if (pfm_initialize() != PFM_SUCCESS)
		return 1;
	for (int id = PFM_PMU_NONE; id < PFM_PMU_MAX; id++) {
		pfm_pmu_info_t pmu = {.size = sizeof(pmu)};

		if (pfm_get_pmu_info((pfm_pmu_t)id, &pmu) != PFM_SUCCESS || !pmu.is_present)
			continue;
		for (int index = pmu.first_event; index != -1; index = pfm_get_event_next(index))
			print_masks(index);
	}
	pfm_terminate();
	return 0;
}
