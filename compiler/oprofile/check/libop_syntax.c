/* Forms that evcc reads and OProfile's parser (libop/op_events.c) does not, with their repairs. */
#include "oprofile/check/record_checks.h"

#include <ctype.h>

#define BLANKS " \t\f\v"

struct line {
	struct findings *findings;
	struct text text; /* without its line end */
};

static void add_repair(struct findings *findings, struct finding *finding, struct text old,
		       const char *replacement)
{
	finding->help = "'evcc check --fix' repairs this";
	*LIST_ADD(findings->arena, &finding->repairs) = (struct repair){old, replacement};
}

/* Take the next word off the front. It is empty at the end of the line. */
static struct text take_word(struct text *rest)
{
	const char *at = rest->at;
	const char *end = at + rest->length;
	const char *start;

	while (at < end && is_blank(*at))
		at++;
	start = at;
	while ((unsigned char)*at > ' ' || (at < end && !is_blank(*at)))
		at++;
	*rest = (struct text){at, (size_t)(end - at)};
	return (struct text){start, (size_t)(at - start)};
}

/* What a waiver would call the line: its name, or its first word. */
static struct text subject_of(const struct line *line)
{
	const char *tag = text_find(line->text, "name:");
	struct text rest =
		tag ? text_after(line->text, (size_t)(tag - line->text.at) + 5) : line->text;

	return take_word(&rest);
}

static void want_lower_case(const struct line *line, struct text word)
{
	struct findings *findings = line->findings;
	size_t i = 0;
	char *lower;

	while (i < word.length && (word.at[i] < 'A' || word.at[i] > 'Z'))
		i++;
	if (i == word.length)
		return;
	lower = to_lower_case(text_string(findings->arena, word));
	add_repair(findings,
		   report(findings, RULE_LETTER_CASE, word, subject_of(line),
			  "OProfile needs '%s' here, not '%.*s'", lower, TEXT_ARGS(word)),
		   word, lower);
}

static void check_field(const struct line *line, struct text field)
{
	struct text value = field;
	struct text tag;
	int initial;

	text_split(&value, ':', &tag);
	if (!value.at)
		return;
	want_lower_case(line, tag);
	initial = tag.at[0] | 0x20;
	if (initial == 'c' || initial == 't' || (initial == 'e' && tag.length == 3))
		want_lower_case(line, value); /* counters:cpuid, a mask's type, and ext: */
	else if (initial == 'd' && value.length > 2 && value.at[0] == '0' && value.at[1] == 'X')
		want_lower_case(line, (struct text){value.at, 2});
}

/* A value that is indented, touches the word before it, or comes before "extra:" or a capital. */
static bool starts_entry(const char *at, const char *end)
{
	struct text rest = {at, (size_t)(end - at)};
	const struct text value = take_word(&rest);
	const struct text next = take_word(&rest);

	if (value.length < 3 || !next.length ||
	    strspn(at + 2, "0123456789abcdefABCDEF") != value.length - 2)
		return false;
	return at[-1] == '\t' || islower((unsigned char)at[-1]) || !strncmp(at - 2, "  ", 2) ||
	       isupper((unsigned char)next.at[0]) || !strncmp(next.at, "extra:", strlen("extra:"));
}

/* `rest` is the end of a line, where a description stands. */
static void check_joined(const struct line *line, enum file_kind kind, struct text rest,
			 struct text subject)
{
	const char *end = rest.at + rest.length;
	const char *start = text_find(rest, "include:");

	if (start && (start + strlen("include:") == end || is_blank(start[strlen("include:")])))
		start = NULL;
	if (!start && kind == FILE_MASKS && text_find(rest, "type:") && text_find(rest, "default:"))
		start = text_find(rest, "name:");
	for (const char *at = rest.at; !start && kind == FILE_MASKS && at + 1 < end; at++) {
		if (at[0] == '0' && at[1] == 'x' && starts_entry(at, end))
			start = at;
	}
	if (start)
		advise(line->findings, RULE_JOINED_LINES,
		       (struct text){start, strcspn(start, BLANKS "\r\n")}, subject,
		       "start a new line here", "another record starts inside the description");
}

static void check_fields(const struct line *line, enum file_kind kind)
{
	struct findings *findings = line->findings;
	struct text rest = line->text;
	struct text word;

	while ((word = take_word(&rest)).length && word.at[0] != ':' && word.at[0] != '#') {
		if ((word.at[0] | 0x20) == 'i' &&
		    (text_is(word, "include:") || text_has(word, '#')))
			advise(findings, RULE_OPROFILE_LIMIT, word, word,
			       "put no space before the path, and one before a comment",
			       "OProfile takes the path to run from 'include:' to the "
			       "next blank");
		check_field(line, word);
		if ((word.at[0] | 0x20) == 'i')
			return;
	}
	if (kind == FILE_EVENTS && word.length && text_has(rest, ':'))
		check_joined(line, kind, rest, subject_of(line));
	if (kind == FILE_EVENTS && word.length > 1 && word.at[0] == ':') {
		struct finding *finding =
			report(findings, RULE_GLUED_DESCRIPTION, word, subject_of(line),
			       "OProfile drops '%.*s', which touches the colon",
			       TEXT_ARGS(text_after(word, 1)));

		add_repair(findings, finding, (struct text){word.at + 1, 0}, " ");
		finding_cause(findings, finding, "%s", source_at(findings->sources, word.at)->path);
	}
}

/* Hex digits may be in either case, so they are left as they are. */
static void check_flags(const struct line *line, struct text rest)
{
	struct text flag;

	want_lower_case(line, (struct text){rest.at, strlen("extra")});
	rest = text_after(rest, strlen("extra:"));
	while (text_split(&rest, ',', &flag)) {
		struct text name;

		text_split(&flag, '=', &name);
		want_lower_case(line, name);
	}
}

static void check_mask_line(const struct line *line)
{
	struct findings *findings = line->findings;
	struct text rest = line->text;
	const struct text first = take_word(&rest);
	const struct text indent = {line->text.at, (size_t)(first.at - line->text.at)};
	const bool is_entry = !text_has(first, ':');
	const struct text second = take_word(&rest);
	const bool has_flags = is_entry && text_starts_with(second, "extra:");
	const struct text name = has_flags ? take_word(&rest) : first;

	if (is_entry)
		check_joined(
			line, FILE_MASKS,
			text_after(line->text, (size_t)(name.at - line->text.at) + name.length),
			name);
	if (is_entry ? line->text.at[0] != '\t' : indent.length > 0)
		add_repair(findings,
			   report(findings, RULE_INDENTATION, indent,
				  has_flags ? name : subject_of(line),
				  is_entry ? "the entry does not start with a tab"
					   : "the line is indented like an entry"),
			   indent, is_entry ? "\t" : "");
	if (has_flags)
		check_flags(line, second);
	else if (!is_entry)
		check_fields(line, FILE_MASKS);
}

static void check_line_ends(struct findings *findings, const char *first)
{
	struct finding *finding =
		report(findings, RULE_LINE_ENDING, (struct text){first, 0}, NO_SUBJECT,
		       "the file has %s line ends", first[1] == '\n' ? "CRLF" : "CR");

	for (const char *at = first; at; at = strchr(at + 1, '\r'))
		add_repair(findings, finding, (struct text){at, 1}, at[1] == '\n' ? "" : "\n");
}

void check_forms(struct findings *findings, const struct source *source, enum file_kind kind)
{
	const char *first_return = strchr(source->bytes, '\r');
	const char *end = source->bytes + source->size;

	if (source->start)
		add_repair(findings,
			   report(findings, RULE_BYTE_ORDER_MARK, source_start(source), NO_SUBJECT,
				  "the file starts with a byte order mark"),
			   (struct text){source->bytes, source->start}, "");
	if (first_return)
		check_line_ends(findings, first_return);
	for (const char *at = source->bytes + source->start; at < end;) {
		const char *stop = first_return ? at + strcspn(at, "\r\n")
						: memchr(at, '\n', (size_t)(end - at));
		const struct line line = {findings, {at, (size_t)((stop ? stop : end) - at)}};
		const char *word = is_blank(*at) ? at + strspn(at, BLANKS) : at;

		at += line.text.length + 1;
		if (word == at - 1 || *word == '#')
			continue;
		if (kind == FILE_MASKS)
			check_mask_line(&line);
		else
			check_fields(&line, kind);
		if (at > end)
			add_repair(findings,
				   report(findings, RULE_FINAL_NEWLINE, (struct text){end, 0},
					  subject_of(&line), "the last record has no newline"),
				   (struct text){end, 0}, "\n");
	}
}
