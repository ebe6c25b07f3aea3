/* Intel's off-core response events. */
#ifndef IR_OFFCORE_H
#define IR_OFFCORE_H

#include "ir/ir.h"

/* Whether it is the one that vendors list with no filter, for the user to give one. */
static inline bool is_bare_offcore(const struct entry *entry)
{
	const uint64_t code = entry->terms.code;

	return (code == 0xb7 || code == 0xbb || code == 0x2a || code == 0x2b) &&
	       (text_is(entry->name, "OFFCORE_RESPONSE") || text_is(entry->name, "OCR"));
}

#endif
