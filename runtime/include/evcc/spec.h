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

/**
 * [MODEL::]NAME:TERM:TERM or PMU/TERM,TERM/TERM:TERM, either of which may stand in braces with more
 * terms after them. It points into the text that it came from.
 */
struct evcc_spec {
	const char
		*pmu; /* or an event, since only a table can tell; null if there are no slashes */
	const char *name;  /* empty with slashes, where the name is one of the terms */
	const char *model; /* as libpfm4 calls it; null if there is none */
	size_t pmu_length, name_length, model_length;
	size_t count;
	size_t inner_count; /* how many of the first terms stand between the slashes */
	size_t group_count; /* how many of the last follow the closing brace */
	bool is_cut;        /* there were more terms, so no table will take the spec */

	/* For the caller to set. */
	bool ignores_period; /* COUNT is noted in period_given, but not used or checked */
	bool table_only;     /* no name but the table's own, such as "cycles", is known */
	uint64_t reserved;

	struct evcc_spec_term terms[EVCC_MAX_TERMS];
};

/** Returns 0, or EVCC_BAD_SPEC for more than EVCC_MAX_TERMS terms. */
int evcc_spec_parse(const char *text, struct evcc_spec *spec);

/** Make a spec of a name alone. */
EVCC_INLINE void evcc_spec_start(struct evcc_spec *spec, const char *name, size_t length)
{
	spec->pmu = spec->model = NULL;
	spec->name = name;
	spec->name_length = length;
	spec->pmu_length = spec->model_length = 0;
	spec->count = spec->inner_count = spec->group_count = 0;
	spec->is_cut = spec->ignores_period = spec->table_only = false;
	spec->reserved = 0;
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

/** A walk over a list as perf takes it: "a,{b,c}:u". Start with `rest` set and all else 0. */
struct evcc_list {
	const char *rest;
	const char *fault; /* why the walk ended early; otherwise null */

	/* The event that was reached last. */
	const char *event;
	size_t length;
	bool in_group, leads_group;

	const char *group_end, *modifiers_end; /* private */
	uint64_t reserved[2];
};

/** Step to the next event. Returns false after the last, and at a fault in the braces. */
bool evcc_list_next(struct evcc_list *list);

/** Write that event as a spec with its group's modifiers, "{b}:u", as evcc_spec_print does. */
size_t evcc_list_print(const struct evcc_list *list, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
