/* Arm v6 to v8: the code is the whole config (drivers/perf/arm_*pmu*.c). */
#include "core/schemes/scheme.h"

int evcc_encode_arm(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	evcc_give_config(encoding, EVCC_TYPE_RAW, encoding->code);
	if (cpu->row->scheme >= EVCC_SCHEME_ARMV7)
		evcc_give_register(encoding, "pmevtyper",
				   encoding->code | (uint64_t)encoding->exclude_kernel << 31 |
					   (uint64_t)encoding->exclude_user << 30);
	return 0;
}
