/* Printing JSON, one object a line, through yajl. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/text.h"

#include <stdint.h>
#include <yajl/yajl_gen.h>

yajl_gen json_start(void);

/* Print what has been made as one line on standard output, and be ready for the next. */
void json_end_line(yajl_gen json);

/* A key, which must not come from the input, or a bare string. */
void json_text(yajl_gen json, struct text text);

/* A key and its value. */
void json_string(yajl_gen json, const char *key, const char *value);
void json_hex(yajl_gen json, const char *key, uint64_t value);
void json_number(yajl_gen json, const char *key, int64_t value);
void json_bool(yajl_gen json, const char *key, bool value);

/* As json_string, but nothing at all if the value is null or empty. */
void json_unless_empty(yajl_gen json, const char *key, const char *value);

#endif
