#include "families.h"

bool machine_has_family(struct families *families, const struct evcc_uncore *event)
{
	bool is_present;

	for (size_t i = 0; i < families->count; i++) {
		if (families->known[i].pmu == event->pmu &&
		    families->known[i].compat == event->compat)
			return families->known[i].is_present;
	}
	is_present = evcc_uncore_boxes(families->where, event) != 0;
	if (families->count < MOST_FAMILIES) {
		families->known[families->count].pmu = event->pmu;
		families->known[families->count].compat = event->compat;
		families->known[families->count++].is_present = is_present;
	}
	return is_present;
}
