/*
 * s390 counts with one facility (arch/s390/kernel/perf_cpum_cf.c) and samples with another
 * (perf_cpum_sf.c), which has only cycles.
 */
#include "core/schemes/scheme.h"

#define S390_CYCLES 0
#define S390_INSTRUCTIONS 1
#define S390_PROBLEM_STATE 32 /* added to those two, it gives their counters for user mode */
#define S390_ONLY_COUNTS "s390 samples only cycles; this event can only be counted"

/* The raw type belongs to the sampling facility, so the counters go by their PMU's name. */
int evcc_encode_s390_counter(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const bool has_user_twin =
		(encoding->code & ~(uint64_t)S390_PROBLEM_STATE) <= S390_INSTRUCTIONS;

	/* These two raw codes are the sampling facility's modes. */
	if (encoding->period && encoding->index == EVCC_NONE &&
	    (encoding->code == 0xb0000 || encoding->code == 0xbd000))
		return evcc_encode_plain(cpu, encoding);
	if (encoding->period && encoding->code != S390_CYCLES)
		return evcc_scheme_refuse(encoding, EVCC_BAD_SPEC, S390_ONLY_COUNTS);
	if (encoding->period) {
		evcc_give_config(encoding, EVCC_TYPE_HARDWARE, S390_CYCLES);
		return 0;
	}
	if (encoding->exclude_user)
		return evcc_scheme_refuse(encoding, EVCC_BAD_SPEC,
					  "s390 cannot count in kernel mode alone");
	if (encoding->exclude_kernel && !has_user_twin)
		return evcc_scheme_refuse(encoding, EVCC_BAD_SPEC,
					  "this PMU counts the event in all modes or not at all");
	evcc_give_config(encoding, EVCC_NO_TYPE, encoding->code);
	encoding->pmu = "cpum_cf";
	evcc_give_register(encoding, "ecctr",
			   encoding->code | (encoding->exclude_kernel ? S390_PROBLEM_STATE : 0));
	return 0;
}

/* OProfile's two events, which the kernel's generic cycles and instructions reach. */
int evcc_encode_s390(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	int status;

	if (encoding->index == EVCC_NONE)
		return evcc_encode_s390_counter(cpu, encoding);
	/* Any other code would be taken for another of the kernel's generic events. */
	if (encoding->code > S390_INSTRUCTIONS)
		return evcc_encode_none(cpu, encoding);
	/* OProfile's tools take both with a count, so this one is known there but has no config. */
	if (encoding->period && encoding->code != S390_CYCLES) {
		evcc_give_no_config(encoding, S390_ONLY_COUNTS);
		return 0;
	}
	status = evcc_encode_s390_counter(cpu, encoding);
	encoding->pmu = "";
	evcc_give_config(encoding, EVCC_TYPE_HARDWARE, encoding->code);
	return status;
}
