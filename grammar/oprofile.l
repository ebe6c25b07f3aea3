/*
 * Tokens of OProfile's events, unit_masks and event_mappings. A record's tagged fields come in any
 * order, so they go straight to the builder, and the parser sees them as one token.
 *
 * Every start of a match is itself a match, so flex never backs up, which halves its inner loop.
 */

%top{
#include "oprofile.tab.h"
#include "base/lanes.h"
#include "input/text_checks.h"

#define YYSTYPE OPROFILE_STYPE
}

%option prefix="oprofile_" reentrant bison-bridge extra-type="struct builder *"
%option 8bit caseless full never-interactive nodefault noinput nounput noyywrap warn

%{
#define TOKEN(kind, skip) (*yylval = (struct token){yytext, (uint32_t)yyleng, skip}, kind)
#define START_FIELDS() (yyextra->line_start = yytext, BEGIN FIELDS)

/* Most of a file is values and descriptions, whose end is found far faster without the automaton. */
#define EXTEND_TO(end) \
	do { \
		int length; \
		yytext[yyleng] = yyg->yy_hold_char; \
		length = (int)((end) - yytext); \
		yyless(length); \
	} while (0)
#define TAKE_REST_OF_LINE() EXTEND_TO(line_end(yyextra, yytext))
#define FIELD(tag, name) EXTEND_TO(take_field(yyextra, tag, yytext, sizeof(name)))

static const char *line_end(const struct builder *builder, const char *at)
{
	at = builder->has_returns ? at + strcspn(at, "\r\n") : strchrnul(at, '\n');
	return at + (*at == '\n');
}

/* Sources are padded, so that reading whole lanes is safe. */
static inline const char *word_end(const char *at)
{
	for (;;) {
		const unsigned lane = first_lane((lanes)((unsigned_lanes)lanes_at(at) <= ' '));

		at += lane;
		if (lane == LANES)
			continue;
		if (*at == ' ' || !*at || (*at >= '\t' && *at <= '\r'))
			return at;
		at++;
	}
}

static inline const char *take_field(struct builder *builder, enum tag tag, const char *at,
				     size_t tag_length)
{
	const char *end = word_end(at + tag_length);

	build_field(builder, tag, (struct text){at, (size_t)(end - at)}, tag_length);
	return end + (*end == ' ');
}
%}

/* INITIAL is the start of a line. */
%x FIELDS AFTER_INCLUDE AFTER_VALUE AFTER_EXTRA REST

BLANK    [ \t\f\v]
EOL      \r\n|\n|\r
LETTER   [^ \t\f\v\r\n]
UNTAGGED [^ \t\f\v\r\n:]

%%
	if (yyextra->halted) {
		static const int starts[FILE_KINDS] = {EVENTS_FILE, MASKS_FILE, MAPPINGS_FILE};

		*yylval = (struct token){0};
		yyextra->halted = findings_flooded(&yyextra->job->findings);
		return yyextra->halted ? OPROFILE_EOF : starts[yyextra->kind];
	}

<*>{BLANK}+
{EOL}
#                           TAKE_REST_OF_LINE();
include:{BLANK}*[^ \t\f\v\r\n#]*  { BEGIN AFTER_INCLUDE; return TOKEN(INCLUDE, sizeof("include")); }
event:                      { START_FIELDS(); FIELD(TAG_EVENT, "event"); }

    /* What a line of unit_masks is follows from its first word, whatever its indentation. */
[^ \t\f\v\r\n:#]{UNTAGGED}*:?|: {
	if (yyextra->kind == FILE_MASKS && yytext[yyleng - 1] != ':') {
		BEGIN AFTER_VALUE;
		return TOKEN(VALUE, 0);
	}
	START_FIELDS();
	yyless(0);
}

<FIELDS>{
event:                      FIELD(TAG_EVENT, "event");
counters:                   FIELD(TAG_COUNTERS, "counters");
um:                         FIELD(TAG_UM, "um");
minimum:                    FIELD(TAG_MINIMUM, "minimum");
name:                       FIELD(TAG_NAME, "name");
filter:                     FIELD(TAG_FILTER, "filter");
ext:                        FIELD(TAG_EXT, "ext");
type:                       FIELD(TAG_TYPE, "type");
default:                    FIELD(TAG_DEFAULT, "default");
mmcr0:                      FIELD(TAG_MMCR0, "mmcr0");
mmcr1:                      FIELD(TAG_MMCR1, "mmcr1");
mmcra:                      FIELD(TAG_MMCRA, "mmcra");
{UNTAGGED}+: {
	EXTEND_TO(word_end(yytext));
	build_bad_field(yyextra, TAG_UNKNOWN, (struct text){yytext, (size_t)yyleng});
}
{UNTAGGED}+                 { BEGIN REST; return TOKEN(WORD, 0); }
:                           { TAKE_REST_OF_LINE(); BEGIN INITIAL; return TOKEN(DESCRIBED_FIELDS, 1); }
}

<AFTER_INCLUDE>#[^\r\n]*
<AFTER_INCLUDE>[^ \t\f\v\r\n#]+  return TOKEN(WORD, 0);

<AFTER_VALUE>extra:{LETTER}*  { BEGIN AFTER_EXTRA; return TOKEN(EXTRA, sizeof("extra")); }
<AFTER_EXTRA>{LETTER}         { EXTEND_TO(word_end(yytext)); BEGIN REST; return TOKEN(WORD, 0); }
<AFTER_VALUE>e(x(t(ra?)?)?)?  |
<AFTER_VALUE>{LETTER}         |
<REST>{LETTER}                { TAKE_REST_OF_LINE(); BEGIN INITIAL; return TOKEN(LAST_WORDS, 0); }

<FIELDS,AFTER_INCLUDE,AFTER_VALUE,AFTER_EXTRA,REST>{
{EOL} {
	const bool has_fields = YY_START == FIELDS;

	BEGIN INITIAL;
	return TOKEN(has_fields ? BARE_FIELDS : NEWLINE, 0);
}
<<EOF>> {
	const struct source *source = yyextra->file->source;
	const bool has_fields = YY_START == FIELDS;

	BEGIN INITIAL;
	*yylval = (struct token){source->bytes + source->size, 0, 0};
	return has_fields ? BARE_FIELDS : NEWLINE;
}
}

%%

struct parsed_file *oprofile_read_file(struct job *job, struct source *source, enum file_kind kind)
{
	struct parsed_file *file = NEW(&job->arena, struct parsed_file);
	struct builder builder = {
		.job = job,
		.file = file,
		.kind = kind,
		.halted = true,
		.tags = tags_of(kind),
		.has_returns = memchr(source->bytes, '\r', source->size) != NULL,
		.event_end = &file->events,
		.mask_end = &file->masks,
		.mapping_end = &file->mappings,
	};
	yyscan_t scanner = NULL;
	YY_BUFFER_STATE buffer;

	file->source = source;
	if (!lines_fit(&job->findings, source)) {
		file->lost_records = true;
		return file;
	}
	yylex_init_extra(&builder, &scanner);
	buffer = yy_scan_buffer(source->bytes + source->start, source->size - source->start + 2,
				must(scanner));
	oprofile_parse(scanner, &builder);

	/* After an early end, this puts back the byte that flex hid behind its last token. */
	yy_scan_string("", scanner);
	yy_delete_buffer(buffer, scanner);
	yylex_destroy(scanner);
	return file;
}
