/* The order of a CPU's spilled slots, in which the compiler sorts and the runtime searches. */
#ifndef EVCC_CORE_SPELLING_H
#define EVCC_CORE_SPELLING_H

#include "core/libc.h"

#include <evcc/format.h>

/* Compare a slot, whose row has the name `stored`, with a name: by length, then by bytes. */
static inline int evcc_spelling_order(uint32_t slot, const char *stored, const char *name,
				      size_t length)
{
	if ((slot & EVCC_SLOT_LENGTH) != length)
		return (slot & EVCC_SLOT_LENGTH) < length ? -1 : 1;
	return memcmp(stored, name, length);
}

#endif
