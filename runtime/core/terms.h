/*
 * What an event asks of the hardware, as terms: a value for each field. Whatever compares, prints
 * or modifies an event goes over the list here, so that a new field cannot be forgotten.
 */
#ifndef EVCC_CORE_TERMS_H
#define EVCC_CORE_TERMS_H

#include "core/internal.h"

#include <evcc.h>

struct evcc_terms {
	uint64_t code, mask, cmask;
	uint64_t config1, config2;
	uint64_t fixed; /* the fixed counter plus one, or 0 */
	uint64_t marks; /* enum evcc_mark: the one-bit fields, and facts that program nothing */
};

/* X(constant, name, member of struct evcc_terms, its bit there; or 0 for the whole member) */
#define EVCC_FIELDS(X)                                               \
	X(CODE, "code", code, 0)                                     \
	X(MASK, "mask", mask, 0)                                     \
	X(CMASK, "cmask", cmask, 0)                                  \
	X(EDGE, "edge", marks, EVCC_EDGE)                            \
	X(INVERT, "inv", marks, EVCC_INVERT)                         \
	X(ANY_THREAD, "any", marks, EVCC_ANY_THREAD)                 \
	X(EQUAL, "equal", marks, EVCC_EQUAL)                         \
	X(IBS_FETCH, "ibs_fetch", marks, EVCC_IBS_FETCH)             \
	X(IBS_OP, "ibs_op", marks, EVCC_IBS_OP)                      \
	X(RANDOMIZE, "rand", marks, EVCC_RANDOMIZE)                  \
	X(CONFIG1, "config1", config1, 0)                            \
	X(CONFIG2, "config2", config2, 0)                            \
	X(PRECISE, "precise", marks, EVCC_PRECISE)                   \
	X(FIXED, "fixed", fixed, 0)                                  \
	X(OWN_CODE, "own_code", marks, EVCC_OWN_CODE)                \
	X(NEEDS_CONFIG1, "needs_config1", marks, EVCC_NEEDS_CONFIG1) \
	X(IN_TX, "intx", marks, EVCC_IN_TX)                          \
	X(IN_TXCP, "intxcp", marks, EVCC_IN_TXCP)                    \
	X(PIN_CONTROL, "pc", marks, EVCC_PIN_CONTROL)

enum evcc_field {
#define X(constant, name, member, bit) EVCC_FIELD_##constant,
	EVCC_FIELDS(X)
#undef X
	EVCC_FIELD_COUNT
};

/* Sets of fields have a bit for each. */
#define EVCC_FIELD_BIT(constant) (UINT32_C(1) << EVCC_FIELD_##constant)
#define EVCC_ALL_FIELDS ((UINT32_C(1) << EVCC_FIELD_COUNT) - 1)

/* The fields that refine what a code and mask count, as cmask does. A new field is among them. */
#define EVCC_QUALIFIERS                                                                 \
	(EVCC_ALL_FIELDS &                                                              \
	 ~(EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(MASK) | EVCC_FIELD_BIT(IBS_FETCH) |    \
	   EVCC_FIELD_BIT(IBS_OP) | EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(CONFIG2) | \
	   EVCC_FIELD_BIT(FIXED) | EVCC_FIELD_BIT(OWN_CODE) | EVCC_FIELD_BIT(NEEDS_CONFIG1)))

EVCC_INTERNAL const char *evcc_field_name(enum evcc_field field);

/* Whether a field is one bit, which is written as its name alone. */
EVCC_INTERNAL bool evcc_field_is_flag(enum evcc_field field);

EVCC_INTERNAL uint64_t evcc_term(const struct evcc_terms *terms, enum evcc_field field);
EVCC_INTERNAL void evcc_set_term(struct evcc_terms *terms, enum evcc_field field, uint64_t value);

/* The fields that are not 0. */
EVCC_INTERNAL uint32_t evcc_fields_set(const struct evcc_terms *terms);

/* The fields in which two events differ. */
EVCC_INTERNAL uint32_t evcc_fields_differing(const struct evcc_terms *a,
					     const struct evcc_terms *b);

static inline bool evcc_same_but_mask(const struct evcc_terms *a, const struct evcc_terms *b)
{
	return !(evcc_fields_differing(a, b) & ~EVCC_FIELD_BIT(MASK));
}

#endif
