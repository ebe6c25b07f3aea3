/* From the IR to the tables. */
#ifndef TABLES_PACK_H
#define TABLES_PACK_H

#include "ir/ir.h"
#include "tables/layout.h"

/*
 * With descriptions, a CPU's rows are its entries, index for index. Returns false, after saying
 * so, if the offsets of the format cannot span the tables. Release them either way.
 */
bool tables_build(const struct database *database, bool with_descriptions, struct tables *tables);

#endif
