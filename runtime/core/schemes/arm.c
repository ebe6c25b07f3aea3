/* Arm v6 to v8: the code is the whole config (drivers/perf/arm_*pmu*.c). */
#include "core/schemes/scheme.h"

#define ARMV7_CYCLES 0xff
#define ARM_FIRST_PRIVATE 0x40

/* Counter 2 counts cycles and has no select. */
int evcc_encode_armv6(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const unsigned counter = encoding->counter & 3;
	const uint32_t select = counter < 2 ? (uint32_t)encoding->code << (20 - 8 * counter) : 0;

	evcc_give_register(encoding, "pmcr", select | (encoding->period ? 16U << counter : 0) | 1);
	return evcc_encode_plain(cpu, encoding);
}

/* Counter 0 counts cycles and has no select. The first PMU has two more, the second four. */
int evcc_encode_xscale(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const unsigned counter = encoding->counter & 7;
	const uint64_t select = counter ? encoding->code << 8 * (counter - 1) : 0;
	const uint32_t sampling = encoding->period != 0;

	if (cpu->row->counters > 3) {
		evcc_give_register(encoding, "evtsel", select);
		evcc_give_register(encoding, "inten", sampling << counter);
	} else {
		evcc_give_register(encoding, "pmnc",
				   select << 12 | sampling << (counter ? 3 + counter : 6) | 1);
	}
	return evcc_encode_plain(cpu, encoding);
}

int evcc_encode_arm(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint32_t modes =
		(uint32_t)encoding->exclude_kernel << 31 | (uint32_t)encoding->exclude_user << 30;

	if (evcc_lacks_common(cpu, encoding->code))
		return evcc_scheme_refuse(
			encoding, EVCC_UNAVAILABLE,
			"this machine lacks the event: the kernel does not list it in sysfs");
	if (cpu->row->scheme != EVCC_SCHEME_ARMV8 && encoding->code == ARMV7_CYCLES) {
		evcc_give_register(encoding, "pmccfiltr", modes);
	} else if (cpu->row->scheme == EVCC_SCHEME_SCORPION &&
		   encoding->code >= ARM_FIRST_PRIVATE) {
		/* The files number these in sequence; the hardware wants a region and a group. */
		return evcc_encode_none(cpu, encoding);
	} else {
		evcc_give_register(encoding, "pmevtyper", encoding->code | modes);
	}
	return evcc_encode_plain(cpu, encoding);
}
