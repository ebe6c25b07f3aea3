/* From an IBS sample to the derived events. Bits are as in arch/x86/include/asm/amd-ibs.h. */
#include <evcc/ibs.h>

#ifndef EVCC_WITHOUT_IBS /* which --standalone defines if no CPU has it */

/* A rule is a list of steps on one word: a bit is set, or clear, or 16 bits are the result. */
#define IBS_STEPS 5
#define IBS_IS(bit) (0x40 | (bit))
#define IBS_NOT(bit) (0x80 | (bit))
#define IBS_SUM(bit) (0xc0 | (bit))
#define IBS_NEVER IBS_IS(0), IBS_NOT(0)
#define IBS_BIT(value, bit) ((value) >> (bit)&1 ? IBS_IS(bit) : IBS_NOT(bit))
#define IBS_SOURCE(source) IBS_BIT(source, 0), IBS_BIT(source, 1), IBS_BIT(source, 2)

/* Where the rules for each run of codes start. */
enum {
	IBS_FETCH_RULES = 0,
	IBS_OP_RULES = 15,
	IBS_MEMORY_RULES = 25,
	IBS_BRIDGE_RULES = 51,
	IBS_RULES = 64
};

static const uint8_t ibs_rules[IBS_RULES][IBS_STEPS] = {
	/* From 0xf000, on the fetch control. */
	{0},
	{IBS_NOT(50), IBS_NOT(51), IBS_NOT(52), IBS_NOT(55), IBS_NOT(56)}, /* killed */
	{0},                                                               /* attempted */
	{IBS_IS(50)},                                                      /* completed */
	{IBS_NOT(50)},                                                     /* aborted */
	{IBS_IS(52), IBS_NOT(55)},                                         /* L1 ITLB hit */
	{IBS_IS(55), IBS_NOT(56)},                                         /* L2 ITLB hit */
	{IBS_IS(55), IBS_IS(56)},                                          /* L2 ITLB miss */
	{IBS_IS(51)},                                                      /* cache miss */
	{IBS_IS(50), IBS_NOT(51)},                                         /* cache hit */
	{IBS_IS(52), IBS_NOT(53), IBS_NOT(54)},                            /* 4K page */
	{IBS_IS(52), IBS_IS(53), IBS_NOT(54)},                             /* 2M page */
	{IBS_IS(52), IBS_NOT(53), IBS_IS(54)},                             /* 1G page */
	{IBS_NEVER},
	{IBS_SUM(32)}, /* latency */

	/* From 0xf100, on the op's data. */
	[IBS_OP_RULES] = {0},
	{IBS_SUM(16)},                        /* tag to retire */
	{IBS_SUM(0)},                         /* completion to retire */
	{IBS_IS(37)},                         /* branch */
	{IBS_IS(37), IBS_IS(36)},             /* mispredicted */
	{IBS_IS(37), IBS_IS(35)},             /* taken */
	{IBS_IS(37), IBS_IS(35), IBS_IS(36)}, /* taken and mispredicted */
	{IBS_IS(37), IBS_IS(34)},             /* return */
	{IBS_IS(37), IBS_IS(34), IBS_IS(36)}, /* mispredicted return */
	{IBS_IS(32)},                         /* resync */

	/* From 0xf200, on data3 of a load or store. */
	[IBS_MEMORY_RULES] = {0},
	{IBS_IS(0)},                                      /* load */
	{IBS_IS(1)},                                      /* store */
	{IBS_IS(17), IBS_NOT(2)},                         /* L1 DTLB hit */
	{IBS_IS(17), IBS_IS(2), IBS_NOT(3)},              /* L2 DTLB hit */
	{IBS_IS(17), IBS_IS(2), IBS_IS(3)},               /* L2 DTLB miss */
	{IBS_IS(7)},                                      /* cache miss */
	{IBS_NOT(7)},                                     /* cache hit */
	{IBS_IS(8)},                                      /* misaligned */
	{IBS_IS(9)},                                      /* bank conflict on a load */
	{IBS_IS(10)},                                     /* and on a store */
	{IBS_IS(0), IBS_IS(11)},                          /* forwarded */
	{IBS_IS(0), IBS_IS(12)},                          /* forwarding cancelled */
	{IBS_IS(14)},                                     /* uncached */
	{IBS_IS(13)},                                     /* write-combining */
	{IBS_IS(15)},                                     /* locked */
	{IBS_IS(16)},                                     /* miss buffer hit */
	{IBS_IS(17), IBS_NOT(2), IBS_NOT(4), IBS_NOT(5)}, /* L1 DTLB: 4K */
	{IBS_IS(17), IBS_NOT(2), IBS_IS(4)},              /* 2M */
	{IBS_IS(17), IBS_NOT(2), IBS_NOT(4), IBS_IS(5)},  /* 1G */
	{IBS_NEVER},
	{IBS_IS(17), IBS_IS(2), IBS_NOT(3), IBS_NOT(6), IBS_NOT(19)}, /* L2 DTLB: 4K */
	{IBS_IS(17), IBS_IS(2), IBS_NOT(3), IBS_IS(6), IBS_NOT(19)},  /* 2M */
	{IBS_IS(17), IBS_IS(2), IBS_NOT(3), IBS_NOT(6), IBS_IS(19)},  /* 1G */
	{IBS_NEVER},
	{IBS_IS(0), IBS_IS(7), IBS_SUM(32)}, /* load miss latency */

	/* From 0xf240, on data2 of a load that missed, with data3's latency. Bit 4 means remote. */
	[IBS_BRIDGE_RULES] = {IBS_NOT(4)},
	{IBS_IS(4)},
	{IBS_SOURCE(1), IBS_NOT(4)}, /* L3 */
	{IBS_SOURCE(2), IBS_NOT(4)}, /* another core's cache */
	{IBS_SOURCE(2), IBS_IS(4)},
	{IBS_SOURCE(3), IBS_NOT(4)}, /* DRAM */
	{IBS_SOURCE(3), IBS_IS(4)},
	{IBS_SOURCE(7), IBS_NOT(4)}, /* a device */
	{IBS_SOURCE(7), IBS_IS(4)},
	{IBS_SOURCE(2), IBS_NOT(5)}, /* the line was modified */
	{IBS_SOURCE(2), IBS_IS(5)},  /* or owned */
	{IBS_NOT(4), IBS_SUM(32)},
	{IBS_IS(4), IBS_SUM(32)},
};

bool evcc_ibs_dropped(const struct evcc_ibs_sample *sample)
{
	if (!sample->is_op)
		return sample->count <= EVCC_IBS_WORD_ADDRESS;
	return sample->count <= EVCC_IBS_WORD_DATA3 ||
	       (sample->family != 0x10 && sample->words[EVCC_IBS_WORD_DATA] >> 38 & 1);
}

static uint32_t ibs_apply(const uint8_t *rule, uint64_t word)
{
	for (int i = 0; i < IBS_STEPS && rule[i]; i++) {
		const uint32_t field = word >> (rule[i] & 63) & 0xffff;

		if (rule[i] >= IBS_SUM(0))
			return field;
		if ((field & 1) == (rule[i] >= IBS_NOT(0)))
			return 0;
	}
	return 1;
}

uint32_t evcc_ibs_count(const struct evcc_ibs_sample *sample, uint64_t code)
{
	/* Families 0x12 and 0x14 have one node, and 0x14 has no 1G pages or cache banks. */
	const uint64_t reserved2 = sample->family == 0x12 || sample->family == 0x14 ? 0x30 : 0;
	const uint64_t reserved3 = sample->family == 0x14 ? 0x81620 : 0;
	const uint64_t *words = sample->words;
	uint64_t word;

	if (evcc_ibs_dropped(sample))
		return 0;
	if (!sample->is_op)
		return code - 0xf000 < IBS_OP_RULES
			       ? ibs_apply(ibs_rules[code - 0xf000], words[EVCC_IBS_WORD_CONTROL])
			       : 0;
	if (code - 0xf100 < IBS_MEMORY_RULES - IBS_OP_RULES)
		return ibs_apply(ibs_rules[code - 0xf100 + IBS_OP_RULES],
				 words[EVCC_IBS_WORD_DATA]);
	word = words[EVCC_IBS_WORD_DATA3] & ~reserved3;
	if (code - 0xf200 < IBS_BRIDGE_RULES - IBS_MEMORY_RULES && word & 3)
		return ibs_apply(ibs_rules[code - 0xf200 + IBS_MEMORY_RULES], word);
	if (code - 0xf240 < IBS_RULES - IBS_BRIDGE_RULES && (word & 0x81) == 0x81 &&
	    words[EVCC_IBS_WORD_DATA2] & 7)
		return ibs_apply(ibs_rules[code - 0xf240 + IBS_BRIDGE_RULES],
				 word >> 8 << 8 | (words[EVCC_IBS_WORD_DATA2] & 0xff & ~reserved2));
	return 0;
}

uint64_t evcc_ibs_branch_target(const struct evcc_ibs_sample *sample)
{
	const bool recorded = sample->capabilities & EVCC_IBS_BRANCH_TARGET &&
			      sample->count > EVCC_IBS_WORD_TARGET;

	return recorded && evcc_ibs_count(sample, 0xf103) ? sample->words[EVCC_IBS_WORD_TARGET] : 0;
}

#endif
