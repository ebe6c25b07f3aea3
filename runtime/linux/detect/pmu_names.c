/* evcc_cpu.pmu stays valid for ever, so names from sysfs are kept here. */
#include "linux/detect/machine.h"

#include <string.h>

#define KEPT_NAMES (4 * EVCC_MAX_CORES)

enum kept_state {
	KEPT_FREE,
	KEPT_CLAIMED,
	KEPT_READY
};

/* With no lock, two threads may each keep the same name; that costs only a slot. */
const char *evcc_keep_pmu_name(const char *name)
{
	static char names[KEPT_NAMES][sizeof(((struct evcc_core_pmu *)0)->name)];
	static int states[KEPT_NAMES];

	for (size_t i = 0; name[0] && i < KEPT_NAMES; i++) {
		int state = KEPT_FREE;

		if (__atomic_compare_exchange_n(&states[i], &state, KEPT_CLAIMED, false,
						__ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) {
			memcpy(names[i], name, strnlen(name, sizeof(names[i]) - 1));
			__atomic_store_n(&states[i], KEPT_READY, __ATOMIC_RELEASE);
			return names[i];
		}
		if (state == KEPT_READY && !strcmp(names[i], name))
			return names[i];
	}
	return "";
}
