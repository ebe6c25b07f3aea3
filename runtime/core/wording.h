/* Writing text into a caller's buffer as snprintf does: it is cut, while its full length counts. */
#ifndef EVCC_CORE_WORDING_H
#define EVCC_CORE_WORDING_H

#include "core/internal.h"

#include <evcc.h>

struct evcc_wording {
	char *text;
	size_t size;
	size_t length;
};

/* The text may reach a terminal, and names are ASCII, so any other byte becomes '?'. */
EVCC_INTERNAL void evcc_say_bytes(struct evcc_wording *out, const char *bytes, size_t length);
EVCC_INTERNAL void evcc_say(struct evcc_wording *out, const char *text);
EVCC_INTERNAL void evcc_say_number(struct evcc_wording *out, uint64_t number, bool hex);

/* End the text, and return its full length. */
EVCC_INTERNAL size_t evcc_finish_wording(const struct evcc_wording *out);

#endif
