/* Sets of machines as people write and read them: in descriptors, and in what diff prints. */
#ifndef MACHINES_NOTATION_H
#define MACHINES_NOTATION_H

#include "ir/ir.h"

struct notation_error {
	enum rule_id rule;
	struct text where;
	const char *problem, *help; /* the problem follows the quoted text in a message */
};

/* Read a descriptor's `match` or `fallback` from its one or more words. Null if *error says why. */
struct machines *machines_read(struct arena *arena, const struct text *words, size_t count,
			       struct notation_error *error);

/* The machines that a CPU matches, as text that does not depend on order or spelling. */
const char *machines_text(struct arena *arena, const struct database *database,
			  const struct cpu *cpu);

#endif
