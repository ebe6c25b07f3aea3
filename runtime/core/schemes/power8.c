/* POWER8 and POWER9, where the code is perf's (arch/powerpc/perf/isa207-common.[ch]). */
#include "core/schemes/scheme.h"

#define POWER8_MARKED 0x100U
#define POWER8_L1 0x400000U

/* On POWER8, two events take a fabric response to match in place of a threshold. */
static bool power8_matches_fabric(uint32_t code)
{
	return (code & 0xff0fe) == 0x30056 || (code & 0xff0fe) == 0x4f052;
}

int evcc_encode_power8(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	/* OProfile's codes have 32 bits, so its masks hold the threshold's start and stop. */
	const uint64_t config = encoding->code | (uint64_t)encoding->mask << 32;
	const bool power9 = cpu->row->scheme == EVCC_SCHEME_POWER9;
	const uint32_t code = (uint32_t)config;
	const uint32_t pmc = code >> 16 & 0xf;
	const uint64_t control = config >> 32 & 0xff;
	uint64_t mmcr1 = 0;
	uint64_t mmcra = 0;
	unsigned counter;

	evcc_keep_to_counters(encoding, pmc ? UINT32_C(1) << (pmc - 1) : 0xf);
	counter = (unsigned)encoding->counter;
	if (counter < 4) {
		mmcr1 = power9 ? (code >> 10 & 3) << (6 - 2 * counter)
			       : (code >> 11 & 1) << (3 - counter);
		mmcr1 = (mmcr1 | (code >> 12 & 0xf) << (28 - 4 * counter)) << 32 |
			(code & 0xff) << (24 - 8 * counter);
	}
	if (power9 || code & POWER8_L1)
		mmcr1 |= (uint64_t)(code >> 20 & 3) << 46;
	if (code & POWER8_MARKED)
		mmcra = 1 | (code >> 24 & 3) << 1 | (code >> 26 & 7) << 4;
	if (!power9 && power8_matches_fabric(code))
		mmcr1 |= control << 36;
	else
		mmcra |= control << 8 | code >> 29 << 16 |
			 (config >> 40 & 0x3ff) << (power9 ? 45 : 32);
	evcc_give_config(encoding, EVCC_TYPE_RAW, config);
	evcc_give_register(encoding, "mmcr1", mmcr1);
	evcc_give_register(encoding, "mmcra", mmcra);
	evcc_give_mmcr0_control(encoding);
	return 0;
}

/* There is one threshold, one way of marking and one L1 qualifier (isa207_get_constraint). */
bool evcc_power8_clash(const struct evcc_encoding *a, const struct evcc_encoding *b)
{
	const uint32_t both = (uint32_t)(a->config & b->config);
	const uint32_t apart = (uint32_t)(a->config ^ b->config);

	return evcc_values_conflict(a->config >> 29, b->config >> 29) ||
	       (both & POWER8_MARKED && apart >> 24 & 0x1f) ||
	       (both & POWER8_L1 && apart >> 20 & 3) ||
	       evcc_values_conflict(a->config >> 20 & 3, b->config >> 20 & 3);
}
