/* When evprof says that it lacks this machine's own table. It does so at most once. */
#ifndef EVPROF_OWN_TABLE_H
#define EVPROF_OWN_TABLE_H

#include <evcc/linux.h>

/* Say so if this event comes from a fallback; or with null, if the machine has no table of its own.
 */
void say_fallback(const struct evcc_options *options, const struct evcc_opened *event);

/* The same after a refusal that another table might not have given. */
void say_fallback_after(const struct evcc_options *options, const struct evcc_error *error);

#endif
