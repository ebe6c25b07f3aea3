/* 32-bit PowerPC (arch/powerpc/perf/core-fsl-emb.c and mpc7450-pmu.c). */
#include "core/schemes/scheme.h"

/* Above this, a select means something else on each counter. */
#define PPC7450_LAST_SHARED 22

/* PMLCa and MMCR0 have these three in the same places. */
static uint32_t powerpc_controls(const struct evcc_encoding *encoding)
{
	return (uint32_t)encoding->exclude_kernel << 30 | (uint32_t)encoding->exclude_user << 29 |
	       (uint32_t)(encoding->period != 0) << 26;
}

void evcc_give_mmcr0_control(struct evcc_encoding *encoding)
{
	/* To sample: freeze on overflow, and let this counter's overflow count as one. */
	const uint32_t overflow = UINT32_C(1) << 25 | (encoding->counter ? 0x4000 : 0x8000);

	evcc_give_register(encoding, "mmcr0_control",
			   powerpc_controls(encoding) | (encoding->period ? overflow : 0));
}

int evcc_encode_e500(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	evcc_give_register(encoding, "pmlca", encoding->code << 16 | powerpc_controls(encoding));
	return evcc_encode_plain(cpu, encoding);
}

int evcc_encode_ppc7450(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	static const uint8_t shifts[] = {6, 0, 27, 22, 17, 11};
	static const uint8_t widths[] = {7, 6, 5, 5, 5, 6};
	const uint32_t code = (uint32_t)encoding->code;
	const uint32_t listed = (uint32_t)encoding->counters;
	unsigned counter;

	if (code > PPC7450_LAST_SHARED)
		evcc_keep_to_counters(encoding, listed & (0 - listed));
	counter = (unsigned)encoding->counter;
	if (counter >= sizeof(shifts) || code >> widths[counter])
		return evcc_encode_none(cpu, encoding);
	evcc_give_config(encoding, EVCC_TYPE_RAW, code | (counter + 1) << 8);
	evcc_give_register(encoding, counter < 2 ? "mmcr0" : "mmcr1", code << shifts[counter]);
	evcc_give_mmcr0_control(encoding);
	return 0;
}
