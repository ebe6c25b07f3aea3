/*
 * Specs as data, for programs that use one many times, or build one. The calls in <evcc.h> that
 * take a spec as text parse it in the same way.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_SPEC_H
#define EVCC_SPEC_H

#include <evcc.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EVCC_MAX_TERMS 40

/* --standalone puts this header in a source file, where clang would warn of an unused function. */
#ifdef __GNUC__
#define EVCC_INLINE static inline __attribute__((unused))
#else
#define EVCC_INLINE static inline
#endif

enum evcc_term_form {
	EVCC_WORD,    /* no number, as in "u" or "edge" */
	EVCC_DECIMAL, /* "cmask=2", or with no name "100000" */
	EVCC_HEX
};

/** What stands between two separators. Only a table can tell a mask from a modifier. */
struct evcc_spec_term {
	const char *text; /* as typed, starting with the name; it need not end in a NUL */
	uint64_t value;
	uint32_t length;
	uint16_t name_length;
	uint8_t form;
};

/** NAME:TERM:TERM or PMU/NAME,TERM,TERM/TERM:TERM. It points into the text that it came from. */
struct evcc_spec {
	const char *pmu; /* null if there is none */
	const char *name;
	size_t pmu_length, name_length;
	size_t count;
	size_t inner_count;  /* how many of the terms stand between the slashes */
	bool is_cut;         /* there were more terms, so no table will take the spec */
	bool ignores_period; /* set this to have COUNT noted in period_given, but not used or
				checked */
	struct evcc_spec_term terms[EVCC_MAX_TERMS];
};

/** Returns 0, or EVCC_BAD_SPEC for more than EVCC_MAX_TERMS terms. */
int evcc_spec_parse(const char *text, struct evcc_spec *spec);

/** Make a spec of a name alone. */
EVCC_INLINE void evcc_spec_start(struct evcc_spec *spec, const char *name, size_t length)
{
	spec->pmu = NULL;
	spec->name = name;
	spec->name_length = length;
	spec->pmu_length = spec->count = spec->inner_count = 0;
	spec->is_cut = spec->ignores_period = false;
}

/** Add a term, whose name is empty for a number by position. With no room, the spec is cut. */
EVCC_INLINE void evcc_spec_add(struct evcc_spec *spec, const char *name, enum evcc_term_form form,
			       uint64_t value)
{
	struct evcc_spec_term term = {name, value, 0, 0, (uint8_t)form};

	while (name[term.length])
		term.name_length = (uint16_t)++term.length;
	if (spec->count < EVCC_MAX_TERMS)
		spec->terms[spec->count++] = term;
	else
		spec->is_cut = true;
}

/** Write a spec as snprintf does: the result is the full length, and the text is cut to size. */
size_t evcc_spec_print(const struct evcc_spec *spec, char *text, size_t size);

/** As evcc_encode. */
int evcc_encode_spec(const struct evcc_cpu *cpu, const struct evcc_spec *spec, unsigned flags,
		     struct evcc_encoding *encoding);

#ifdef __cplusplus
}
#endif

#endif
