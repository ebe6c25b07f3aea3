#include "cli/metric/counts.h"
#include "base/limits.h"
#include "base/terminal.h"
#include "findings/diagnostics.h"
#include "json/records/document.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#define SEPARATORS ",;|\t"
#define FORMS "give the totals of perf stat -x, or perf stat -j, with LC_ALL=C, or of evprof stat"
#define ONLY_TOTALS "count without -I, -A, -G and --per-*"

struct count_reader {
	struct job *job;
	struct counts *counts;
};

bool read_real(struct arena *arena, struct text text, double *value)
{
	const char *string = text_string(arena, text);
	char *end;

	*value = strtod(string, &end);
	return text.length && end == string + text.length && isfinite(*value);
}

static bool refuse(struct count_reader *reader, struct text where, const char *problem,
		   const char *help)
{
	advise(&reader->job->findings, RULE_SYNTAX, where, NO_SUBJECT, help, "%s", problem);
	return false;
}

static bool is_real(struct count_reader *reader, struct text text)
{
	double ignored;

	return read_real(&reader->job->arena, text, &ignored);
}

static struct text without_commas(struct arena *arena, struct text value)
{
	char *kept = NEW_ARRAY(arena, char, value.length + 1);
	size_t length = 0;

	for (size_t i = 0; i < value.length; i++) {
		if (value.at[i] != ',')
			kept[length++] = value.at[i];
	}
	return (struct text){kept, length};
}

/* `number` is `value` as strtod can read it. */
static bool add_count(struct count_reader *reader, struct text value, struct text number,
		      struct count count)
{
	if (text_is(value, "<not counted>") || text_is(value, "null"))
		count.state = COUNT_NEVER_RAN;
	else if (text_is(value, "<not supported>"))
		count.state = COUNT_UNSUPPORTED;
	else if (!read_real(&reader->job->arena, number, &count.value) || count.value < 0)
		return refuse(reader, value, "expected a count", FORMS "; " ONLY_TOTALS);
	if (!count.label.length)
		return refuse(reader, value, "the count names no event", FORMS);
	*LIST_ADD(&reader->job->arena, reader->counts) = count;
	return true;
}

static bool is_total(struct count_reader *reader, const struct json_value *line)
{
	static const char *const parts[] = {"interval", "cpu",  "core",   "die",    "socket",
					    "cluster",  "node", "thread", "cgroup", "cache"};

	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		if (member(line, parts[i])->kind)
			return refuse(reader, member(line, parts[i])->key.where,
				      "this count is only a part of the total", ONLY_TOTALS);
	}
	return true;
}

/* perf 6.1 leaves rubbish after the object where an event has two metrics. */
static bool read_json_line(struct count_reader *reader, struct text text)
{
	struct job *job = reader->job;
	const struct json_value *line = document_read(&job->findings, &job->arena, text, MAY_GO_ON);
	const struct json_value *value;
	bool is_evprof;

	if (!line)
		return false;
	is_evprof = member(line, "spec")->kind;
	value = member(line, is_evprof ? "count" : "counter-value");
	if (!value->key.text.at && line->first &&
	    (member(line, "metric")->kind || member(line, "metric-unit")->kind ||
	     member(line, "metric-value")->kind))
		return true;
	if (!value->key.text.at)
		return refuse(reader, line->string.where, "the object has no count", FORMS);
	return is_total(reader, line) &&
	       add_count(reader, text_trim(value->string.where), text_trim(value->string.where),
			 (struct count){.label = member_text(line, is_evprof ? "spec" : "event"),
					.unit = member_text(line, "unit"),
					.is_raw = is_evprof});
}

/* perf does not quote an event, so a separator between its slashes is part of it. evprof does. */
static struct text take_column(struct text *rest, char separator, bool is_event)
{
	struct text column = {rest->at, 0};
	bool is_inside = false;
	const char *close =
		text_starts_with(*rest, "\"") ? memchr(rest->at + 1, '"', rest->length - 1) : NULL;

	if (close) {
		column = (struct text){rest->at + 1, (size_t)(close - rest->at) - 1};
		*rest = text_after(*rest, column.length + 2 + (column.length + 2 < rest->length));
		return column;
	}
	while (column.length < rest->length && (is_inside || rest->at[column.length] != separator))
		is_inside ^= rest->at[column.length++] == '/' && is_event;
	*rest = text_after(*rest, column.length + (column.length < rest->length));
	return text_trim(column);
}

/* As "50;msec;task-clock" is, where a decimal comma has been taken for the separator. */
static bool is_rest_of_number(struct text unit)
{
	size_t length = 0;

	while (length < unit.length && isdigit((unsigned char)unit.at[length]))
		length++;
	return length && length < unit.length && strchr(SEPARATORS, unit.at[length]);
}

/* VALUE,UNIT,EVENT, and then the variance or the time that it ran. */
static bool read_columns(struct count_reader *reader, struct text line, char separator)
{
	const struct text value = take_column(&line, separator, false);
	const struct text unit = take_column(&line, separator, false);
	const struct text label = take_column(&line, separator, true);
	const struct text next = take_column(&line, separator, false);

	if (!value.length && !label.length) /* a further metric of the line above */
		return true;
	if (is_rest_of_number(unit))
		return refuse(reader, value, "the count has a comma in it",
			      "count with LC_ALL=C, and write it as in 1234.5");
	if (is_real(reader, unit) || text_starts_with(unit, "<"))
		return refuse(reader, value, "this column comes before the count",
			      ONLY_TOTALS ", and with LC_ALL=C");
	if (next.length && !is_real(reader, next) && !text_ends_with(next, "%"))
		return refuse(reader, next, "expected the time that the event ran", ONLY_TOTALS);
	return add_count(reader, value, value, (struct count){.label = label, .unit = unit});
}

/* The first remark is the unit, if the event has one. The others are figures or these words. */
static bool is_unit(struct text remark)
{
	return remark.length && !strchr("0123456789+", remark.at[0]) &&
	       !text_is(remark, "system-wide") && !text_starts_with(remark, "scaled from") &&
	       !text_starts_with(remark, "from ");
}

/* "VALUE  EVENT  # UNIT, REMARK". evprof shows decimals exactly where it has applied a scale. */
static bool read_evprof_line(struct count_reader *reader, struct text value, struct text rest)
{
	struct count count = {.is_raw = !text_has(value, '.')};

	text_split(&rest, '#', &count.label);
	text_split(&rest, ',', &count.unit);
	count.label = text_trim(count.label);
	count.unit = text_trim(count.unit);
	if (!is_unit(count.unit))
		count.unit.length = 0;
	if (text_is(count.label, "seconds elapsed"))
		count = (struct count){.label = text_of("duration_time"), .unit = text_of("s")};
	/* They are the command's, even where the events were those of the whole system. */
	if (text_is(count.label, "seconds user") || text_is(count.label, "seconds system"))
		return true;
	if (text_has(count.label, ' '))
		return refuse(reader, value, "this is not a line of counts", FORMS);
	return add_count(reader, value, without_commas(&reader->job->arena, value), count);
}

/* The count that starts a line, which may be words in angle brackets. */
static struct text first_word(struct text line)
{
	const char *close = line.at[0] == '<' ? memchr(line.at, '>', line.length) : NULL;
	struct text word = {line.at, close ? (size_t)(close + 1 - line.at) : 0};

	while (word.length < line.length && !strchr(" " SEPARATORS, line.at[word.length]))
		word.length++;
	return word;
}

/*
 * The length of a count such as 1,234,567.89 that starts the line and has two blanks after it; or
 * 0.
 */
static size_t grouped_length(struct text line)
{
	size_t digits = 0;
	size_t commas = 0;
	size_t at = 0;

	for (; at < line.length && (isdigit((unsigned char)line.at[at]) || line.at[at] == ',');
	     at++) {
		if (line.at[at] == ',' && (commas++ ? digits != 3 : digits < 1 || digits > 3))
			return 0;
		digits = line.at[at] == ',' ? 0 : digits + 1;
	}
	while (at < line.length && (isdigit((unsigned char)line.at[at]) || line.at[at] == '.'))
		at++;
	return commas && digits == 3 && text_starts_with(text_after(line, at), "  ") ? at : 0;
}

static bool read_count_line(struct count_reader *reader, struct text whole)
{
	const struct text line = text_trim(whole);
	struct text word;
	struct text rest;

	if (!line.length || line.at[0] == '#' || text_starts_with(line, "\"metric-") ||
	    text_starts_with(line, "evprof:") || text_starts_with(line, "help:") ||
	    text_starts_with(whole, "\t\t"))
		return true;
	if (line.at[0] == '{')
		return read_json_line(reader, line);
	word = (struct text){line.at, grouped_length(line)};
	word = word.length ? word : first_word(line);
	rest = text_after(line, word.length);
	if (rest.length && rest.at[0] && strchr(SEPARATORS, rest.at[0]))
		return read_columns(reader, line, rest.at[0]);
	return read_evprof_line(reader, word, rest);
}

/* It may be a pipe, so its size is not known beforehand. Returns errno, or 0. */
static int read_stream(FILE *stream, struct buffer *bytes)
{
	size_t got;

	while ((got = fread(buffer_room(bytes, BUFSIZ), 1, BUFSIZ, stream)) > 0) {
		bytes->length += got;
		if (bytes->length > LIMIT_FILE_BYTES)
			return EFBIG;
	}
	return ferror(stream) ? errno : 0;
}

static const struct source *read_source(struct job *job, const char *path)
{
	const bool is_stdin = !strcmp(path, "-");
	FILE *stream = is_stdin ? stdin : fopen(path, "re");
	struct buffer bytes = {0};
	const int error = stream ? read_stream(stream, &bytes) : errno;
	struct source *source = NULL;

	if (stream && !is_stdin)
		fclose(stream);
	if (error || !bytes.bytes) {
		complain("cannot read %s: %s", path, strerror(error));
	} else {
		source = source_add(&job->sources, is_stdin ? "<stdin>" : path, bytes.length);
		memcpy(source->bytes, bytes.bytes, bytes.length);
		source->start = text_starts_with(buffer_text(&bytes), "\xef\xbb\xbf") ? 3 : 0;
	}
	buffer_release(&bytes);
	return source;
}

enum exit_status counts_read(struct job *job, const char *path, struct counts *counts)
{
	struct count_reader reader = {job, counts};
	const struct source *source = read_source(job, path);
	const size_t first_finding = job->findings.all.count;
	struct text rest;
	struct text lines;
	bool is_sound = true;

	if (!source)
		return EXIT_TROUBLE;
	rest = (struct text){source->bytes + source->start, source->size - source->start};
	if (text_has(rest, '\0'))
		is_sound =
			refuse(&reader, source_start(source), "this is not text in UTF-8", FORMS);
	while (is_sound && text_split(&rest, '\n', &lines)) {
		for (struct text line; is_sound && text_split(&lines, '\r', &line);)
			is_sound = read_count_line(&reader, line);
	}
	if (is_sound && !counts->count)
		is_sound = refuse(&reader, source_start(source), "the file has no counts",
				  "both tools print them on standard error, unless given -o FILE");
	if (is_sound)
		return EXIT_FINE;
	finding_print(&job->sources, job->findings.all.items[first_finding], stderr, true);
	return EXIT_FINDINGS;
}
