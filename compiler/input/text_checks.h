/* Checks on the text of a file, which several formats share. */
#ifndef INPUT_TEXT_CHECKS_H
#define INPUT_TEXT_CHECKS_H

#include "ir/ir.h"

/* Whether every line of a text file is within the limit. The first that is not is reported. */
bool lines_fit(struct findings *findings, const struct source *source);

static inline const char *no_break_space_in(struct text text)
{
	return text.length ? memmem(text.at, text.length, "\xc2\xa0", 2) : NULL;
}

/*
 * Report the first no-break space in a text, and return whether there is one. Text from a web page
 * has these. They print as spaces, so any other message about the text would look false.
 */
bool report_no_break_space(struct findings *findings, enum rule_id rule, struct text text);

/* Compare a list of counters as it is written with the set that it gave. */
void check_counter_list(struct findings *findings, const struct event_places *at,
			uint32_t counters);

#endif
