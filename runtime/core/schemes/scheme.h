/*
 * Encoding schemes. Each is one function that turns what a spec chose into perf's fields and, if
 * asked, into register values. To add one, write the function and list it here.
 */
#ifndef EVCC_CORE_SCHEME_H
#define EVCC_CORE_SCHEME_H

#include "core/tables.h"

/* What the compiler and the planner may ask about a scheme, so that neither has to name one. */
enum evcc_scheme_fact {
	EVCC_X86_SELECT = 1 << 0,  /* a raw code is made of the same fields as an entry */
	EVCC_OWN_RAW = 1 << 1,     /* its function also encodes raw codes, which have no index */
	EVCC_GROUPED = 1 << 2,     /* codes are keys into event_mappings */
	EVCC_POWER = 1 << 3,       /* IBM's POWER, where the counters share their modes */
	EVCC_COUNTERLESS = 1 << 4, /* the kernel's own events, which take no counter */
	EVCC_CONFIG_BY_COUNTER = 1 << 5, /* the config names the counter */
	EVCC_UNKNOWN_FIELDS = 1 << 6,    /* nothing is known of the hardware, so any field may do */
	EVCC_ARCH_PERFMON = 1 << 7,      /* it has Intel's architectural events */
	EVCC_CODE_BY_PARITY = 1 << 8     /* the code says whether odd or even counters take it */
};

#define EVCC_WITH(constant) EVCC_FIELD_BIT(constant)
#define EVCC_X86_FIELDS (EVCC_WITH(CMASK) | EVCC_WITH(EDGE) | EVCC_WITH(INVERT))
#define EVCC_INTEL_FIELDS                                                                         \
	(EVCC_X86_FIELDS | EVCC_WITH(ANY_THREAD) | EVCC_WITH(EQUAL) | EVCC_WITH(PRECISE) |        \
	 EVCC_WITH(CONFIG1) | EVCC_WITH(FIXED) | EVCC_WITH(OWN_CODE) | EVCC_WITH(NEEDS_CONFIG1) | \
	 EVCC_WITH(IN_TX) | EVCC_WITH(IN_TXCP) | EVCC_WITH(PIN_CONTROL))
#define EVCC_AMD_FIELDS \
	(EVCC_X86_FIELDS | EVCC_WITH(IBS_FETCH) | EVCC_WITH(IBS_OP) | EVCC_WITH(RANDOMIZE))

/*
 * X(constant, name in descriptors, function, bits in a code, bits in an OProfile mask, its fields
 * beside those two, facts). Tables hold the position in this list, so add at the end.
 */
#define EVCC_SCHEMES(X)                                                                    \
	X(NONE, "none", evcc_encode_none, 64, 32, 0, EVCC_UNKNOWN_FIELDS)                  \
	X(PLAIN, "plain", evcc_encode_plain, 64, 0, 0, 0)                                  \
	X(KERNEL, "kernel", evcc_encode_kernel, 32, 0, 0, EVCC_COUNTERLESS)                \
	X(INTEL, "intel", evcc_encode_intel, 8, 8, EVCC_INTEL_FIELDS,                      \
	  EVCC_X86_SELECT | EVCC_ARCH_PERFMON)                                             \
	X(PENTIUM4, "pentium4", evcc_encode_pentium4, 8, 16, 0, 0)                         \
	X(AMD, "amd", evcc_encode_amd, 12, 8, EVCC_AMD_FIELDS, EVCC_X86_SELECT)            \
	X(ARMV6, "armv6", evcc_encode_armv6, 8, 0, 0, 0)                                   \
	X(XSCALE, "xscale", evcc_encode_xscale, 8, 0, 0, 0)                                \
	X(ARMV7, "armv7", evcc_encode_arm, 8, 0, 0, 0)                                     \
	X(SCORPION, "scorpion", evcc_encode_arm, 8, 0, 0, 0)                               \
	X(ARMV8, "armv8", evcc_encode_arm, 16, 0, EVCC_WITH(CONFIG1), 0)                   \
	X(MIPS, "mips", evcc_encode_mips, 11, 0, 0, EVCC_CODE_BY_PARITY)                   \
	X(MIPS_PLAIN, "mips-plain", evcc_encode_mips, 7, 0, 0, 0)                          \
	X(E500, "e500", evcc_encode_e500, 9, 0, 0, 0)                                      \
	X(PPC7450, "ppc7450", evcc_encode_ppc7450, 7, 0, 0, EVCC_CONFIG_BY_COUNTER)        \
	X(POWER_GROUPS, "power-groups", evcc_encode_power_groups, 32, 0, 0,                \
	  EVCC_POWER | EVCC_GROUPED)                                                       \
	X(POWER6, "power6", evcc_encode_power_groups, 32, 0, 0, EVCC_POWER | EVCC_GROUPED) \
	X(POWER7, "power7", evcc_encode_power_groups, 32, 0, 0, EVCC_POWER | EVCC_GROUPED) \
	X(POWER8, "power8", evcc_encode_power8, 64, 8, 0, EVCC_POWER)                      \
	X(POWER9, "power9", evcc_encode_power8, 64, 8, 0, EVCC_POWER)                      \
	X(S390, "s390", evcc_encode_s390, 16, 0, 0, EVCC_OWN_RAW)                          \
	X(ALPHA, "alpha", evcc_encode_alpha, 8, 0, 0, 0)                                   \
	X(S390_COUNTERS, "s390-counters", evcc_encode_s390_counter, 16, 0, 0, EVCC_OWN_RAW)

enum evcc_scheme {
#define X(constant, ...) EVCC_SCHEME_##constant,
	EVCC_SCHEMES(X)
#undef X
	EVCC_SCHEME_COUNT
};

/*
 * A bit for each enum evcc_scheme to build in. A program whose tables use few schemes can name
 * those, and leave out the files of the rest.
 */
#ifndef EVCC_SCHEME_SET
#define EVCC_SCHEME_SET UINT32_MAX
#endif
#define EVCC_HAS_SCHEME(constant) ((EVCC_SCHEME_SET) >> EVCC_SCHEME_##constant & 1)

/* A constant 0 where no grouped scheme is built in, so that the search for groups drops out. */
static inline uint32_t evcc_group_count(const struct evcc_cpu *cpu)
{
	return EVCC_HAS_SCHEME(POWER_GROUPS) | EVCC_HAS_SCHEME(POWER6) | EVCC_HAS_SCHEME(POWER7)
		       ? cpu->row->group_count
		       : 0;
}

/*
 * A scheme reads the code, mask, marks, counter, period and modes in *encoding. It calls
 * evcc_give_config or evcc_give_no_config, and evcc_give_register for each register.
 * It returns 0, or refuses the spec through evcc_scheme_refuse.
 */
typedef int evcc_scheme_function(const struct evcc_cpu *cpu, struct evcc_encoding *encoding);

#define X(constant, name, function, ...) EVCC_INTERNAL evcc_scheme_function function;
EVCC_SCHEMES(X) // NOLINT(readability-redundant-declaration): schemes share functions
#undef X
EVCC_INTERNAL evcc_scheme_function evcc_encode_ibs;

/* From enum perf_type_id. */
#define EVCC_TYPE_HARDWARE 0
#define EVCC_TYPE_SOFTWARE 1
#define EVCC_TYPE_TRACEPOINT 2
#define EVCC_TYPE_CACHE 3
#define EVCC_TYPE_RAW 4
#define EVCC_TYPE_BREAKPOINT 5

/* Whether a type is for the kernel's names of a core's events, such as cycles and LLC-loads. */
static inline bool evcc_is_hardware_type(uint64_t type)
{
	return type == EVCC_TYPE_HARDWARE || type == EVCC_TYPE_CACHE;
}

static inline void evcc_give_config(struct evcc_encoding *encoding, uint32_t type, uint64_t config)
{
	encoding->has_config = true;
	encoding->type = type;
	encoding->config = config;
}

EVCC_INTERNAL void evcc_give_no_config(struct evcc_encoding *encoding, const char *reason);

static inline int evcc_scheme_refuse(struct evcc_encoding *encoding, int status, const char *reason)
{
	encoding->reason = reason;
	return status;
}

EVCC_INTERNAL void evcc_give_register(struct evcc_encoding *encoding, const char *name,
				      uint64_t value);

/* PowerPC's mode and interrupt bits, apart from the selects that MMCR0 may also hold. */
EVCC_INTERNAL void evcc_give_mmcr0_control(struct evcc_encoding *encoding);

/* The code decides where an event can run: narrow the listed counters, or else replace them. */
EVCC_INTERNAL void evcc_keep_to_counters(struct evcc_encoding *encoding, uint32_t possible);

/* The place of an event, less any ".mask", in a list where a space ends each name; or -1. */
EVCC_INTERNAL int evcc_name_position(const char *list, const char *name);

/* Whether two events want different values in something that the counters share. */
EVCC_INTERNAL bool evcc_intel_clash(const struct evcc_encoding *a, const struct evcc_encoding *b);
EVCC_INTERNAL bool evcc_power8_clash(const struct evcc_encoding *a, const struct evcc_encoding *b);

static inline bool evcc_values_conflict(uint64_t a, uint64_t b)
{
	return a && b && a != b;
}

/* Whether an Intel code that takes config1 is for load latency, which only PEBS measures. */
static inline bool evcc_is_latency_code(uint8_t code)
{
	return code == 0xcd || code == 0x0b || code == 0xd0;
}

/* USR, OS, INT and EN. The kernel sets these itself, and raw codes are often copied with them. */
#define EVCC_X86_CONTROL_BITS UINT64_C(0x530000)

/* IBS_FETCH_ALL and IBS_OP_ALL. Every other IBS event is a filter over their samples. */
static inline bool evcc_takes_every_ibs_sample(uint64_t code)
{
	return code == 0xf000 || code == 0xf100;
}

/* The bits of an IBS config. */
#define EVCC_IBS_FETCH_RANDOM (UINT64_C(1) << 57)
#define EVCC_IBS_OP_COUNT_OPS (UINT64_C(1) << 19)

#define EVCC_FIRST_ZEN_FAMILY 0x17
#define EVCC_EVEN_COUNTERS 0x5555U /* AMD has at most 15 counters */

/* Zen's event 0x003 can add more than 15 in a cycle (amd_is_pair_event_code in amd/core.c). */
static inline bool evcc_takes_two_counters(uint64_t flags, uint64_t code)
{
	return flags & EVCC_ZEN && code == 0x003;
}

/* Split an x86 config into the fields of an encoding, leaving other bits in config. */
EVCC_INTERNAL void evcc_x86_take_raw(uint64_t raw, bool amd, struct evcc_encoding *encoding);

#endif
