/* s390's cycles and instructions (arch/s390/kernel/perf_cpum_cf.c and perf_cpum_sf.c). */
#include "core/schemes/scheme.h"

#define S390_PROBLEM_STATE 32

int evcc_encode_s390(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	/* Any other code would be taken for another of the kernel's generic events. */
	if (encoding->code > 1)
		return evcc_encode_none(cpu, encoding);
	evcc_give_config(encoding, EVCC_TYPE_HARDWARE, encoding->code);
	if (encoding->period)
		return 0;
	if (encoding->exclude_user)
		return evcc_scheme_refuse(encoding, EVCC_BAD_SPEC,
					  "s390 cannot count in kernel mode alone");
	evcc_give_register(encoding, "ecctr",
			   encoding->code + (encoding->exclude_kernel ? S390_PROBLEM_STATE : 0));
	return 0;
}
