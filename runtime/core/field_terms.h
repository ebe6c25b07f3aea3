/* The terms of a spec as the fields of any PMU, whether sysfs or a built-in layout places them. */
#ifndef EVCC_CORE_FIELD_TERMS_H
#define EVCC_CORE_FIELD_TERMS_H

#include "core/internal.h"

#include <evcc/spec.h>

/* A term with no value stands for 1. */
static inline uint64_t evcc_term_value(const struct evcc_spec_term *term)
{
	return term->form == EVCC_WORD ? 1 : term->value;
}

/*
 * List the terms between the slashes that have a bit in `chosen`, and return how many. Whole words
 * such as config= come first, so that they erase no field.
 */
EVCC_INTERNAL size_t evcc_order_fields(const struct evcc_spec *spec, uint64_t chosen,
				       const struct evcc_spec_term *terms[EVCC_MAX_TERMS]);

/* The first term between the slashes that sets the same field, under any of its names; or null. */
EVCC_INTERNAL const struct evcc_spec_term *evcc_same_field_in(const struct evcc_spec *spec,
							      const struct evcc_spec_term *term);

/* What is wrong with one of the spec's terms, to follow the term in a message; or null. */
EVCC_INTERNAL const char *evcc_field_fault(const struct evcc_spec *spec,
					   const struct evcc_spec_term *term);

#endif
