/*
 * evcc: from an event's name to its encoding, on tables made at compile time.
 *
 * Every call here but evcc_cpu_detect and evcc_cpu_detect_all allocates nothing, makes no system
 * call and keeps no state, so it is safe from any thread and from a signal handler. Strings in
 * results point into the tables, are never null and stay valid for ever. A call that returns int
 * gives 0 or a negative enum evcc_status.
 *
 * Members named `reserved` are room for later versions of the shared library. Do not read them, and
 * leave them 0 in a struct that you fill in yourself.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_H
#define EVCC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EVCC_VERSION "0.2.0"

enum evcc_status {
	EVCC_OK = 0,
	EVCC_UNKNOWN_CPU = -1,
	EVCC_UNKNOWN_EVENT = -2,
	EVCC_UNKNOWN_MASK = -3,
	EVCC_AMBIGUOUS = -4,       /* the name or number has more than one meaning */
	EVCC_NEEDS_MASK = -5,      /* only the first part of some names was given */
	EVCC_WITHHELD = -6,        /* the event file is faulty at this entry */
	EVCC_UNAVAILABLE = -7,     /* the CPU reports that it lacks the event */
	EVCC_BAD_SPEC = -8,        /* a part is malformed, left over or contradictory */
	EVCC_BAD_PERIOD = -9,      /* the period is outside what the event allows */
	EVCC_NO_PERF_CONFIG = -10, /* the event is known, but no perf code is certain */
	EVCC_CONFLICT = -11,       /* the events cannot count at the same time */
	EVCC_HYBRID = -12,         /* the machine has several kinds of core */
	EVCC_BAD_ARGUMENT = -13,
	EVCC_BAD_TABLES = -14, /* the tables come from an evcc with another table format */
	EVCC_SYSTEM = -15      /* the operating system refused */
};

/** A short description of a status. */
const char *evcc_strerror(int status);

/* Tables */

struct evcc_db;

/** The compiled tables. The generated file defines this; evcc's --name gives it another name. */
const struct evcc_db *evcc_tables(void);

/* CPUs */

/** This bit of evcc_cpu.missing says that the table is only a fallback for the machine. */
#define EVCC_FALLBACK_BIT 31

struct evcc_cpu {
	const char *name; /* such as "i386/silvermont" */
	const char *title;
	const char *manual;
	const char *default_event; /* a name that evcc_encode takes, or empty */
	const char *pmu;           /* on a hybrid machine, the PMU in sysfs; otherwise empty */
	uint32_t default_period;
	int32_t number; /* OProfile's number for the CPU, or -1 */

	/* What only the hardware knows. Detection fills these in; a caller may do so too. */
	uint32_t counters; /* how many programmable counters */
	uint32_t missing;  /* architectural events that it lacks: EBX of CPUID leaf 0xa */
	uint32_t ibs;      /* IBS capabilities: EAX of CPUID leaf 0x8000001b; 0 if not known */
	uint64_t missing_common[2]; /* Arm's common events that it lacks: bit n is code n, 0x4000 +
				       n */

	/* Private. */
	uint32_t bucket_count, slot_count;
	const struct evcc_db *db;
	const struct evcc_cpu_row *row;
	const struct evcc_row *rows;
	const uint32_t *pilots, *slots;
	const char *names;
	uint64_t flags;
	uint64_t reserved[4];
};

/**
 * Look up a CPU by name. Case is ignored if that leaves one meaning.
 *
 * Returns 0, EVCC_UNKNOWN_CPU, EVCC_AMBIGUOUS or EVCC_BAD_TABLES.
 */
int evcc_cpu_find(const struct evcc_db *db, const char *name, struct evcc_cpu *cpu);

/** The CPU at an index, from 0. Returns 0, EVCC_BAD_TABLES or, past the last, EVCC_UNKNOWN_CPU. */
int evcc_cpu_at(const struct evcc_db *db, size_t index, struct evcc_cpu *cpu);

/**
 * Find the CPU that this program runs on (Linux only). A model's own table is preferred to a
 * fallback, and then the earlier input.
 *
 * Returns 0, EVCC_UNKNOWN_CPU, EVCC_BAD_TABLES or EVCC_HYBRID.
 */
int evcc_cpu_detect(const struct evcc_db *db, struct evcc_cpu *cpu);

/**
 * As evcc_cpu_detect, with one CPU for each kind of core. *count is how many there are; if that
 * is more than capacity, the first ones are stored and the result is EVCC_HYBRID.
 */
int evcc_cpu_detect_all(const struct evcc_db *db, struct evcc_cpu *cpus, size_t capacity,
			size_t *count);

enum evcc_id_kind {
	EVCC_ID_X86,
	EVCC_ID_ARM,
	EVCC_ID_POWER,
	EVCC_ID_S390,
	EVCC_ID_RISCV,
	EVCC_ID_MODEL /* known by its model line alone: MIPS, Alpha, Tile */
};

/* Indexes into evcc_id.fields, for each kind. */
enum evcc_id_field {
	EVCC_X86_FAMILY = 0,
	EVCC_X86_MODEL = 1,
	EVCC_X86_STEPPING = 2,
	EVCC_X86_PERFMON = 3,      /* the version in CPUID leaf 0xa */
	EVCC_X86_THREADS = 4,      /* for each core */
	EVCC_X86_CORE_TYPE = 5,    /* from CPUID leaf 0x1a; 0 asks for every kind of core */
	EVCC_X86_NATIVE_MODEL = 6, /* likewise */
	EVCC_ARM_IMPLEMENTER = 0,
	EVCC_ARM_PART = 1,
	EVCC_ARM_BITS = 2,
	EVCC_ARM_OWN_PMU = 3, /* 1 if the PMU is not the architecture's, so that no fallback fits */
	EVCC_ARM_REVISION = 4, /* 1 + (variant << 4 | revision); 0 if they are not known */
	EVCC_POWER_VERSION = 0,
	EVCC_POWER_REVISION = 1,
	EVCC_S390_TYPE = 0,
	EVCC_S390_FIRST_VERSION = 1,
	EVCC_S390_SECOND_VERSION = 2,
	EVCC_RISCV_VENDOR = 0,
	EVCC_RISCV_ARCHITECTURE = 1,
	EVCC_RISCV_IMPLEMENTATION = 2,
	EVCC_ID_FIELDS = 7
};

/** What a machine says about itself. */
struct evcc_id {
	enum evcc_id_kind kind;
	char name[48]; /* the x86 vendor, the POWER platform or the model line; may be empty */
	uint64_t fields[EVCC_ID_FIELDS + 3]; /* the last three are reserved */
};

/**
 * Read an id as perf spells it: "GenuineIntel-6-5E-3", a MIDR or PVR such as "0x410fd070",
 * "IBM,3931,704,A01,3.7,002f" or "0x489-0x8000000000000007-0x0"; or a POWER platform ("power7"),
 * an s390 machine type ("2964") or "model:" and a model line.
 *
 * Returns 0 or EVCC_BAD_ARGUMENT.
 */
int evcc_id_parse(const char *text, struct evcc_id *id);

/** evcc_cpu_detect_all as a pure function of the id. */
int evcc_cpu_match(const struct evcc_db *db, const struct evcc_id *id, struct evcc_cpu *cpus,
		   size_t capacity, size_t *count);

/* Events */

/** An event, or one mask of an event. */
struct evcc_event {
	const char *name; /* "EVENT" or "EVENT.mask"; empty for a mask that has only a number */
	uint32_t index;   /* private */
	uint32_t reserved;
};

/**
 * Look up an event by name, with or without a mask ("idq.mite_uops"). The exact spelling wins;
 * otherwise case is ignored if that leaves one meaning.
 *
 * Returns 0, EVCC_UNKNOWN_EVENT, EVCC_AMBIGUOUS, EVCC_NEEDS_MASK, EVCC_WITHHELD or
 * EVCC_UNAVAILABLE; *event is untouched on failure.
 */
int evcc_event_find(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event);

/** As evcc_event_find, but it also gives an event that is withheld or missing, to describe it. */
int evcc_event_find_any(const struct evcc_cpu *cpu, const char *name, struct evcc_event *event);

/**
 * Step to the CPU's next event, withheld ones included. Start with event->name null.
 * Returns false after the last.
 */
bool evcc_event_next(const struct evcc_cpu *cpu, struct evcc_event *event);

/** Step to the next mask. Start with a copy of the event. Returns false after the last. */
bool evcc_mask_next(const struct evcc_cpu *cpu, struct evcc_event *mask);

/**
 * Step to another way to count the same thing, on other counters. Start with a copy of the event.
 * Returns false after the last.
 */
bool evcc_alternative_next(const struct evcc_cpu *cpu, struct evcc_event *alternative);

/** Step to the mask that an event's file names as its default. False if it gives a number. */
bool evcc_default_mask(const struct evcc_cpu *cpu, struct evcc_event *mask);

/* Bits of evcc_details.marks and evcc_encoding.marks. */
enum evcc_mark {
	EVCC_EDGE = 1 << 0,
	EVCC_INVERT = 1 << 1,
	EVCC_ANY_THREAD = 1 << 2,
	EVCC_EQUAL = 1 << 3,
	EVCC_PRECISE = 1 << 4, /* sampled precisely without being asked */
	EVCC_IBS_FETCH = 1 << 5,
	EVCC_IBS_OP = 1 << 6,
	EVCC_RANDOMIZE = 1 << 7,     /* :rand */
	EVCC_NEEDS_CONFIG1 = 1 << 8, /* counts nothing until the spec gives :config1=N */
	EVCC_UNCERTAIN = 1 << 9,     /* sources disagree on its perf code */
	EVCC_OWN_CODE = 1 << 10,     /* on a fixed counter, but perf takes the listed code */
	EVCC_MAY_BE_PRECISE = 1 << 11,
	EVCC_DEPRECATED = 1 << 12,
	EVCC_ERRATA = 1 << 13,
	EVCC_TAKEN_ALONE = 1 << 14,  /* no other programmable counter may run beside it */
	EVCC_BITMASK = 1 << 15,      /* its masks may be combined */
	EVCC_EXCLUSIVE = 1 << 16,    /* one of its masks is chosen */
	EVCC_NO_COUNTER = 1 << 17,   /* takes no counter: IBS and the kernel's own events */
	EVCC_SAMPLED_ONLY = 1 << 18, /* counts nothing unless it is sampled precisely */
	EVCC_TWO_COUNTERS = 1 << 19, /* takes an even counter and the one after it */
	EVCC_IN_TX = 1 << 20,        /* only within transactions */
	EVCC_IN_TXCP = 1 << 21,      /* but not within those that abort */
	EVCC_PIN_CONTROL = 1 << 22
};

/** In a set of counters, bit n is programmable counter n and this plus n is fixed counter n. */
#define EVCC_FIRST_FIXED 32

/** An entry as its file gives it. For an event, the mask and marks are those of its default. */
struct evcc_details {
	const char *description;
	const char *long_description; /* what more the file says, or empty */
	const char *withheld;         /* "rule: what is wrong", or empty */
	uint64_t code;
	uint64_t config1, config2;
	uint64_t counters;        /* the ones that this CPU has */
	uint64_t mmcr[3];         /* with has_mmcr: MMCR0, MMCR1 and MMCRA of its POWER group */
	uint32_t listed_counters; /* the programmable ones that the file lists, even if it is fixed
				   */
	uint32_t mask;
	uint32_t marks;
	uint32_t minimum; /* the least sampling period */
	uint32_t period;  /* the suggested one, or 0 */
	uint32_t group;   /* the n of a POWER name's _GRPn, or 0 */
	uint8_t cmask;
	bool missing;            /* the CPU reports that it lacks the event */
	bool only_name_withheld; /* its mask can still be chosen by number */
	bool has_mmcr;
	uint64_t reserved[4];
};

void evcc_describe(const struct evcc_cpu *cpu, const struct evcc_event *event,
		   struct evcc_details *details);

/** Store the names nearest to a misspelt one, best first, and return how many: at most 8. */
size_t evcc_suggest(const struct evcc_cpu *cpu, const char *name, struct evcc_event *events,
		    size_t capacity);

/* Encoding */

enum evcc_flag {
	EVCC_COUNTING = 1 << 0, /* the spec is NAME[:MASK...], not NAME[:COUNT[:MASK...]] */
	EVCC_REGISTERS = 1 << 1 /* also give bare register values; a perf code is then optional */
};

/* Bits of evcc_encoding.options: what a spec asks of the rest of perf_event_attr. */
enum evcc_option {
	EVCC_OPTION_HYPERVISOR = 1 << 0,   /* :h */
	EVCC_OPTION_GUEST = 1 << 1,        /* :G, so exclude_host unless :H is there too */
	EVCC_OPTION_HOST = 1 << 2,         /* :H, and likewise */
	EVCC_OPTION_NOT_IDLE = 1 << 3,     /* :I */
	EVCC_OPTION_PINNED = 1 << 4,       /* :D */
	EVCC_OPTION_WEAK = 1 << 5,         /* :W: its group may be broken up */
	EVCC_OPTION_GROUP_READ = 1 << 6,   /* :S: the leader's samples hold the group's counts */
	EVCC_OPTION_MOST_PRECISE = 1 << 7, /* :P */
	EVCC_OPTION_EXCLUSIVE = 1 << 8,    /* }:e */
	EVCC_OPTION_CALL_CHAINS = 1 << 9,  /* call-graph=fp */
	EVCC_OPTION_NO_CALL_CHAINS = 1 << 10,
	EVCC_OPTION_INHERIT = 1 << 11,
	EVCC_OPTION_NO_INHERIT = 1 << 12
};

/** evcc_encoding.type when it is not known; perf_event_open refuses it. */
#define EVCC_NO_TYPE UINT32_C(0xffffffff)
#define EVCC_MAX_REGISTERS 4

struct evcc_register {
	const char *name; /* such as "mmcr1" */
	uint64_t value;
};

struct evcc_encoding {
	/* For perf_event_attr. */
	uint64_t config;
	uint64_t config1, config2;
	uint64_t period; /* 0 in the counting form */
	const char *pmu; /* if not empty, this PMU in sysfs gives the type */
	uint32_t type;
	uint8_t precise;
	bool exclude_kernel;
	bool exclude_user;
	bool has_config;    /* false if no perf code is certain */
	const char *reason; /* why not; otherwise empty */

	/* What was chosen. */
	const char *name; /* as the tables spell it, with the group on POWER; empty if no entry's */
	uint64_t code;
	uint64_t counters; /* where it can run */
	uint32_t mask;
	uint32_t marks;
	uint32_t minimum;
	uint32_t group;
	uint32_t named_masks;  /* how many masks the spec named */
	uint32_t index, given; /* private */
	bool any_group;        /* private */
	uint8_t cmask;
	bool mask_given;   /* the spec gave a mask's number */
	bool period_given; /* the spec named the period */
	int8_t counter; /* the lowest that fits, or evcc_allocate's choice; -1 if it takes none */

	uint8_t register_count;

	/* For perf_event_attr, from perf's spellings. */
	uint16_t options;
	uint32_t frequency; /* freq=N, which stands in for the period; or 0 */

	/* With EVCC_REGISTERS: the values that program the counter. */
	struct evcc_register registers[EVCC_MAX_REGISTERS];

	uint64_t reserved[4];
};

/**
 * Encode a spec such as "idq.mite_uops:u" or "CPU_CLK_UNHALTED:100000:0:1:1".
 *
 * 0 means that type (or pmu), config and config1 are right for perf_event_open; with
 * EVCC_REGISTERS, look at has_config. On EVCC_NO_PERF_CONFIG everything else is filled in. On any
 * other failure *encoding holds no event, and evcc_explain says why.
 */
int evcc_encode(const struct evcc_cpu *cpu, const char *spec, unsigned flags,
		struct evcc_encoding *encoding);

/**
 * Write why a spec is refused, with the candidates or the rule, as snprintf does: the result is
 * the full length, and the text is cut to size. A spec that encodes gives an empty text.
 */
size_t evcc_explain(const struct evcc_cpu *cpu, const char *spec, unsigned flags, char *text,
		    size_t size);

/**
 * Encode several specs. On a grouped POWER CPU, names without _GRPn get a group that holds them
 * all if there is one. Every spec is tried; statuses, unless null, gets the result of each.
 *
 * Returns 0 or the first failure.
 */
int evcc_encode_all(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
		    unsigned flags, struct evcc_encoding *encodings, int *statuses);

#define EVCC_MAX_ALLOCATION 64

/**
 * Encode specs that are to count at the same time, and give each a counter. If an assignment
 * exists it is found: the lowest counters, in argument order, with an event's alternatives used
 * only if the first choices do not fit. Alternatives stand in for the default mask alone.
 *
 * Returns 0, a failure of evcc_encode, EVCC_CONFLICT, or EVCC_BAD_ARGUMENT for more than
 * EVCC_MAX_ALLOCATION specs. On failure, bit n of *culprits (unless null) marks specs[n] as
 * refused, or as one of a set that cannot run together.
 */
int evcc_allocate(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
		  unsigned flags, struct evcc_encoding *encodings, uint64_t *culprits);

/** As evcc_explain, for evcc_allocate, which it calls with encodings as working space. */
size_t evcc_explain_allocation(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
			       unsigned flags, struct evcc_encoding *encodings, char *text,
			       size_t size);

#ifdef __cplusplus
}
#endif

#endif
