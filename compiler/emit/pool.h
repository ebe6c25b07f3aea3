/* A pool of strings as consecutive char arrays, since C limits the length of one literal. */
#ifndef EMIT_POOL_H
#define EMIT_POOL_H

#include "base/buffer.h"

/* Take the next array: whole strings that fit one literal, or one string that does not. */
struct text next_chunk(struct text *rest);

/* An initialiser for each array. */
void put_pool(struct buffer *out, struct text rest);

#endif
