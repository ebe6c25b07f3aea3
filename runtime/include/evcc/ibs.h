/*
 * AMD's instruction-based sampling: what a sample says. The calls are pure functions.
 *
 * IBS tags one fetch or one op in each period and records all about it. Each IBS event in the
 * tables is a question put to that record, so one stream of samples serves all events of its kind.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_IBS_H
#define EVCC_IBS_H

#include <evcc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* EAX of CPUID leaf 0x8000001b, as in evcc_cpu.ibs and at the start of perf's raw sample. */
enum evcc_ibs_capability {
	EVCC_IBS_VALID = 1 << 0, /* without it, assume EVCC_IBS_BASIC */
	EVCC_IBS_FETCH_SAMPLING = 1 << 1,
	EVCC_IBS_OP_SAMPLING = 1 << 2,
	EVCC_IBS_WRITABLE_COUNT = 1 << 3,
	EVCC_IBS_COUNTS_OPS = 1 << 4, /* the period may be in dispatched ops */
	EVCC_IBS_BRANCH_TARGET = 1 << 5,
	EVCC_IBS_COUNT_EXTENSION = 1 << 6, /* op periods have 27 bits, not 20 */
	EVCC_IBS_INVALID_RIP = 1 << 7,
	EVCC_IBS_FUSED_BRANCH = 1 << 8,
	EVCC_IBS_EXTENDED_FETCH = 1 << 9,
	EVCC_IBS_DATA4 = 1 << 10,
	EVCC_IBS_ZEN4 = 1 << 11,
	EVCC_IBS_BASIC = EVCC_IBS_VALID | EVCC_IBS_FETCH_SAMPLING | EVCC_IBS_OP_SAMPLING
};

/* Bits of an op event's mask. Only the first changes what is programmed. */
enum evcc_ibs_mask {
	EVCC_IBS_MASK_OPS = 1 << 0,
	EVCC_IBS_MASK_MEMORY_LOG = 1 << 1,
	EVCC_IBS_MASK_BRANCH_LOG = 1 << 2
};

/* Indexes into a sample's words. */
enum evcc_ibs_word {
	EVCC_IBS_WORD_CONTROL = 0,
	EVCC_IBS_WORD_ADDRESS = 1, /* of the fetch or the instruction */
	EVCC_IBS_WORD_FETCH_PHYSICAL = 2,
	EVCC_IBS_WORD_DATA = 2,
	EVCC_IBS_WORD_DATA2 = 3,
	EVCC_IBS_WORD_DATA3 = 4,
	EVCC_IBS_WORD_DATA_LINEAR = 5,
	EVCC_IBS_WORD_DATA_PHYSICAL = 6,
	EVCC_IBS_WORD_TARGET = 7, /* with EVCC_IBS_BRANCH_TARGET */
	EVCC_IBS_MAX_WORDS = 9
};

/**
 * PERF_SAMPLE_RAW holds a u32 size, the u32 capabilities, and then the words. Those two
 * are how a sample grows, so the struct needs no reserved room.
 */
struct evcc_ibs_sample {
	const uint64_t *words;
	size_t count;
	uint32_t capabilities;
	uint32_t family; /* such as 0x12 */
	bool is_op;      /* from ibs_op, not ibs_fetch */
};

/** Whether to ignore a sample: it is cut short, or its instruction address is not valid. */
bool evcc_ibs_dropped(const struct evcc_ibs_sample *sample);

/**
 * What a sample adds to the derived event with this code (evcc_encoding.code): 0, 1, or for a
 * latency the cycles. It is 0 for a dropped sample, an unknown code or one of the other kind.
 * The events are those of families 0x10 to 0x15.
 */
uint32_t evcc_ibs_count(const struct evcc_ibs_sample *sample, uint64_t code);

/** Where a sampled branch went; 0 if the op is no branch or the CPU does not record targets. */
uint64_t evcc_ibs_branch_target(const struct evcc_ibs_sample *sample);

#ifdef __cplusplus
}
#endif

#endif
