/* Finding which entries of two CPUs are the same one, in time linear in their number. */
#ifndef REVIEW_PAIRING_H
#define REVIEW_PAIRING_H

#include "base/buffer.h"
#include "review/meaning.h"

struct pairing {
	struct arena *scratch;
	struct compared_cpu sides[2];
	const struct entry **partners[2]; /* for each entry of a side, its partner or null */
	size_t unpaired[2]; /* alternatives go with their event, and are not counted */
};

/* Write what an entry is known by. Writing nothing leaves it out. */
typedef void key_function(struct buffer *key, const struct compared_cpu *model,
			  const struct entry *entry);

struct pairing pairing_start(struct arena *scratch, struct compared_cpu first,
			     struct compared_cpu second);

void pair_up(struct pairing *pairing, size_t first, size_t second);

/* Pair the entries that are still single and have equal keys, in their order. */
void pair_by(struct pairing *pairing, key_function *key_of);

/* The name in lower case, with '_' for each dot: formats differ in both. */
key_function put_plain_name;

#endif
