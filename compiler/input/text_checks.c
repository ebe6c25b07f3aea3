#include "input/text_checks.h"
#include "base/limits.h"

bool lines_fit(struct findings *findings, const struct source *source)
{
	const char *end = source->bytes + source->size;
	const char *line = source->bytes + source->start;

	/* Leap a whole limit ahead and look back for a line end, so that few bytes are touched. */
	while (end - line > LIMIT_LINE_BYTES) {
		const char *at = line + LIMIT_LINE_BYTES;

		while (at >= line && *at != '\n' && *at != '\r')
			at--;
		if (at < line) {
			advise(findings, RULE_OVER_LIMIT, (struct text){line, 0}, NO_SUBJECT,
			       "shorten it", "the line is over the limit of 64 KiB");
			return false;
		}
		line = at + 1;
	}
	return true;
}

bool report_no_break_space(struct findings *findings, enum rule_id rule, struct text text)
{
	const char *found = no_break_space_in(text);

	if (found)
		advise(findings, rule, (struct text){found, 2}, NO_SUBJECT,
		       "replace each with a space",
		       "a no-break space (U+00A0) does not separate fields");
	return found;
}

void check_counter_list(struct findings *findings, const struct event_places *at, uint32_t counters)
{
	const struct text list = at->counters;
	int listed = 1;

	if (list.length < 3 || list.at == at->name.at || !counters)
		return;
	for (size_t i = 0; i < list.length; i++)
		listed += list.at[i] == ',';
	if (listed > __builtin_popcount(counters))
		advise(findings, RULE_REPEATED_COUNTER, list, at->name,
		       "correct the number, or remove it", "%.*s lists a counter twice",
		       TEXT_ARGS(at->name));
}
