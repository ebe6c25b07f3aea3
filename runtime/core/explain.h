/* Putting a refusal into words. */
#ifndef EVCC_CORE_EXPLAIN_H
#define EVCC_CORE_EXPLAIN_H

#include "core/request.h"

/* evcc_explain, for a request that has been refused with this status. */
EVCC_INTERNAL size_t evcc_explain_request(const struct evcc_request *request, int status,
					  char *text, size_t size);

/* Whether the refusal of an unknown name can say what it is, or what was meant. */
EVCC_INTERNAL bool evcc_has_advice(const struct evcc_request *request);

#endif
