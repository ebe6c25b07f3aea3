/*
 * The bytecode of metrics, shared with the compiler.
 *
 * All the formulas of a set are one graph of numbered cells: the inputs, the constants, and then a
 * word of code for each operation, which names two earlier cells. A metric is a cell's number, so
 * referring to one costs nothing, and what formulas have in common is stored and worked out once.
 */
#ifndef EVCC_CORE_METRIC_CODE_H
#define EVCC_CORE_METRIC_CODE_H

#include <stddef.h>
#include <stdint.h>

/* "a > b" is "b < a", and "-a" is "a * -1". */
enum evcc_operation {
	EVCC_OP_ADD,
	EVCC_OP_SUBTRACT,
	EVCC_OP_MULTIPLY,
	EVCC_OP_DIVIDE,
	EVCC_OP_RATIO, /* d_ratio */
	EVCC_OP_REMAINDER,
	EVCC_OP_LESS,
	EVCC_OP_AT_MOST,
	EVCC_OP_EQUAL,
	EVCC_OP_AND,
	EVCC_OP_OR,
	EVCC_OP_XOR,
	EVCC_OP_MIN,
	EVCC_OP_MAX,
	EVCC_OP_IF,  /* a condition, and an EVCC_OP_ARMS */
	EVCC_OP_ARMS /* the values if true and if false; it has none of its own */
};

#define EVCC_CELL_BITS 14
#define EVCC_CODE_WORD(operation, left, right) \
	((uint32_t)(operation) | (uint32_t)(left) << 4 | (uint32_t)(right) << (4 + EVCC_CELL_BITS))
#define EVCC_CODE_OPERATION(word) ((word)&15)
#define EVCC_CODE_LEFT(word) ((word) >> 4 & ((UINT32_C(1) << EVCC_CELL_BITS) - 1))
#define EVCC_CODE_RIGHT(word) ((word) >> (4 + EVCC_CELL_BITS))

/* In place of a cell, or in a free slot of a hash. */
#define EVCC_NO_HALF 0xffffU

/* An input's word has its kind, and above that its text as an offset into names. */
#define EVCC_INPUT_KIND_BITS 3
#define EVCC_INPUT_KIND(word) ((enum evcc_input_kind)((word)&7))

/* A metric's description, long description, formula and threshold. */
#define EVCC_METRIC_TEXTS 4

/* A slot of a set's hash holds a metric's number, or this plus a group's. */
#define EVCC_GROUP_SLOT 0x8000U

#ifndef EVCC_WITHOUT_METRICS

/* Lists of 16-bit numbers lie two to a word, the first in the low half. */
static inline uint32_t evcc_half(const uint32_t *words, size_t index)
{
	return words[index / 2] >> (index % 2 * 16) & 0xffff;
}

/* Where the search for a name starts. It goes on through the next slots, up to a free one. */
static inline uint32_t evcc_first_metric_slot(uint64_t hash, uint32_t slot_count)
{
	return (uint32_t)((hash >> 32) * slot_count >> 32);
}

#endif
#endif
