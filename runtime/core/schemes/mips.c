/* MIPS (arch/mips/kernel/perf_event_mipsxx.c). */
#include "core/schemes/scheme.h"

/* The files mark a code's meaning on odd counters with one bit, and perf with another. */
#define MIPS_FILE_ODD 0x400U
#define MIPS_PERF_ODD 0x80U
#define MIPS_EVENT 0x7fU

#define MIPS_KERNEL 0x3U /* with the exception level */
#define MIPS_USER 0x8U
#define MIPS_INTERRUPT 0x10U

int evcc_encode_mips(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint32_t code = (uint32_t)encoding->code;
	const uint32_t event = code & MIPS_EVENT;
	const bool odd = code & MIPS_FILE_ODD;

	if (code & ~(MIPS_FILE_ODD | MIPS_EVENT))
		return evcc_encode_none(cpu, encoding);
	evcc_give_register(encoding, "perfctl",
			   event << 5 | (encoding->exclude_kernel ? 0 : MIPS_KERNEL) |
				   (encoding->exclude_user ? 0 : MIPS_USER) |
				   (encoding->period ? MIPS_INTERRUPT : 0));
	if (cpu->row->scheme == EVCC_SCHEME_MIPS_PLAIN)
		return evcc_encode_none(cpu, encoding);

	/* Only cycles, instructions and, on some cores, event 11 mean the same on every counter. */
	if (code > 1 && code != 11)
		evcc_keep_to_counters(encoding,
				      UINT32_C(0x55555555) << odd & evcc_all_counters(cpu));
	evcc_give_config(encoding, EVCC_TYPE_RAW, event | (odd ? MIPS_PERF_ODD : 0));
	return 0;
}
