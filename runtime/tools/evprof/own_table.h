/* When evprof says that it lacks this machine's own table. It does so at most once. */
#ifndef EVPROF_OWN_TABLE_H
#define EVPROF_OWN_TABLE_H

#include <evcc/linux.h>

/* Say so if this event comes from a fallback. With no event, say so wherever it is true. */
void say_fallback(const struct evcc_options *options, const struct evcc_opened *event);

#endif
