/*
 * What a spec asks of one CPU. resolve.c looks up its words and fills this in, encode.c makes an
 * encoding of it, and explain.c puts a refusal by either into words.
 */
#ifndef EVCC_CORE_REQUEST_H
#define EVCC_CORE_REQUEST_H

#include "core/tables.h"

#include <evcc/spec.h>

/* What a spec can set beside the fields of core/terms.h, each at most once. */
enum evcc_setting {
	EVCC_SET_PERIOD = EVCC_FIELD_COUNT,
	EVCC_SET_KERNEL,
	EVCC_SET_USER,
	EVCC_SET_PRECISION,
	EVCC_SET_FREQUENCY,
	EVCC_SET_CONFIG,        /* the whole word */
	EVCC_SET_COUNTS_OPS,    /* IBS's cnt_ctl */
	EVCC_SET_TYPE,          /* perf_event_attr's, for an event that is no code of this CPU */
	EVCC_SET_BUBBLE_CYCLES, /* libpfm4's fe_thres=, which becomes part of config1 */
	EVCC_SETTINGS
};

/* libpfm4's NAME::. perf:: counts as none. */
enum evcc_prefix {
	EVCC_NO_PREFIX,
	EVCC_OWN_PREFIX,
	EVCC_ARCHITECTURAL_PREFIX
};

struct evcc_request {
	const struct evcc_cpu *cpu;
	unsigned flags;

	const char *name; /* as typed */
	size_t length;
	size_t stem;          /* the length up to the first dot */
	uint32_t row;         /* the name's row, or the first mask's; EVCC_NONE for a raw code */
	const char *spelling; /* what the encoding is to be called */
	uint32_t named_masks; /* how many */
	uint64_t mask;        /* the one chosen, by names or by number */
	uint64_t raw;
	bool any_group; /* a POWER name without its _GRPn */
	bool ignores_period;
	bool kernel_by_position; /* which, unlike :k, says nothing about user mode */

	bool is_foreign;      /* it was refused as a tracepoint or the like, for want of a name */
	bool skips_table;     /* the spec asks for a generic or architectural event */
	uint8_t config1_kind; /* which register the spec's word for config1 names, if any */
	uint8_t prefix;       /* enum evcc_prefix */
	bool borrows_row;     /* the spec names no entry, and takes all but config1 from this one */
	uint8_t bubbles;      /* the n of IDQ_n_BUBBLES, or 0 */
	uint16_t options;
	uint16_t options_off; /* those given as =0 */

	uint32_t replaced; /* the fields that stand between slashes, and so overrule the entry */
	uint32_t given;    /* a bit for each field and setting; other values are not initialised */
	uint64_t values[EVCC_SETTINGS];

	/*
	 * Why it is refused. In `why`, %t stands for the token, %n for the name of `row`, %d and %x
	 * for `number`, and %w for the rule that withholds `row`. A last %m lists the masks, %c the
	 * token's spellings, and %s the names nearest to it. %l says whose prefix it is.
	 */
	const char *why;
	const char *token;
	size_t token_length;
	uint64_t number;
};

/* `setting` is an enum evcc_setting or an enum evcc_field. */
static inline bool evcc_is_given(uint32_t given, unsigned setting)
{
	return given >> setting & 1;
}

static inline void evcc_point_at(struct evcc_request *request, const char *token, size_t length)
{
	request->token = token;
	request->token_length = length;
}

/* A constant 0 where perf's terms are not built in, so that the code for them drops out. */
static inline uint32_t evcc_replaced(const struct evcc_request *request)
{
	return EVCC_DIALECTS ? request->replaced : 0;
}

/* Whether it is for an event of the kernel's own, which no scheme encodes. */
static inline bool evcc_is_generic(uint32_t given)
{
	return EVCC_DIALECTS && evcc_is_given(given, EVCC_SET_TYPE);
}

static inline int evcc_refuse(struct evcc_request *request, int status, const char *why)
{
	request->why = why;
	return status;
}

/* Where a spec's name is: terms from `first` up to `after` are part of it. */
struct evcc_naming {
	size_t first, after;
};

/* Look up a spec's name, masks and modifiers. */
EVCC_INTERNAL int evcc_resolve(struct evcc_request *request, const struct evcc_cpu *cpu,
			       const struct evcc_spec *spec, unsigned flags);

/* Write "stem.mask" to a buffer of EVCC_NAME_MAX bytes. Returns its length, or 0 if too long. */
EVCC_INTERNAL size_t evcc_join_mask(const struct evcc_request *request, const char *mask,
				    size_t length, char *joined);

#endif
