/* The words of a spec that are neither names nor masks. */
#ifndef EVCC_CORE_MODIFIERS_H
#define EVCC_CORE_MODIFIERS_H

#include "core/request.h"

/* perf's letters that say where or how an event counts, and leave its config as it is. */
#define EVCC_PERF_LETTERS "ukhpPGHSDIW"

enum evcc_term_kind {
	EVCC_OTHER_TERM,   /* a name, or a field that only sysfs knows */
	EVCC_SELECT_TERM,  /* it is part of what a core PMU counts, as cmask= is */
	EVCC_GENERAL_TERM, /* it means the same on every PMU, as period= does */
};

/* What a term is when it stands between slashes. */
EVCC_INTERNAL enum evcc_term_kind evcc_kind_of_term(const struct evcc_spec_term *term);

static inline bool evcc_is_bare_word(const struct evcc_spec_term *term)
{
	return term->form == EVCC_WORD && term->name_length == term->length;
}

/* Whether it is a term such as name=, which is only about how perf shows the event. */
EVCC_INTERNAL bool evcc_changes_no_count(const struct evcc_spec_term *term);

/* Whether a term has this name, in any case. */
EVCC_INTERNAL bool evcc_term_is(const struct evcc_spec_term *term, const char *name);

/* How perf spells one enum evcc_option: a letter, or from the call chains on a term. */
EVCC_INTERNAL const char *evcc_option_word(unsigned option);

/* Give an enum evcc_field or evcc_setting its value, unless it has another. */
EVCC_INTERNAL int evcc_set_value(struct evcc_request *request, unsigned setting, uint64_t value);

EVCC_INTERNAL int evcc_take_modifier(struct evcc_request *request,
				     const struct evcc_spec_term *term, bool is_inner);

/* Take what follows a group's closing brace. */
EVCC_INTERNAL int evcc_take_group_letters(struct evcc_request *request,
					  const struct evcc_spec_term *term);

#endif
