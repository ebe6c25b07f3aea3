#include "metrics/formula_parser.h"

#include <errno.h>
#include <stdlib.h>

/* How far into a JSON string's source the byte at an offset of its value lies. */
static size_t source_offset(struct quoted string, size_t offset)
{
	size_t at = 0;

	for (; offset && at < string.where.length; offset--) {
		const char *next = string.where.at + at;

		at += next[0] != '\\' ? 1 : next[1] == 'u' ? 6 : 2;
	}
	return at < string.where.length ? at : string.where.length;
}

struct text quoted_place(struct quoted string, struct text part)
{
	const size_t offset = (size_t)(part.at - string.text.at);
	const size_t start = source_offset(string, offset);

	return (struct text){string.where.at + start,
			     source_offset(string, offset + part.length) - start};
}

struct text without_escapes(struct arena *arena, struct text name)
{
	struct text plain = {0};
	char *bytes;

	if (!text_has(name, '\\'))
		return name;
	plain.at = bytes = arena_take_raw(arena, name.length);
	for (size_t i = 0; i < name.length; i++) {
		if (name.at[i] != '\\')
			bytes[plain.length++] = name.at[i];
	}
	return plain;
}

static const char *advice_for(struct text token)
{
	if (!token.length)
		return "look for a missing operand, 'else' or ')'";
	if (token.length == 2 && token.at[1] == '=')
		return "perf's formulas compare only with < and >";
	if (token.at[0] == '!')
		return "perf's formulas have no negation; write (0 if A else 1)";
	if (strchr("\\=,", token.at[0]))
		return "in an event, write \\\\, for a comma, \\\\= for = and \\\\- for a hyphen";
	return "look for a missing operator or operand just before it";
}

static const struct finding *
report_failure(struct findings *findings, const struct formula_parser *parser, struct text subject)
{
	const struct text token = parser->token;
	const struct text where = quoted_place(parser->formula->source, token);
	struct finding *finding;

	if (parser->failure == PARSE_TOO_DEEP)
		return advise(findings, RULE_METRIC_OVER_LIMIT, where, subject,
			      "move a part of it into a metric of its own",
			      "the formula is nested past the limit of %d levels",
			      LIMIT_FORMULA_DEPTH);
	if (!token.length)
		return advise(findings, RULE_BAD_FORMULA, where, subject, advice_for(token),
			      "the formula ends too soon");
	finding = advise(findings, RULE_BAD_FORMULA, where, subject, advice_for(token),
			 "'%.*s' cannot stand here in a formula", TEXT_ARGS(token));
	/* A file that is written in another notation has one token at fault throughout. */
	finding_cause(findings, finding, "%s %.*s", source_at(findings->sources, where.at)->path,
		      TEXT_ARGS(token));
	return finding;
}

/* Whether the parentheses nest too deeply. If so, parser->token is the first that does. */
static bool is_too_deep(struct formula_parser *parser, struct text text)
{
	int depth = 0;

	for (size_t i = 0; text.length > LIMIT_FORMULA_DEPTH && i < text.length; i++) {
		depth += (text.at[i] == '(') - (text.at[i] == ')');
		if (depth > LIMIT_FORMULA_DEPTH) {
			parser->token = (struct text){text.at + i, 1};
			return true;
		}
	}
	return false;
}

/* Returns false if it is out of a double's range. Most are small and whole, and strtod is slow. */
static bool read_number(struct arena *arena, struct node *node)
{
	const struct text text = node->text;
	uint32_t whole = 0;
	size_t digits = 0;

	while (digits < text.length && digits < 9 && text.at[digits] >= '0' &&
	       text.at[digits] <= '9')
		whole = whole * 10 + (uint32_t)(text.at[digits++] - '0');
	errno = 0;
	node->number = digits == text.length ? whole : strtod(text_string(arena, text), NULL);
	return !errno;
}

static void build_tree(struct formula_parser *parser, struct text text,
		       enum formula_dialect dialect)
{
	char *copy = arena_take_raw(parser->arena, text.length + 2);

	memcpy(copy, text.at, text.length);
	copy[text.length] = copy[text.length + 1] = '\0';
	if (is_too_deep(parser, text))
		parser->failure = PARSE_TOO_DEEP;
	else
		formula_scan(parser, copy, text.length + 2, dialect == DIALECT_PYTHON);
}

bool formula_try(struct arena *arena, struct text text, enum formula_dialect dialect,
		 struct formula *formula)
{
	struct formula_parser parser = {arena, formula, {text.at, 0}, PARSE_SOUND};

	build_tree(&parser, text, dialect);
	for (size_t i = 0; !parser.failure && i < formula->nodes.count; i++) {
		struct node *node = &formula->nodes.items[i];

		if (node->kind == NODE_NUMBER && !read_number(arena, node))
			return false;
	}
	return !parser.failure;
}

const struct finding *formula_read(struct findings *findings, struct arena *arena,
				   struct quoted source, enum formula_dialect dialect,
				   struct text subject, struct formula *formula)
{
	struct formula_parser parser = {arena, formula, {source.text.at, 0}, PARSE_SOUND};
	const size_t length = source.text.length;

	formula->source = source;
	formula->nodes.count = 0;
	if (length > LIMIT_FORMULA_BYTES)
		return advise(findings, RULE_METRIC_OVER_LIMIT, (struct text){source.where.at, 0},
			      subject, "move a part of it into a metric of its own",
			      "the formula is over the limit of %d bytes", LIMIT_FORMULA_BYTES);
	build_tree(&parser, source.text, dialect);
	if (parser.failure)
		return report_failure(findings, &parser, subject);
	for (size_t i = 0; i < formula->nodes.count; i++) {
		struct node *node = &formula->nodes.items[i];

		if (node->kind == NODE_NUMBER && !read_number(arena, node))
			return advise(findings, RULE_BAD_FORMULA, quoted_place(source, node->text),
				      subject, "use one between 1e-307 and 1e308",
				      "the number %.*s is out of range", TEXT_ARGS(node->text));
	}
	return NULL;
}
