/* Telling the user that the tools have no table made for this machine, and how to get one. */
#ifndef TOOLS_COMMON_FALLBACK_H
#define TOOLS_COMMON_FALLBACK_H

#include <evcc.h>

/* The first of the detected CPUs whose table is only a fallback, or null. */
const struct evcc_cpu *find_fallback(const struct evcc_cpu *cpus, size_t count);

/* On standard error, name the fallback in use, or with null say that no table fits at all. */
void explain_fallback(const char *tool, const struct evcc_cpu *fallback);

/* Only the line that says how to get a table. */
void advise_on_tables(void);

#endif
