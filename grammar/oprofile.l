/* Tokens of OProfile's events, unit_masks and event_mappings. A tag and its value are one token. */

%top{
#include "oprofile.tab.h"
#include "read/lines.h"

#define YYSTYPE OPROFILE_STYPE
}

%option prefix="oprofile_" reentrant bison-bridge extra-type="struct builder *"
%option 8bit caseless full never-interactive nodefault noinput nounput noyywrap warn

%{
#define TOKEN(kind, tag_, skip_) \
	(*yylval = (struct token){yytext, (uint32_t)yyleng, skip_, tag_}, kind)
#define FIELD_OF(tag, name) TOKEN(FIELD, tag, sizeof(name))
%}

/* INITIAL is the start of a line. */
%x FIELDS AFTER_INCLUDE AFTER_VALUE AFTER_EXTRA REST

BLANK   [ \t\f\v]
EOL     \r\n|\n|\r
LETTER  [^ \t\f\v\r\n]
UNTAGGED [^ \t\f\v\r\n:]

%%
	if (!yyextra->started) {
		static const int starts[FILE_KINDS] = {EVENTS_FILE, MASKS_FILE, MAPPINGS_FILE};

		yyextra->started = true;
		return starts[yyextra->kind];
	}

<*>{BLANK}+
{EOL}                       if (findings_flooded(&yyextra->job->findings)) yyterminate();
<INITIAL,AFTER_INCLUDE>#[^\r\n]*
include:{BLANK}*[^ \t\f\v\r\n#]*  { BEGIN AFTER_INCLUDE; return TOKEN(INCLUDE, 0, sizeof("include")); }

    /* What a line of unit_masks is follows from its first word, whatever its indentation. */
[^ \t\f\v\r\n:#]{UNTAGGED}*:? {
	if (findings_flooded(&yyextra->job->findings))
		yyterminate();
	if (yyextra->kind == FILE_MASKS && yytext[yyleng - 1] != ':') {
		BEGIN AFTER_VALUE;
		return TOKEN(VALUE, 0, 0);
	}
	yyless(0);
	BEGIN FIELDS;
}
:                           { yyless(0); BEGIN FIELDS; }

<FIELDS>{
event:{LETTER}*             return FIELD_OF(TAG_EVENT, "event");
counters:{LETTER}*          return FIELD_OF(TAG_COUNTERS, "counters");
um:{LETTER}*                return FIELD_OF(TAG_UM, "um");
minimum:{LETTER}*           return FIELD_OF(TAG_MINIMUM, "minimum");
name:{LETTER}*              return FIELD_OF(TAG_NAME, "name");
filter:{LETTER}*            return FIELD_OF(TAG_FILTER, "filter");
ext:{LETTER}*               return FIELD_OF(TAG_EXT, "ext");
type:{LETTER}*              return FIELD_OF(TAG_TYPE, "type");
default:{LETTER}*           return FIELD_OF(TAG_DEFAULT, "default");
mmcr0:{LETTER}*             return FIELD_OF(TAG_MMCR0, "mmcr0");
mmcr1:{LETTER}*             return FIELD_OF(TAG_MMCR1, "mmcr1");
mmcra:{LETTER}*             return FIELD_OF(TAG_MMCRA, "mmcra");
{UNTAGGED}+:{LETTER}*       return TOKEN(FIELD, TAG_UNKNOWN, 0);
{UNTAGGED}+                 return TOKEN(WORD, 0, 0);
:[^\r\n]*                   return TOKEN(DESCRIPTION, 0, 1);
}

<AFTER_INCLUDE>[^ \t\f\v\r\n#]+  return TOKEN(WORD, 0, 0);

<AFTER_VALUE>extra:{LETTER}*  { BEGIN AFTER_EXTRA; return TOKEN(EXTRA, 0, sizeof("extra")); }
<AFTER_VALUE>{LETTER}         { yyless(0); BEGIN REST; }
<AFTER_EXTRA>{LETTER}+        { BEGIN REST; return TOKEN(WORD, 0, 0); }
<REST>{LETTER}[^\r\n]*        return TOKEN(DESCRIPTION, 0, 0);

<FIELDS,AFTER_INCLUDE,AFTER_VALUE,AFTER_EXTRA,REST>{
{EOL}                       { BEGIN INITIAL; return TOKEN(NEWLINE, 0, 0); }
<<EOF>> {
	const struct source *source = yyextra->file->source;

	BEGIN INITIAL;
	*yylval = (struct token){source->bytes + source->size, 0, 0, 0};
	return NEWLINE;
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
