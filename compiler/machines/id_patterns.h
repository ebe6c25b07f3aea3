/* The machines that a map file's pattern stands for. */
#ifndef MACHINES_ID_PATTERNS_H
#define MACHINES_ID_PATTERNS_H

#include "ir/ir.h"

/* A pattern's machines: those in any of the sets. */
struct pattern_sets {
	struct machines *items;
	size_t count;
	size_t capacity;
	size_t cost; /* how many ranges were made on the way, before any were joined */
};

enum pattern_verdict {
	PATTERN_SOUND,
	PATTERN_DEAD,      /* it, or one of its alternatives, matches no id as perf spells them */
	PATTERN_UNREADABLE /* it is malformed, or ranges cannot say what it says */
};

/*
 * FreeBSD's hwpmc pads an x86 model to two digits, and perf does not. With *pads_models, both
 * spellings match. A pattern that only makes sense padded sets it, for the rest of its file too.
 */
enum pattern_verdict id_pattern_read(struct arena *arena, enum evcc_id_kind kind, bool *pads_models,
				     struct text pattern, struct pattern_sets *sets);

#endif
