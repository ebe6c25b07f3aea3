#include "core/libc.h"

#include <evcc.h>

const char *evcc_strerror(int status)
{
	/* One string, in the order of enum evcc_status: an array of pointers would be relocated. */
	const char *text = "success\0"
			   "unknown CPU\0"
			   "unknown event\0"
			   "unknown mask\0"
			   "more than one meaning\0"
			   "the event needs a mask\0"
			   "entry withheld because its file is faulty\0"
			   "the CPU lacks the event\0"
			   "malformed or contradictory spec\0"
			   "period out of range\0"
			   "no certain perf code\0"
			   "the events cannot count together\0"
			   "several kinds of core\0"
			   "invalid argument\0"
			   "tables of another format\0"
			   "refused by the system";

	if (status > 0 || status < EVCC_SYSTEM)
		return "unknown status";
	for (; status < 0; status++)
		text += strlen(text) + 1;
	return text;
}
