/* Asking a CPU's scheme, whichever it is. */
#ifndef EVCC_CORE_DISPATCH_H
#define EVCC_CORE_DISPATCH_H

#include "core/schemes/scheme.h"

/* The fields that it has beside code and mask, as a set. */
EVCC_INTERNAL uint32_t evcc_scheme_fields(const struct evcc_cpu *cpu);

/* Whether any of these enum evcc_scheme_fact holds. */
EVCC_INTERNAL bool evcc_scheme_is(const struct evcc_cpu *cpu, unsigned facts);

/* Fill in what a spec such as r1c2 chooses. */
EVCC_INTERNAL void evcc_scheme_take_raw(const struct evcc_cpu *cpu, uint64_t raw,
					struct evcc_encoding *encoding);

/* Run the scheme. Returns as evcc_encode does. */
EVCC_INTERNAL int evcc_scheme_encode(const struct evcc_cpu *cpu, unsigned flags,
				     struct evcc_encoding *encoding);

/* Whether two events want different values in something that the counters share. */
EVCC_INTERNAL bool evcc_scheme_clash(const struct evcc_cpu *cpu, const struct evcc_encoding *a,
				     const struct evcc_encoding *b);

#endif
