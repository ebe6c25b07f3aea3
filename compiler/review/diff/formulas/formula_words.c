#include "review/diff/formulas/formula_words.h"

/* How tightly things bind, as in grammar/formula.y. */
enum strength {
	BINDS_CHOICE,
	BINDS_OR,
	BINDS_XOR,
	BINDS_AND,
	BINDS_COMPARISON,
	BINDS_SUM,
	BINDS_PRODUCT,
	BINDS_WHOLE
};

static const struct {
	const char *word;
	const char *mirrored; /* where the parser has swapped the operands */
	enum strength strength;
} operations[] = {
	[EVCC_OP_ADD] = {"+", NULL, BINDS_SUM},
	[EVCC_OP_SUBTRACT] = {"-", NULL, BINDS_SUM},
	[EVCC_OP_MULTIPLY] = {"*", NULL, BINDS_PRODUCT},
	[EVCC_OP_DIVIDE] = {"/", NULL, BINDS_PRODUCT},
	[EVCC_OP_RATIO] = {"d_ratio(", NULL, BINDS_WHOLE},
	[EVCC_OP_REMAINDER] = {"%", NULL, BINDS_PRODUCT},
	[EVCC_OP_LESS] = {"<", ">", BINDS_COMPARISON},
	[EVCC_OP_AT_MOST] = {"<=", ">=", BINDS_COMPARISON},
	[EVCC_OP_EQUAL] = {"==", NULL, BINDS_COMPARISON},
	[EVCC_OP_AND] = {"&", NULL, BINDS_AND},
	[EVCC_OP_OR] = {"|", NULL, BINDS_OR},
	[EVCC_OP_XOR] = {"^", NULL, BINDS_XOR},
	[EVCC_OP_MIN] = {"min(", NULL, BINDS_WHOLE},
	[EVCC_OP_MAX] = {"max(", NULL, BINDS_WHOLE},
	[EVCC_OP_IF] = {"if", NULL, BINDS_CHOICE},
};

/* Something still to be written: a word, or else a node that must bind at least so tightly. */
struct pending {
	const char *word;
	uint32_t node;
	enum strength least;
	bool glues_next;
};

/* A sum of thousands of terms is as deep as it is long, so there is a stack and no recursion. */
struct writer {
	struct arena *arena;
	const struct node *nodes;
	LIST(struct pending) stack;
};

#define WORD(text)                \
	{                         \
		text, 0, 0, false \
	}
#define OPENING(text)            \
	{                        \
		text, 0, 0, true \
	}
#define NODE(index, least)                \
	{                                 \
		NULL, index, least, false \
	}

/* Write these next, in their order. */
#define WRITE(writer, ...)                                      \
	push_all(writer, (const struct pending[]){__VA_ARGS__}, \
		 COUNT_OF(((const struct pending[]){__VA_ARGS__})))

static void push_all(struct writer *writer, const struct pending *items, size_t count)
{
	while (count--)
		*LIST_ADD(writer->arena, &writer->stack) = items[count];
}

static void expand(struct writer *writer, struct pending item)
{
	const struct node *node = &writer->nodes[item.node];
	const uint32_t left = node->operands[0];
	const uint32_t right = node->operands[1];
	const char *word = operations[node->operation].word;
	const enum strength strength = operations[node->operation].strength;

	/* The parser makes a negation into a product with this number, which no text can spell. */
	if (text_equal(writer->nodes[right].text, text_of("-1")))
		WRITE(writer, OPENING("-"), NODE(left, BINDS_WHOLE));
	else if (strength < item.least)
		WRITE(writer, OPENING("("), NODE(item.node, BINDS_CHOICE), WORD(")"));
	else if (strength == BINDS_WHOLE)
		WRITE(writer, OPENING(word), NODE(left, BINDS_OR), WORD(","), NODE(right, BINDS_OR),
		      WORD(")"));
	else if (strength == BINDS_CHOICE)
		WRITE(writer, NODE(writer->nodes[right].operands[0], BINDS_OR), WORD(word),
		      NODE(left, BINDS_OR), WORD("else"),
		      NODE(writer->nodes[right].operands[1], BINDS_CHOICE));
	else if (left > right)
		WRITE(writer, NODE(right, strength), WORD(operations[node->operation].mirrored),
		      NODE(left, strength + 1));
	else
		WRITE(writer, NODE(left, strength), WORD(word), NODE(right, strength + 1));
}

struct words formula_words(struct arena *arena, const struct formula *formula,
			   const struct leaf *const *leaves)
{
	struct writer writer = {arena, formula->nodes.items, {0}};
	struct words words = {0};
	bool is_glued = false;

	WRITE(&writer, NODE((uint32_t)formula->nodes.count - 1, BINDS_CHOICE));
	while (writer.stack.count) {
		const struct pending item = writer.stack.items[--writer.stack.count];
		const struct leaf *leaf = leaves[item.node];

		if (item.word) {
			*LIST_ADD(arena, &words) =
				(struct word){text_of(item.word), text_of(item.word),
					      is_glued || strchr("),", item.word[0])};
			is_glued = item.glues_next;
		} else if (leaf) {
			*LIST_ADD(arena, &words) = (struct word){leaf->shown, leaf->key, is_glued};
			is_glued = false;
		} else {
			expand(&writer, item);
		}
	}
	return words;
}
