/* What grammar/formula.l and formula.y work on. */
#ifndef METRICS_FORMULA_PARSER_H
#define METRICS_FORMULA_PARSER_H

#include "base/limits.h"
#include "metrics/formula.h"

/* Bison's stack. A level of nesting takes two places for each operator that is pending in it. */
#define YYINITDEPTH (24 * LIMIT_FORMULA_DEPTH)
#define YYMAXDEPTH YYINITDEPTH

struct formula_parser {
	struct arena *arena;
	struct formula *formula;
	struct text token; /* the last one, in the formula's text; empty at the end */
	enum {
		PARSE_SOUND,
		PARSE_SYNTAX,
		PARSE_TOO_DEEP
	} failure;
};

/* `bytes` is a copy of the text, and `size` counts two NULs after it. */
void formula_scan(struct formula_parser *parser, char *bytes, size_t size, bool is_python);

static inline struct text formula_advance(struct formula_parser *parser, size_t length)
{
	return parser->token = (struct text){parser->token.at + parser->token.length, length};
}

static inline uint32_t formula_add_leaf(struct formula_parser *parser, enum node_kind kind,
					struct text text)
{
	*LIST_ADD(parser->arena, &parser->formula->nodes) =
		(struct node){.kind = (uint8_t)kind, .text = text};
	return (uint32_t)parser->formula->nodes.count - 1;
}

static inline uint32_t formula_add_operation(struct formula_parser *parser,
					     enum evcc_operation operation, uint32_t left,
					     uint32_t right)
{
	*LIST_ADD(parser->arena, &parser->formula->nodes) =
		(struct node){.operation = (uint8_t)operation, .operands = {left, right}};
	return (uint32_t)parser->formula->nodes.count - 1;
}

#endif
