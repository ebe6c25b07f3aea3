/* Intel's and AMD's event select, which config mirrors (arch/x86/include/asm/perf_event.h). */
#include "core/schemes/scheme.h"

#define SELECT_USER (UINT64_C(1) << 16)
#define SELECT_KERNEL (UINT64_C(1) << 17)
#define SELECT_EDGE (UINT64_C(1) << 18)
#define SELECT_PIN (UINT64_C(1) << 19)
#define SELECT_INTERRUPT (UINT64_C(1) << 20)
#define SELECT_ANY_THREAD (UINT64_C(1) << 21)
#define SELECT_ENABLE (UINT64_C(1) << 22)
#define SELECT_INVERT (UINT64_C(1) << 23)
#define SELECT_IN_TX (UINT64_C(1) << 32)
#define SELECT_IN_TXCP (UINT64_C(1) << 33)
#define SELECT_EQUAL (UINT64_C(1) << 36)
#define SELECT_MERGE UINT64_C(0xf000000ff) /* AMD's event 0xfff: extend the counter before */

/* X(mark, its bit). Only perf's terms and raw codes can ask for the last three. */
#define SELECT_FLAGS(X)                                \
	X(EVCC_EDGE, SELECT_EDGE)                      \
	X(EVCC_INVERT, SELECT_INVERT)                  \
	X(EVCC_ANY_THREAD, SELECT_ANY_THREAD)          \
	X(EVCC_EQUAL, SELECT_EQUAL)                    \
	X(EVCC_IN_TX, EVCC_DIALECTS *SELECT_IN_TX)     \
	X(EVCC_IN_TXCP, EVCC_DIALECTS *SELECT_IN_TXCP) \
	X(EVCC_PIN_CONTROL, EVCC_DIALECTS *SELECT_PIN)
#define SELECT_OF_MARK(mark, bit) | (encoding->marks & (mark) ? (bit) : 0)
#define MARK_OF_SELECT(mark, bit) | (known & (bit) ? (mark) : 0)

/* Everything but the code. A raw spec has left its unnamed bits in config. */
static uint64_t select_fields(const struct evcc_encoding *encoding, uint64_t other_bits)
{
	return other_bits | (encoding->mask & 0xff) << 8 | (uint64_t)(encoding->mask >> 8) << 40 |
	       (uint64_t)encoding->cmask << 24 SELECT_FLAGS(SELECT_OF_MARK);
}

/* A raw code may have been copied from a register, with that one's controls and pin bit. */
static uint64_t with_controls(uint64_t select, const struct evcc_encoding *encoding)
{
	select &= ~(SELECT_USER | SELECT_KERNEL | SELECT_PIN | SELECT_INTERRUPT);
	return select | SELECT_ENABLE | (encoding->exclude_user ? 0 : SELECT_USER) |
	       (encoding->exclude_kernel ? 0 : SELECT_KERNEL) |
	       (encoding->period ? SELECT_INTERRUPT : 0);
}

void evcc_x86_take_raw(uint64_t raw, bool amd, struct evcc_encoding *encoding)
{
	/* AMD has the top of its code where Intel has the bits for transactions. */
	const uint64_t known =
		amd || !EVCC_DIALECTS ? raw & (0xff00ffff | SELECT_EDGE | SELECT_INVERT) : raw;

	encoding->code = (raw & 0xff) | (amd ? raw >> 24 & 0xf00 : 0);
	encoding->mask = (known >> 8 & 0xff) | (known >> 32 & 0xff00);
	encoding->cmask = (uint8_t)(raw >> 24);
	encoding->marks = 0 SELECT_FLAGS(MARK_OF_SELECT);
	encoding->config = raw;
	/* A term may replace a field, so its bits are not kept twice. */
	if (EVCC_DIALECTS)
		encoding->config &=
			~(select_fields(encoding, 0) | 0xff | encoding->code >> 8 << 32);
}

/*
 * Where an ordinary event counts the same thing, the kernel knows a fixed counter by that event's
 * code (intel_skt_event_constraints in intel/core.c). The others have code 0 and a mask.
 */
static uint32_t fixed_code(unsigned fixed)
{
	static const uint16_t codes[] = {0xc0, 0x3c, 0x300, 0x400, 0x73, 0x19c, 0x2c2};

	return fixed < EVCC_COUNT_OF(codes) ? codes[fixed] : (fixed + 1) << 8;
}

/* Only counter 2 can be wound back (hsw_get_event_constraints in intel/core.c). */
static bool takes_checkpoints(const struct evcc_encoding *encoding)
{
	return EVCC_DIALECTS && encoding->given & EVCC_FIELD_BIT(IN_TXCP) &&
	       encoding->marks & EVCC_IN_TXCP;
}

static int encode_fixed(const struct evcc_cpu *cpu, uint64_t select, struct evcc_encoding *encoding)
{
	const unsigned fixed = evcc_properties_of(cpu, encoding->index)->fixed - 1U;
	const uint64_t control =
		(encoding->exclude_kernel ? 0 : 1) | (encoding->exclude_user ? 0 : 2) |
		(encoding->marks & EVCC_ANY_THREAD ? 4 : 0) | (encoding->period ? 8 : 0);

	if (!(encoding->marks & EVCC_OWN_CODE))
		select = select >> 16 << 16 | fixed_code(fixed);
	evcc_give_config(encoding, EVCC_TYPE_RAW, select);
	if (!encoding->cmask &&
	    !(encoding->marks & (EVCC_EDGE | EVCC_INVERT | EVCC_IN_TX | EVCC_IN_TXCP))) {
		evcc_give_register(encoding, "fixed_ctr_ctrl", control << 4 * (fixed & 15));
		return 0;
	}
	if (!(select & 0xff))
		return evcc_scheme_refuse(encoding, EVCC_BAD_SPEC,
					  "a fixed counter takes no cmask, inv, edge or intx");
	evcc_keep_to_counters(encoding,
			      takes_checkpoints(encoding) ? 1 << 2 : evcc_all_counters(cpu));
	evcc_give_register(encoding, "perfevtsel", with_controls(select, encoding));
	return 0;
}

/* As the extra_regs tables in arch/x86/events/intel/core.c have it. */
static const char *config1_register(const struct evcc_encoding *encoding)
{
	const uint8_t code = (uint8_t)encoding->code;

	if (code == 0xbb || code == 0x2b || (code == 0xb7 && encoding->mask == 2))
		return "offcore_rsp_1";
	if (code == 0xb7 || code == 0x2a)
		return "offcore_rsp_0";
	if (evcc_is_latency_code(code))
		return "pebs_ld_lat";
	return code == 0xc6 || code == 0xc2 || code == 0xad ? "pebs_frontend" : "extra";
}

int evcc_encode_intel(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint64_t select = encoding->code | select_fields(encoding, encoding->config);

	if (encoding->counters >> EVCC_FIRST_FIXED)
		return encode_fixed(cpu, select, encoding);
	evcc_give_config(encoding, EVCC_TYPE_RAW, select);
	evcc_give_register(encoding, "perfevtsel", with_controls(select, encoding));
	if (takes_checkpoints(encoding))
		evcc_keep_to_counters(encoding, 1 << 2);
	/* A latency threshold is written even if it is 0. Precise stores (mask 2) have none. */
	if (encoding->config1 || (encoding->marks & EVCC_SAMPLED_ONLY && encoding->mask != 2))
		evcc_give_register(encoding, config1_register(encoding), encoding->config1);
	return 0;
}

int evcc_encode_amd(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint64_t select = (encoding->code & 0xff) | encoding->code >> 8 << 32 |
				select_fields(encoding, encoding->config);

	if (EVCC_HAS_SCHEME(AMD) && encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP))
		return evcc_encode_ibs(cpu, encoding);
	/* The kernel hands precise sampling to IBS, which has cycles and ops but no mode filter. */
	if (encoding->precise && ((select != 0x76 && select != 0xc1) || encoding->precise > 2 ||
				  encoding->exclude_kernel || encoding->exclude_user))
		return evcc_scheme_refuse(
			encoding, EVCC_BAD_SPEC,
			"AMD has :p and :pp only for 0x76 and 0xc1, in all modes");
	evcc_give_config(encoding, EVCC_TYPE_RAW, select);
	evcc_give_register(encoding, "perfevtsel", with_controls(select, encoding));
	if (evcc_takes_two_counters(cpu->flags, encoding->code)) {
		encoding->marks |= EVCC_TWO_COUNTERS;
		evcc_keep_to_counters(encoding, EVCC_EVEN_COUNTERS & evcc_all_counters(cpu) >> 1);
		evcc_give_register(encoding, "next_perfevtsel", SELECT_MERGE | SELECT_ENABLE);
	}
	return 0;
}

bool evcc_intel_clash(const struct evcc_encoding *a, const struct evcc_encoding *b)
{
	if ((a->marks | b->marks) & EVCC_TAKEN_ALONE && (uint32_t)a->counters &&
	    (uint32_t)b->counters)
		return true;
	return evcc_values_conflict(a->config1, b->config1) &&
	       config1_register(a) == config1_register(b);
}
