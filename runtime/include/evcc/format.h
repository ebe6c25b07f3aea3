/*
 * The layout of compiled tables. Only generated files and evcc itself include this.
 *
 * The tables are one constant object that starts with a struct evcc_db. Nothing in it is a
 * pointer: a name is an offset into the name pool, and everything else is an index.
 *
 * The lists here are the only statement of the layout. The structs, the compiler's image in memory
 * and the C that it writes all follow from them.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_FORMAT_H
#define EVCC_FORMAT_H

#include <evcc.h>

/*
 * Raise this with any change to this file, to the hash or to the numbering of schemes. It is also
 * the N of libevcc.so.N, so raise it too when a public call or struct changes incompatibly.
 */
#define EVCC_TABLE_FORMAT 4

#define EVCC_NONE UINT32_C(0xffffffff)

/*
 * The arrays, in the order that they are laid out: what every lookup needs comes first.
 *
 * RECORDS(constant, name, name of its length, type of an item, list of the item's members)
 * VALUES(constant, name, name of its length, char or uint32_t)
 */
#define EVCC_PARTS(RECORDS, VALUES)                                                              \
	RECORDS(CPUS, cpus, cpu_count, struct evcc_cpu_row, EVCC_CPU_MEMBERS)                    \
	RECORDS(MODELS, models, model_count, struct evcc_model_row, EVCC_MODEL_MEMBERS)          \
	RECORDS(MATCHES, matches, match_count, struct evcc_match, EVCC_MATCH_MEMBERS)            \
	RECORDS(RANGES, ranges, range_count, struct evcc_range, EVCC_RANGE_MEMBERS)              \
	RECORDS(PROPERTIES, properties, properties_count, struct evcc_properties,                \
		EVCC_PROPERTIES_MEMBERS)                                                         \
	VALUES(NAMES, names, names_size, char) /* offset 0 is the empty string */                \
	RECORDS(LARGE, large, large_count, struct evcc_large_values, EVCC_LARGE_MEMBERS)         \
	RECORDS(GROUPS, groups, group_count, struct evcc_group, EVCC_GROUP_MEMBERS)              \
	VALUES(WORDS, words, word_count, uint32_t) /* the perfect hashes */                      \
	RECORDS(ROWS, rows, row_count, struct evcc_row, EVCC_ROW_MEMBERS)                        \
	VALUES(DESCRIPTIONS, descriptions, description_count, uint32_t) /* by row, into texts */ \
	RECORDS(PAIRS, pairs, pair_count, struct evcc_two_texts, EVCC_PAIR_MEMBERS)              \
	VALUES(TEXTS, texts, texts_size, char)                                                   \
	RECORDS(UNCORE_TABLES, uncore_tables, uncore_table_count, struct evcc_cpu_row,           \
		EVCC_CPU_MEMBERS)                                                                \
	VALUES(UNCORE_NAMES, uncore_names, uncore_names_size, char)                              \
	VALUES(UNCORE_WORDS, uncore_words, uncore_word_count, uint32_t)                          \
	RECORDS(UNCORE_ROWS, uncore_rows, uncore_row_count, struct evcc_row, EVCC_ROW_MEMBERS)   \
	RECORDS(UNCORE_SHAPES, uncore_shapes, uncore_shape_count, struct evcc_uncore_shape,      \
		EVCC_SHAPE_MEMBERS)                                                              \
	RECORDS(UNCORE_TERMS, uncore_terms, uncore_term_count, struct evcc_term_row,             \
		EVCC_TERM_MEMBERS)                                                               \
	RECORDS(METRIC_SETS, metric_sets, metric_set_count, struct evcc_metric_set,              \
		EVCC_SET_MEMBERS)                                                                \
	RECORDS(METRICS, metrics, metric_count, struct evcc_metric_row, EVCC_METRIC_MEMBERS)     \
	RECORDS(METRIC_TRAITS, metric_traits, metric_traits_count, struct evcc_metric_traits,    \
		EVCC_TRAITS_MEMBERS)

/* Each part's start, in bytes from the start of this struct (0 if it is empty), and its length. */
struct evcc_db {
	uint32_t format;
#define EVCC_PART(constant, name, length, ...) uint32_t name, length;
	EVCC_PARTS(EVCC_PART, EVCC_PART)
#undef EVCC_PART
};

/*
 * A list of members has X(type, name, style) for each, or BITS(width, name, style) for a bit-field.
 * The style is how generated files show the value: DECIMAL, HEX, KIND (an enum evcc_row_kind), or
 * LABEL (an offset into names, with that name in a comment).
 */
#define EVCC_MEMBER(type, name, style) type name;
#define EVCC_BIT_FIELD(width, name, style) unsigned name : width;
#define EVCC_RECORD(tag, MEMBERS)                    \
	struct tag {                                 \
		MEMBERS(EVCC_MEMBER, EVCC_BIT_FIELD) \
	}

/* With this bit, a row's description is an index into pairs instead. */
#define EVCC_TWO_TEXTS UINT32_C(0x80000000)

#define EVCC_PAIR_MEMBERS(X, BITS)  \
	X(uint32_t, brief, DECIMAL) \
	X(uint32_t, more, DECIMAL)
EVCC_RECORD(evcc_two_texts, EVCC_PAIR_MEMBERS);

/*
 * A kind of machine. Its core PMUs are the cpu_count CPUs whose `model` is its index. There is none
 * before first_cpu, but other models' CPUs may lie between them.
 */
#define EVCC_MODEL_MEMBERS(X, BITS)     \
	X(uint32_t, name, LABEL)        \
	X(uint32_t, first_cpu, DECIMAL) \
	X(uint32_t, cpu_count, DECIMAL)
EVCC_RECORD(evcc_model_row, EVCC_MODEL_MEMBERS);

enum evcc_cpu_flag {
	EVCC_NO_DRIVER = 1 << 0,    /* Linux cannot drive the PMU */
	EVCC_NO_MODES = 1 << 1,     /* it cannot leave out user or kernel mode */
	EVCC_COLON_NAMES = 1 << 2,  /* some names hold colons */
	EVCC_ASK_COUNTERS = 1 << 3, /* the number of counters is only a floor */
	EVCC_SPLIT_GROUPS = 1 << 4, /* the rows of a POWER group may lie apart */
	EVCC_ZEN = 1 << 5           /* event 0x003 takes two counters */
};

/*
 * A core PMU. From first_word on, words has a pilot for each bucket, the slots, the spilled slots,
 * and evcc_skipped_word of each name that the input has and the tables leave out.
 */
#define EVCC_CPU_MEMBERS(X, BITS)                                                             \
	X(uint32_t, name, LABEL)                                                              \
	X(uint32_t, title, DECIMAL)                                                           \
	X(uint32_t, manual, DECIMAL)                                                          \
	X(uint32_t, default_event, DECIMAL)                                                   \
	X(uint32_t, pmu, DECIMAL)                                                             \
	X(uint32_t, libpfm4_names, DECIMAL)  /* with blanks between */                        \
	X(uint32_t, libpfm4_owners, DECIMAL) /* in texts, "skl=Skylake|" for any CPU; or 0 */ \
	X(uint32_t, default_period, DECIMAL)                                                  \
	X(int32_t, number, DECIMAL)                                                           \
	X(uint32_t, model, DECIMAL)                                                           \
	X(uint32_t, first_row, DECIMAL)                                                       \
	X(uint32_t, row_count, DECIMAL)                                                       \
	X(uint32_t, first_group, DECIMAL)                                                     \
	X(uint32_t, group_count, DECIMAL)                                                     \
	X(uint32_t, first_word, DECIMAL)                                                      \
	X(uint32_t, bucket_count, DECIMAL)                                                    \
	X(uint32_t, slot_count, DECIMAL)                                                      \
	X(uint32_t, spill_count, DECIMAL)                                                     \
	X(uint32_t, skipped_count, DECIMAL)                                                   \
	X(uint8_t, scheme, DECIMAL)                                                           \
	X(uint8_t, counters, DECIMAL)                                                         \
	X(uint8_t, flags, HEX)
EVCC_RECORD(evcc_cpu_row, EVCC_CPU_MEMBERS);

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

#define EVCC_ROW_MEMBERS(X, BITS)                                         \
	X(uint32_t, name, LABEL)                                          \
	X(uint32_t, code, HEX) /* with EVCC_LARGE, an index into large */ \
	BITS(8, mask, HEX)                                                \
	BITS(2, kind, KIND)                                               \
	BITS(22, properties, DECIMAL)
EVCC_RECORD(evcc_row, EVCC_ROW_MEMBERS);

/* Marks that only the tables use. */
#define EVCC_LARGE UINT32_C(0x40000000)
#define EVCC_NAME_WITHHELD UINT32_C(0x20000000) /* withheld by name, but not by number */
#define EVCC_NAMED_DEFAULT UINT32_C(0x10000000) /* the file gives the default by name */

/* The rest of a row. Few combinations occur, so rows share them. */
#define EVCC_PROPERTIES_MEMBERS(X, BITS)                                             \
	X(uint64_t, config2, HEX)   /* these two only with EVCC_LARGE */             \
	X(uint32_t, code_high, HEX) /* the code's upper 32 bits */                   \
	X(uint32_t, marks, HEX)                                                      \
	X(uint32_t, counters, HEX)                                                   \
	X(uint32_t, minimum, DECIMAL)                                                \
	X(uint32_t, period, DECIMAL)                                                 \
	X(uint32_t, mask_high, HEX) /* the mask above its low 8 bits, in place */    \
	X(uint32_t, withheld,                                                        \
	  DECIMAL) /* a name: the rule and its summary; 0 if the row is sound */     \
	X(uint8_t, cmask, DECIMAL)                                                   \
	X(uint8_t, fixed, DECIMAL)  /* the fixed counter plus one, or 0 */           \
	X(uint8_t, filter, DECIMAL) /* the bit of evcc_cpu.missing plus one, or 0 */ \
	X(uint8_t, config1_kind, DECIMAL)
EVCC_RECORD(evcc_properties, EVCC_PROPERTIES_MEMBERS);

/* Which register config1 fills. */
enum evcc_config1_kind {
	EVCC_CONFIG1_NONE,
	EVCC_CONFIG1_OFFCORE,
	EVCC_CONFIG1_LATENCY,
	EVCC_CONFIG1_FRONTEND,
	EVCC_CONFIG1_OTHER
};

/*
 * For a row whose code needs more than 32 bits, or that has a config1 or a config2. Thousands have
 * a config1, so it is in halves, which need no padding.
 */
#define EVCC_LARGE_MEMBERS(X, BITS)   \
	X(uint32_t, code, HEX)        \
	X(uint32_t, config1_low, HEX) \
	X(uint32_t, config1_high, HEX)
EVCC_RECORD(evcc_large_values, EVCC_LARGE_MEMBERS);

/* The POWER registers of the rows from first_row to the next group's. */
#define EVCC_GROUP_MEMBERS(X, BITS)                          \
	X(uint64_t, mmcr1, HEX)                              \
	X(uint32_t, mmcr0, HEX)                              \
	X(uint32_t, mmcra, HEX)                              \
	X(uint32_t, first_row, DECIMAL) /* within the CPU */ \
	X(uint32_t, number, DECIMAL)
EVCC_RECORD(evcc_group, EVCC_GROUP_MEMBERS);

/*
 * A set of machines. Ranges on one field are alternatives; every field that has any must pass.
 * Matches are in order of preference.
 */
#define EVCC_MATCH_MEMBERS(X, BITS)                                                         \
	X(uint32_t, cpu,                                                                    \
	  HEX) /* EVCC_NONE if the machines are known but their table is left out */        \
	X(uint32_t, name, DECIMAL) /* the vendor, platform or model; 0 for any */           \
	X(uint32_t, first_range, DECIMAL)                                                   \
	X(uint32_t, range_count, DECIMAL)                                                   \
	X(uint32_t, input, DECIMAL) /* matches from one map file share this; otherwise 0 */ \
	X(uint8_t, kind, DECIMAL)                                                           \
	X(uint8_t, is_fallback, DECIMAL)
EVCC_RECORD(evcc_match, EVCC_MATCH_MEMBERS);

#define EVCC_RANGE_MEMBERS(X, BITS) \
	X(uint64_t, low, HEX)       \
	X(uint64_t, high, HEX)      \
	X(uint32_t, field, DECIMAL)
EVCC_RECORD(evcc_range, EVCC_RANGE_MEMBERS);

/*
 * Unless it is empty, uncore_tables has a table for each model, and then those for no CPU. Each is
 * a struct evcc_cpu_row with only a name, rows and a hash. They have names, words and rows of
 * their own, so that the core's stay close together. Rows are sorted by name in any case, their
 * `properties` is an index into uncore_shapes, and their descriptions follow the core's.
 */
#define EVCC_NAME_AS_TEXT UINT32_C(0x7fffffff) /* as such a row's description: it is the name */

enum evcc_shape_flag {
	EVCC_PER_PACKAGE = 1 << 0,
	EVCC_UNCORE_DEPRECATED = 1 << 1,
	EVCC_LACKS_DRIVER = 1 << 2
};

/* What uncore rows share. The first six are names, as in struct evcc_uncore. */
#define EVCC_SHAPE_MEMBERS(X, BITS)                                            \
	X(uint32_t, pmu, LABEL)                                                \
	X(uint32_t, driver_pmu, DECIMAL)                                       \
	X(uint32_t, compat, DECIMAL)                                           \
	X(uint32_t, scale, DECIMAL)                                            \
	X(uint32_t, unit, DECIMAL)                                             \
	X(uint32_t, withheld, DECIMAL)                                         \
	X(uint32_t, terms, DECIMAL) /* the first one's index plus one, or 0 */ \
	X(uint32_t, flags, HEX)
EVCC_RECORD(evcc_uncore_shape, EVCC_SHAPE_MEMBERS);

/* Where a term's value is. */
enum evcc_term_place {
	EVCC_IN_TERM,
	EVCC_IN_ROW_MASK,
	EVCC_IN_ROW_CODE
};

#define EVCC_TERM_MEMBERS(X, BITS) \
	X(uint64_t, value, HEX)    \
	X(uint32_t, name, LABEL)   \
	BITS(2, place, DECIMAL)    \
	BITS(30, next, DECIMAL) /* its index plus one, or 0 */
EVCC_RECORD(evcc_term_row, EVCC_TERM_MEMBERS);

/*
 * The metrics of a model, or with EVCC_NONE those for parts of the system. The last six members
 * are places in words; core/metric_code.h says how cells and 16-bit lists are packed.
 *
 * cells       a word for each input, two for each constant (low first), one for each operation
 * references  16 bits each: the metrics that each formula names
 * groups      their names
 * members     16 bits each: where in this list each group starts, where it ends, then the metrics
 * slots       16 bits each: a hash of the names of metrics and groups
 * texts       four for each metric, then one for each group; EVCC_NONE without descriptions
 */
#define EVCC_SET_MEMBERS(X, BITS)             \
	X(uint32_t, model, HEX)               \
	X(uint32_t, first_metric, DECIMAL)    \
	X(uint32_t, metric_count, DECIMAL)    \
	X(uint32_t, group_count, DECIMAL)     \
	X(uint32_t, input_count, DECIMAL)     \
	X(uint32_t, constant_count, DECIMAL)  \
	X(uint32_t, cell_count, DECIMAL)      \
	X(uint32_t, reference_count, DECIMAL) \
	X(uint32_t, slot_count, DECIMAL)      \
	X(uint32_t, cells, DECIMAL)           \
	X(uint32_t, references, DECIMAL)      \
	X(uint32_t, groups, DECIMAL)          \
	X(uint32_t, members, DECIMAL)         \
	X(uint32_t, slots, DECIMAL)           \
	X(uint32_t, texts, HEX)
EVCC_RECORD(evcc_metric_set, EVCC_SET_MEMBERS);

#define EVCC_METRIC_MEMBERS(X, BITS)                                         \
	X(uint32_t, name, LABEL)                                             \
	X(uint32_t, groups, DECIMAL)                                         \
	X(uint16_t, value, DECIMAL)   /* a cell; 0xffff if it is withheld */ \
	X(uint16_t, verdict, DECIMAL) /* its threshold's cell, or 0xffff */  \
	X(uint16_t, first_reference, DECIMAL)                                \
	X(uint16_t, traits, DECIMAL)
EVCC_RECORD(evcc_metric_row, EVCC_METRIC_MEMBERS);

/* What metrics share. Most are names, as in struct evcc_metric. */
#define EVCC_TRAITS_MEMBERS(X, BITS)                                                \
	X(uint64_t, factor, HEX) /* the scale, as the bits of an IEEE 754 double */ \
	X(uint32_t, pmu, DECIMAL)                                                   \
	X(uint32_t, compat, DECIMAL)                                                \
	X(uint32_t, ungrouped_in, DECIMAL)                                          \
	X(uint32_t, default_group, DECIMAL)                                         \
	X(uint32_t, scale, DECIMAL)                                                 \
	X(uint32_t, unit, LABEL)                                                    \
	X(uint32_t, withheld, DECIMAL)                                              \
	X(uint32_t, threshold_withheld, DECIMAL)                                    \
	X(uint32_t, constraint, DECIMAL)                                            \
	X(uint32_t, repeat, DECIMAL)
EVCC_RECORD(evcc_metric_traits, EVCC_TRAITS_MEMBERS);

#endif
