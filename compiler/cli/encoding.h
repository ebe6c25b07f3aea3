/* An encoding as the commands print it. */
#ifndef CLI_ENCODING_H
#define CLI_ENCODING_H

#include "base/json.h"

#include <evcc.h>

/* One line for people. */
void print_encoding(const struct evcc_encoding *encoding);

/* The keys of an open object. */
void put_encoding_json(yajl_gen json, const struct evcc_encoding *encoding);

/* One line that `perf -e` takes. The encoding has a config. */
void print_encoding_for_perf(const struct evcc_encoding *encoding);

#endif
