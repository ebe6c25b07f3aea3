/* Alpha EV67 (arch/alpha/kernel/perf_event.c). */
#include "core/schemes/scheme.h"

int evcc_encode_alpha(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	/* A mode fixes what both counters count. Cycles need mode 3 on counter 0, and 0 on 1. */
	static const uint8_t modes[] = {0, 0, 2, 3};
	const int position =
		evcc_name_position("CYCLES INSTRUCTIONS BCACHE_MISS MBOX_REPLAY ", encoding->name);

	/* OProfile 0.9.9 gives the same codes to other events. */
	if (position < 0 || encoding->code != (unsigned)position + 1)
		return evcc_encode_none(cpu, encoding);
	evcc_give_register(encoding, "pctr_ctl",
			   (position || encoding->counter ? modes[position] : 3U) << 2);
	return evcc_encode_plain(cpu, encoding);
}
