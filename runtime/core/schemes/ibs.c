/* AMD's instruction-based sampling (arch/x86/events/amd/ibs.c). */
#include "core/schemes/scheme.h"

#include <evcc/ibs.h>

#define IBS_FETCH_ENABLE (UINT64_C(1) << 48)
#define IBS_OP_ENABLE (UINT64_C(1) << 17)

static uint32_t ibs_capabilities(const struct evcc_cpu *cpu)
{
	if (!cpu->ibs)
		return UINT32_MAX;
	return cpu->ibs & EVCC_IBS_VALID ? cpu->ibs : EVCC_IBS_BASIC;
}

int evcc_encode_ibs(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint32_t has = ibs_capabilities(cpu);
	const bool op = encoding->marks & EVCC_IBS_OP;
	const uint64_t period = encoding->period < 16 ? 16 : encoding->period >> 4 << 4;
	uint32_t needs = op ? EVCC_IBS_OP_SAMPLING : EVCC_IBS_FETCH_SAMPLING;
	uint64_t config = encoding->marks & EVCC_RANDOMIZE ? EVCC_IBS_FETCH_RANDOM : 0;

	if (op && encoding->mask & EVCC_IBS_MASK_OPS) {
		needs |= EVCC_IBS_COUNTS_OPS;
		config = EVCC_IBS_OP_COUNT_OPS;
	}
	if (op && encoding->mask & EVCC_IBS_MASK_BRANCH_LOG)
		needs |= EVCC_IBS_BRANCH_TARGET;
	if (!encoding->period || encoding->exclude_kernel || encoding->exclude_user)
		return evcc_scheme_refuse(encoding, EVCC_BAD_SPEC,
					  "IBS only samples, and in both user and kernel mode");
	if (needs & ~has)
		return evcc_scheme_refuse(encoding, EVCC_UNAVAILABLE,
					  "this CPU's IBS lacks what the event or its mask needs");
	if (period >> (op && has & EVCC_IBS_COUNT_EXTENSION ? 27 : 20))
		return evcc_scheme_refuse(encoding, EVCC_BAD_PERIOD,
					  "an IBS count is at most 1048560, or 134217712 for ops "
					  "on a CPU with the count extension");
	encoding->period = period;
	encoding->pmu = op ? "ibs_op" : "ibs_fetch";
	evcc_give_config(encoding, EVCC_NO_TYPE, config);
	evcc_give_register(encoding, op ? "ibs_op_ctl" : "ibs_fetch_ctl",
			   config | (op ? IBS_OP_ENABLE : IBS_FETCH_ENABLE) |
				   (period >> 4 & 0xffff) | (period & 0x7f00000));
	return 0;
}
