#ifndef EMIT_C_TABLES_H
#define EMIT_C_TABLES_H

#include "tables/layout.h"

/* The tables as a C99 file that defines the function `symbol`. */
void emit_tables_file(struct buffer *out, const struct tables *tables, const char *symbol);

/* The same without the heading and the includes, for a file that has <evcc/format.h> above. */
void emit_tables(struct buffer *out, const struct tables *tables, const char *symbol);

#endif
