/* Making encodings, for the callers that need more than the public calls give. */
#ifndef EVCC_CORE_ENCODE_H
#define EVCC_CORE_ENCODE_H

#include "core/request.h"

/* evcc_encode_spec, leaving in *request what was asked and why it is refused. */
EVCC_INTERNAL int evcc_encode_request(struct evcc_request *request, const struct evcc_cpu *cpu,
				      const struct evcc_spec *spec, unsigned flags,
				      struct evcc_encoding *encoding);

/*
 * Encode the same thing again on a counter or, with -1, on the lowest that fits. `row` is its own
 * row, an alternative of it, or the same event in another POWER group.
 */
EVCC_INTERNAL int evcc_move_encoding(const struct evcc_cpu *cpu, unsigned flags, uint32_t row,
				     int counter, struct evcc_encoding *encoding);

/* Run the CPU's scheme on a row as it stands, with these marks added, even if it is withheld. */
EVCC_INTERNAL int evcc_encode_row(const struct evcc_cpu *cpu, uint32_t row, unsigned flags,
				  uint32_t marks, struct evcc_encoding *encoding);

/* The same with :u, :k, both or neither, on a PMU that tells the modes apart. */
EVCC_INTERNAL int evcc_encode_in_modes(const struct evcc_cpu *cpu, uint32_t row, unsigned flags,
				       bool user, bool kernel, struct evcc_encoding *encoding);

/* The terms of what an encoding selects. */
EVCC_INTERNAL struct evcc_terms evcc_terms_in(const struct evcc_encoding *encoding);

#endif
