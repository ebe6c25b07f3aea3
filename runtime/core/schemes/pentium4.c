/*
 * Pentium 4 (arch/x86/events/intel/p4.c). OProfile's codes are its own, so events go by name.
 */
#include "core/schemes/scheme.h"

/*
 * X(name, the hardware's event, ESCR select, the mask bits that perf accepts). Perf's code for an
 * event is its position in this list, which is that of enum P4_EVENTS; perf lacks the last one.
 */
#define P4_EVENTS(X)                                    \
	X(TC_DELIVER_MODE, 0x01, 1, 0x007f)             \
	X(BPU_FETCH_REQUEST, 0x03, 0, 0x0001)           \
	X(ITLB_REFERENCE, 0x18, 3, 0x0007)              \
	X(MEMORY_CANCEL, 0x02, 5, 0x000c)               \
	X(MEMORY_COMPLETE, 0x08, 2, 0x0003)             \
	X(LOAD_PORT_REPLAY, 0x04, 2, 0x0002)            \
	X(STORE_PORT_REPLAY, 0x05, 2, 0x0002)           \
	X(MOB_LOAD_REPLAY, 0x03, 2, 0x003a)             \
	X(PAGE_WALK_TYPE, 0x01, 4, 0x0003)              \
	X(BSQ_CACHE_REFERENCE, 0x0c, 7, 0x073f)         \
	X(IOQ_ALLOCATION, 0x03, 6, 0xefe1)              \
	X(IOQ_ACTIVE_ENTRIES, 0x1a, 6, 0xefe1)          \
	X(FSB_DATA_ACTIVITY, 0x17, 6, 0x003f)           \
	X(BSQ_ALLOCATION, 0x05, 7, 0x3fef)              \
	X(BSQ_ACTIVE_ENTRIES, 0x06, 7, 0x3fef)          \
	X(SSE_INPUT_ASSIST, 0x34, 1, 0x8000)            \
	X(PACKED_SP_UOP, 0x08, 1, 0x8000)               \
	X(PACKED_DP_UOP, 0x0c, 1, 0x8000)               \
	X(SCALAR_SP_UOP, 0x0a, 1, 0x8000)               \
	X(SCALAR_DP_UOP, 0x0e, 1, 0x8000)               \
	X(64BIT_MMX_UOP, 0x02, 1, 0x8000)               \
	X(128BIT_MMX_UOP, 0x1a, 1, 0x8000)              \
	X(X87_FP_UOP, 0x04, 1, 0x8000)                  \
	X(TC_MISC, 0x06, 1, 0x0010)                     \
	X(GLOBAL_POWER_EVENTS, 0x13, 6, 0x0001)         \
	X(TC_MS_XFER, 0x05, 0, 0x0001)                  \
	X(UOP_QUEUE_WRITES, 0x09, 0, 0x0007)            \
	X(RETIRED_MISPRED_BRANCH_TYPE, 0x05, 2, 0x001e) \
	X(RETIRED_BRANCH_TYPE, 0x04, 2, 0x001e)         \
	X(RESOURCE_STALL, 0x01, 1, 0x0020)              \
	X(WC_BUFFER, 0x05, 5, 0x0003)                   \
	X(B2B_CYCLES, 0x16, 3, 0x0000)                  \
	X(BNR, 0x08, 3, 0x0000)                         \
	X(SNOOP, 0x06, 3, 0x0000)                       \
	X(RESPONSE, 0x04, 3, 0x0000)                    \
	X(FRONT_END_EVENT, 0x08, 5, 0x0003)             \
	X(EXECUTION_EVENT, 0x0c, 5, 0x00ff)             \
	X(REPLAY_EVENT, 0x09, 5, 0x0003)                \
	X(INSTR_RETIRED, 0x02, 4, 0x000f)               \
	X(UOPS_RETIRED, 0x01, 4, 0x0003)                \
	X(UOP_TYPE, 0x02, 2, 0x0006)                    \
	X(BRANCH_RETIRED, 0x06, 5, 0x000f)              \
	X(MISPRED_BRANCH_RETIRED, 0x03, 4, 0x0001)      \
	X(X87_ASSIST, 0x03, 5, 0x001f)                  \
	X(MACHINE_CLEAR, 0x02, 5, 0x0007)               \
	X(INSTR_COMPLETED, 0x07, 4, 0x0003)             \
	X(X87_SIMD_MOVES_UOP, 0x2e, 1, 0x0000)

#define P4_LINUX_EVENTS 46
#define P4_ESCR_USER 0x4U
#define P4_ESCR_KERNEL 0x8U
#define P4_CCCR_ENABLE 0x1000U
#define P4_CCCR_ANY_THREAD 0x30000U
#define P4_CCCR_INTERRUPT 0x4000000U

static const struct {
	uint8_t event, select;
	uint16_t masks;
} p4_events[] = {
#define X(name, event, select, masks) {event, select, masks},
	P4_EVENTS(X)
#undef X
};

int evcc_encode_pentium4(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
#define X(name, event, select, masks) #name " "
	const int position = evcc_name_position(P4_EVENTS(X), encoding->name);
#undef X
	const uint32_t mask = encoding->mask << 9;

	if (position < 0)
		return evcc_encode_none(cpu, encoding);
	evcc_give_register(encoding, "escr",
			   (uint32_t)p4_events[position].event << 25 | mask |
				   (encoding->exclude_user ? 0 : P4_ESCR_USER) |
				   (encoding->exclude_kernel ? 0 : P4_ESCR_KERNEL));
	evcc_give_register(encoding, "cccr",
			   (uint32_t)p4_events[position].select << 13 | P4_CCCR_ENABLE |
				   P4_CCCR_ANY_THREAD | (encoding->period ? P4_CCCR_INTERRUPT : 0));
	if (position >= P4_LINUX_EVENTS || encoding->mask & ~(uint32_t)p4_events[position].masks)
		evcc_give_no_config(encoding, "Linux lacks this event or a bit of its mask");
	else
		evcc_give_config(encoding, EVCC_TYPE_RAW,
				 (uint64_t)((uint32_t)position << 25 | mask) << 32 |
					 P4_CCCR_ANY_THREAD);
	return 0;
}
