/* A spec on its way to an encoding: spec.c reads it, encode.c applies it, explain.c reports. */
#ifndef EVCC_CORE_SPEC_H
#define EVCC_CORE_SPEC_H

#include "core/tables.h"

/* The longest "EVENT.mask". */
#define EVCC_NAME_MAX EVCC_SLOT_LENGTH

/* What a spec can set, each at most once. */
enum evcc_setting {
	EVCC_SET_PERIOD,
	EVCC_SET_KERNEL,
	EVCC_SET_USER,
	EVCC_SET_MASK,
	EVCC_SET_PRECISE,
	EVCC_SET_CONFIG1,
	EVCC_SET_CMASK,
	EVCC_SET_EDGE,
	EVCC_SET_INVERT,
	EVCC_SET_RANDOMIZE,
	EVCC_SETTINGS
};

struct evcc_spec {
	const struct evcc_cpu *cpu;
	unsigned flags;

	const char *name; /* as typed */
	size_t length;
	size_t stem;    /* the length up to the first dot */
	int found;      /* what evcc_lookup said of the name */
	uint32_t row;   /* the name's row, or the first mask's; EVCC_NONE for a raw code */
	uint32_t masks; /* how many were named */
	uint32_t mask;  /* their values together */
	uint64_t raw;

	uint32_t given; /* a bit for each enum evcc_setting; other values are not initialised */
	uint64_t values[EVCC_SETTINGS];
	bool kernel_by_position; /* which, unlike :k, says nothing about user mode */

	/*
	 * Why it is refused. In `why`, %t stands for the token, %n for the name of `row`, %d and %x
	 * for `number`, and %w for the rule that withholds `row`. A last %m lists the masks, %c the
	 * token's spellings, and %s the names nearest to it.
	 */
	const char *why;
	const char *token;
	size_t token_length;
	uint64_t number;
};

static inline bool evcc_spec_has(const struct evcc_spec *spec, enum evcc_setting setting)
{
	return spec->given >> setting & 1;
}

static inline int evcc_refuse(struct evcc_spec *spec, int status, const char *why)
{
	spec->why = why;
	return status;
}

/* Read the text, and look up its name and named masks. */
EVCC_INTERNAL int evcc_spec_read(struct evcc_spec *spec, const struct evcc_cpu *cpu,
				 const char *text, unsigned flags);

/* Whether the name lacks its _GRPn, so that any group will do. */
static inline bool evcc_spec_is_groupless(const struct evcc_spec *spec)
{
	return spec->row != EVCC_NONE && !spec->masks &&
	       evcc_name_of(spec->cpu, spec->row)[spec->length] == '_';
}

/* Write "stem.mask" to a buffer of EVCC_NAME_MAX bytes. Returns its length, or 0 if too long. */
EVCC_INTERNAL size_t evcc_spec_join(const struct evcc_spec *spec, const char *mask, size_t length,
				    char *joined);

/*
 * Read and encode, for a counter or, with -1, for the lowest that fits.
 * Unless it is EVCC_NONE, `row` takes the place of the one that the name leads
 * to: an alternative, or the same event in another group.
 */
EVCC_INTERNAL int evcc_spec_run(struct evcc_spec *spec, const struct evcc_cpu *cpu,
				const char *text, unsigned flags, uint32_t row, int counter,
				struct evcc_encoding *encoding);

/* evcc_suggest for a name that need not end in a NUL. */
EVCC_INTERNAL size_t evcc_nearest(const struct evcc_cpu *cpu, const char *name, size_t length,
				  struct evcc_event *events, size_t capacity);

#endif
