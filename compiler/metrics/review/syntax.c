/*
 * Text that is within perf's grammar, and that perf still gets wrong. Its build reads each formula,
 * but no threshold, as Python (ParsePerfJson in pmu-events/metric.py), and prints it again.
 */
#include "base/limits.h"
#include "metrics/review/review.h"

#include <ctype.h>

/* What has stood so far in one operand of a bracket, a comma, "if" or "else". */
enum seen {
	SEEN_COMPARISON = 1,
	SEEN_LOGIC = 2
};

struct slip {
	const char *problem, *help;
};

static const struct slip mixed = {
	"binds in another order in perf's build",
	"put each comparison in parentheses; the build has Python's precedence"};
static const struct slip joined = {
	"becomes part of the name before it in perf's build, which then drops the parentheses",
	"put a blank on each side of it"};
static const struct slip negation = {"stops perf's build, which can negate only a number",
				     "subtract from 0"};
static const struct slip exponent = {"stops perf's build, which takes no negative exponent",
				     "divide by a power of ten, as in / 1e9"};
static const struct slip hyphen = {"is part of the literal before it, for perf",
				   "put a blank before it"};

static bool is_name_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || byte == '@' ||
	       byte == ':';
}

/* The word that ends just before `at`, with any '#'. */
static struct text word_before(struct text text, size_t at)
{
	size_t start = at;

	while (start && (is_name_byte(text.at[start - 1]) || text.at[start - 1] == '#'))
		start--;
	return (struct text){text.at + start, at - start};
}

static bool is_number(struct text word)
{
	return word.length && (isdigit((unsigned char)word.at[0]) || word.at[0] == '.');
}

static bool is_branch_word(struct text word)
{
	return text_equal(word, text_of("if")) || text_equal(word, text_of("else"));
}

static const struct slip *judge_minus(struct text text, size_t at)
{
	const struct text word = word_before(text, at);
	const struct text after = text_trim(text_after(text, at + 1));
	size_t end = at;

	if (is_number(word) && word.at[word.length - 1] == 'e')
		return &exponent;
	while (end && is_blank(text.at[end - 1]))
		end--;
	if (end && !strchr("(,+-*/%<>&|^", text.at[end - 1]) &&
	    !is_branch_word(word_before(text, end)))
		return NULL;
	return is_number(after) ? NULL : &negation;
}

static const struct slip *judge_operator(struct text text, size_t at, uint8_t *seen, bool is_nested)
{
	const struct text word = word_before(text, at);
	const char byte = text.at[at];

	if (byte == '<' || byte == '>') {
		if (*seen)
			return &mixed;
		*seen |= SEEN_COMPARISON;
	} else if (byte != '%') {
		if (*seen & SEEN_COMPARISON)
			return &mixed;
		*seen |= SEEN_LOGIC;
	}
	return is_nested && word.length && !is_number(word) ? &joined : NULL;
}

/* The first slip in a formula that evcc has parsed, and in *at its place; or null. */
static const struct slip *find_in_formula(struct text text, size_t *at)
{
	uint8_t seen[LIMIT_FORMULA_DEPTH + 1] = {0};
	const struct slip *slip = NULL;
	size_t depth = 0;

	for (size_t i = 0; !slip && i < text.length; i++) {
		if (text.at[i] >= 'A' && text.at[i] <= 'Z')
			continue;
		*at = i;
		switch (text.at[i]) {
		case '\\':
			i++;
			break;
		case '(':
			seen[++depth] = 0;
			break;
		case ')':
			depth--;
			break;
		case ',':
			seen[depth] = 0;
			break;
		case ' ':
			if (seen[depth] && is_branch_word(word_before(text, i)))
				seen[depth] = 0;
			break;
		case '-':
			slip = judge_minus(text, i);
			break;
		case '<':
		case '>':
		case '&':
		case '|':
		case '^':
		case '%':
			slip = judge_operator(text, i, &seen[depth], depth);
			break;
		default:
			break;
		}
	}
	return slip;
}

/* perf's own scanner lets a literal have hyphens (util/expr.l). */
static const struct slip *find_in_threshold(struct text text, size_t *at)
{
	if (!text_has(text, '#'))
		return NULL;
	for (*at = 0; *at < text.length; ++*at) {
		if (text.at[*at] == '-' && text_starts_with(word_before(text, *at), "#"))
			return &hyphen;
	}
	return NULL;
}

static void report_slip(struct reviewer *reviewer, const struct metric *metric,
			struct quoted source, const struct slip *slip, size_t at)
{
	struct findings *findings = &reviewer->job->findings;

	finding_cause(findings,
		      advise(findings, RULE_MISREAD_FORMULA,
			     quoted_place(source, (struct text){source.text.at + at, 1}),
			     metric->name.where, slip->help, "in %.*s, '%c' %s",
			     TEXT_ARGS(metric->name.text), source.text.at[at], slip->problem),
		      "%s %s", reviewer->drivers.model, slip->help);
}

/* The name as it is written, since evcc trims it and perf does not. */
static void review_name(struct reviewer *reviewer, const struct metric *metric)
{
	const struct text name = metric->name.where;
	const char *what = text_has(name, ' ')   ? "a blank"
			   : text_has(name, ',') ? "a comma"
			   : text_has(name, ';') ? "a semicolon"
						 : NULL;
	struct findings *findings = &reviewer->job->findings;

	if (what)
		finding_cause(
			findings,
			advise(findings, RULE_SEPARATOR_IN_NAME, name, name,
			       "join the words with an underscore; groups go in 'MetricGroup'",
			       "the name '%.*s' has %s in it", TEXT_ARGS(name), what),
			"%s %s", reviewer->drivers.model, what);
}

void review_syntax(struct reviewer *reviewer, const struct metric *metric)
{
	const struct slip *slip;
	size_t at = 0;

	if (metric->dialect != DIALECT_PERF)
		return;
	review_name(reviewer, metric);
	if (metric->value && (slip = find_in_formula(metric->formula.text, &at)))
		report_slip(reviewer, metric, metric->formula, slip, at);
	if (metric->verdict && (slip = find_in_threshold(metric->threshold.text, &at)))
		report_slip(reviewer, metric, metric->threshold, slip, at);
}
