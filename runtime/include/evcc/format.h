/*
 * The layout of compiled tables. Only generated files and evcc itself include this.
 *
 * The tables are one constant object that starts with a struct evcc_db. Nothing in it is a
 * pointer: a name is an offset into the name pool, and everything else is an index.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_FORMAT_H
#define EVCC_FORMAT_H

#include <evcc.h>

/* Raise this with any change to this file, to the hash or to the numbering of schemes. */
#define EVCC_TABLE_FORMAT 2

#define EVCC_NONE UINT32_C(0xffffffff)

struct evcc_db {
	uint32_t format;
	uint32_t cpu_count;
	uint32_t match_count;

	/* Where each array starts, in bytes from the start of this struct. */
	uint32_t cpus;         /* struct evcc_cpu_row */
	uint32_t matches;      /* struct evcc_match, in order of preference */
	uint32_t ranges;       /* struct evcc_range */
	uint32_t properties;   /* struct evcc_properties */
	uint32_t names;        /* char; offset 0 is the empty string */
	uint32_t large;        /* struct evcc_large_values */
	uint32_t groups;       /* struct evcc_group */
	uint32_t words;        /* uint32_t: the perfect hashes */
	uint32_t rows;         /* struct evcc_row */
	uint32_t descriptions; /* uint32_t for each row, an offset into texts; 0 with no
				  descriptions */
	uint32_t pairs;        /* struct evcc_two_texts */
	uint32_t texts;        /* char: descriptions */
};

/* With this bit, a row's prose is an index into pairs instead. */
#define EVCC_TWO_TEXTS UINT32_C(0x80000000)

struct evcc_two_texts {
	uint32_t brief, more;
};

enum evcc_cpu_flag {
	EVCC_NO_DRIVER = 1 << 0,    /* Linux cannot drive the PMU */
	EVCC_NO_MODES = 1 << 1,     /* it cannot leave out user or kernel mode */
	EVCC_COLON_NAMES = 1 << 2,  /* some names hold colons */
	EVCC_ASK_COUNTERS = 1 << 3, /* the number of counters is only a floor */
	EVCC_SPLIT_GROUPS = 1 << 4, /* the rows of a POWER group may lie apart */
	EVCC_ZEN = 1 << 5           /* event 0x003 takes two counters */
};

struct evcc_cpu_row {
	uint32_t name, title, manual, default_event, pmu;
	uint32_t default_period;
	int32_t number;
	uint32_t first_row, row_count;
	uint32_t first_group, group_count;

	/*
	 * In words, one after another: a pilot for each bucket, the slots, the spilled slots, and
	 * evcc_skipped_word of each name that the input has and the tables leave out.
	 */
	uint32_t first_word, bucket_count, slot_count, spill_count, skipped_count;

	uint8_t scheme, counters, flags;
};

/*
 * A slot leads from a name to its row. A length shorter than the row's name makes the slot stand
 * for the start of that name: a POWER name without _GRPn, or a JSON name up to its first dot.
 */
#define EVCC_SLOT_LENGTH UINT32_C(0x1ff)
#define EVCC_SLOT_CAREFUL UINT32_C(0x200) /* a match here is not yet an answer */
#define EVCC_SLOT_ROW_SHIFT 10

/* An event's row is followed by those of its alternatives, and then of its masks. */
enum evcc_row_kind {
	EVCC_EVENT,
	EVCC_ALTERNATIVE,
	EVCC_MASK
};

struct evcc_row {
	uint32_t name;
	uint32_t code; /* with EVCC_LARGE, an index into large */
	unsigned mask : 8;
	unsigned kind : 2;
	unsigned properties : 22;
};

/* Marks that only the tables use. */
#define EVCC_LARGE UINT32_C(0x40000000)
#define EVCC_NAME_WITHHELD UINT32_C(0x20000000) /* withheld by name, but not by number */
#define EVCC_NAMED_DEFAULT UINT32_C(0x10000000) /* the file gives the default by name */

/* The rest of a row. Few combinations occur, so rows share them. */
struct evcc_properties {
	uint32_t marks;
	uint32_t counters;
	uint32_t minimum;
	uint32_t period;
	uint32_t mask_high; /* the mask above its low 8 bits, in place */
	uint32_t withheld;  /* a name: the rule and its summary; 0 if the row is sound */
	uint8_t cmask;
	uint8_t fixed;  /* the fixed counter plus one, or 0 */
	uint8_t filter; /* the bit of evcc_cpu.missing plus one, or 0 */
	uint8_t config1_kind;
};

/* Which register config1 fills. */
enum evcc_config1_kind {
	EVCC_CONFIG1_NONE,
	EVCC_CONFIG1_OFFCORE,
	EVCC_CONFIG1_LATENCY,
	EVCC_CONFIG1_FRONTEND,
	EVCC_CONFIG1_OTHER
};

struct evcc_large_values {
	uint64_t code, config1, config2;
};

/* The POWER registers of the rows from first_row to the next group's. */
struct evcc_group {
	uint64_t mmcr1;
	uint32_t mmcr0, mmcra;
	uint32_t first_row; /* within the CPU */
	uint32_t number;
};

/* A set of machines. Ranges on one field are alternatives; every field that has any must pass. */
struct evcc_match {
	uint32_t cpu;  /* EVCC_NONE if the input knows these machines but their table is left out */
	uint32_t name; /* the vendor, platform or model; 0 for any */
	uint32_t first_range, range_count;
	uint32_t input; /* matches from one map file share this; otherwise 0 */
	uint8_t kind;
	uint8_t is_fallback;
};

struct evcc_range {
	uint64_t low, high;
	uint32_t field;
};

#endif
