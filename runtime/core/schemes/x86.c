/* Intel's and AMD's event select, which perf's config mirrors (arch/x86/include/asm/perf_event.h).
 */
#include "core/schemes/scheme.h"

#define SELECT_USER (UINT64_C(1) << 16)
#define SELECT_KERNEL (UINT64_C(1) << 17)
#define SELECT_EDGE (UINT64_C(1) << 18)
#define SELECT_INTERRUPT (UINT64_C(1) << 20)
#define SELECT_ANY_THREAD (UINT64_C(1) << 21)
#define SELECT_ENABLE (UINT64_C(1) << 22)
#define SELECT_INVERT (UINT64_C(1) << 23)
#define SELECT_EQUAL (UINT64_C(1) << 36)

/* Everything but the code. A raw spec has left its unnamed bits in config. */
static uint64_t select_fields(const struct evcc_encoding *encoding)
{
	const uint32_t marks = encoding->marks;

	return encoding->config | (encoding->mask & 0xff) << 8 |
	       (uint64_t)(encoding->mask >> 8) << 40 | (uint64_t)encoding->cmask << 24 |
	       (marks & EVCC_EDGE ? SELECT_EDGE : 0) |
	       (marks & EVCC_ANY_THREAD ? SELECT_ANY_THREAD : 0) |
	       (marks & EVCC_INVERT ? SELECT_INVERT : 0) | (marks & EVCC_EQUAL ? SELECT_EQUAL : 0);
}

static uint64_t select_controls(const struct evcc_encoding *encoding)
{
	return SELECT_ENABLE | (encoding->exclude_user ? 0 : SELECT_USER) |
	       (encoding->exclude_kernel ? 0 : SELECT_KERNEL) |
	       (encoding->period ? SELECT_INTERRUPT : 0);
}

void evcc_x86_take_raw(uint64_t raw, bool amd, struct evcc_encoding *encoding)
{
	const uint64_t high_code = amd ? raw >> 32 & 0xf : 0;

	encoding->code = (raw & 0xff) | high_code << 8;
	encoding->mask = raw >> 8 & 0xff;
	encoding->cmask = (uint8_t)(raw >> 24);
	encoding->marks =
		(raw & SELECT_EDGE ? EVCC_EDGE : 0) | (raw & SELECT_INVERT ? EVCC_INVERT : 0);
	encoding->config = raw;
}

/* Instructions and core cycles exist as ordinary events too, and perf asks for them that way. */
static void choose_fixed_code(const struct evcc_encoding *encoding, uint64_t *select)
{
	const unsigned fixed = (unsigned)encoding->counter - EVCC_FIRST_FIXED;

	if (encoding->marks & EVCC_OWN_CODE)
		return;
	*select &= ~UINT64_C(0xffff);
	if (fixed < 2)
		*select |= fixed ? 0x3c : 0xc0;
	else
		*select |= (fixed + 1) << 8;
}

static void give_fixed_control(struct evcc_encoding *encoding)
{
	const uint64_t control =
		(encoding->exclude_kernel ? 0 : 1) | (encoding->exclude_user ? 0 : 2) |
		(encoding->marks & EVCC_ANY_THREAD ? 4 : 0) | (encoding->period ? 8 : 0);

	evcc_give_register(encoding, "fixed_ctr_ctrl",
			   control << 4 * (encoding->counter - EVCC_FIRST_FIXED));
}

int evcc_encode_intel(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	uint64_t select = encoding->code | select_fields(encoding);

	if (encoding->counter >= EVCC_FIRST_FIXED) {
		choose_fixed_code(encoding, &select);
		if (encoding->cmask || encoding->marks & (EVCC_EDGE | EVCC_INVERT)) {
			if (!(select & 0xff)) {
				encoding->reason = "a fixed counter takes no cmask, inv or edge";
				return EVCC_BAD_SPEC;
			}
			encoding->counters = evcc_all_counters(cpu);
			encoding->counter = 0;
		}
	}
	evcc_give_config(encoding, EVCC_TYPE_RAW, select);
	if (encoding->counter >= EVCC_FIRST_FIXED)
		give_fixed_control(encoding);
	else
		evcc_give_register(encoding, "perfevtsel", select | select_controls(encoding));
	return 0;
}

int evcc_encode_amd(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	const uint64_t select =
		(encoding->code & 0xff) | encoding->code >> 8 << 32 | select_fields(encoding);

	if (encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP))
		return evcc_encode_ibs(cpu, encoding);
	evcc_give_config(encoding, EVCC_TYPE_RAW, select);
	evcc_give_register(encoding, "perfevtsel", select | select_controls(encoding));
	return 0;
}
