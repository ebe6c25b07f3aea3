#ifndef READ_LINES_H
#define READ_LINES_H

#include "findings/findings.h"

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

#endif
