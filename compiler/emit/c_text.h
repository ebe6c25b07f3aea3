/* Users' text inside C source, which stays ASCII. */
#ifndef EMIT_C_TEXT_H
#define EMIT_C_TEXT_H

#include "base/buffer.h"

/* The inside of a string literal. A NUL is written as an octal escape like any other byte. */
void put_c_string(struct buffer *out, struct text text);

/* The inside of a block comment. Whatever could end it or splice lines becomes '_'. */
void put_c_comment(struct buffer *out, struct text text);

/* Whether put_c_string would leave every string of a pool as it is. */
bool is_plain_in_c(struct text pool);

bool is_c_identifier(const char *name);

/*
 * A pool of strings becomes consecutive char arrays, since C limits the length of one literal.
 * Take the next array: whole strings that fit one literal, or one string that does not.
 */
struct text next_chunk(struct text *rest);

/* An initialiser for each array. */
void put_pool(struct buffer *out, struct text rest);

#endif
