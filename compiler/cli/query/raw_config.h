/* A core event's numbers, as `decode` is given them. */
#ifndef CLI_QUERY_RAW_CONFIG_H
#define CLI_QUERY_RAW_CONFIG_H

#include "base/text.h"

#include <evcc/spec.h>

struct raw_config {
	struct text pmu; /* empty for any */
	uint64_t config, config1;
	bool has_config1; /* if not, any matches */
};

/* 0x1c2, r1c2:u, r1b7/config1=0x10001/ or cpu_core/config=0x1c2/. False for anything else. */
bool raw_config_read(const char *text, struct raw_config *raw);

bool raw_config_matches(const struct raw_config *raw, const struct evcc_encoding *encoding);

#endif
