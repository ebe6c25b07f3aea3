/* Tokens of a CPU descriptor. */

%top{
#include "descriptor.tab.h"
#include "input/text_checks.h"

#define YYSTYPE DESCRIPTOR_STYPE
}

%option prefix="descriptor_" reentrant bison-bridge extra-type="struct descriptor_builder *"
%option 8bit full never-interactive nodefault noinput nounput noyywrap warn

%{
#define TOKEN(kind, length) (*yylval = text_trim((struct text){yytext, (size_t)(length)}), kind)
%}

/* INITIAL is the start of a line. */
%x VALUE

BLANK   [ \t\f\v]
EOL     \r\n|\n|\r

%%

<*>{BLANK}+
{EOL}
#[^\r\n]*
[^ \t\f\v\r\n:#]+{BLANK}*:    { BEGIN VALUE; return TOKEN(KEY, yyleng - 1); }
[^ \t\f\v\r\n:#]+|:           { BEGIN VALUE; return TOKEN(WORD, yyleng); }

<VALUE>[^ \t\f\v\r\n]+        return TOKEN(WORD, yyleng);
<VALUE>{EOL}                  { BEGIN INITIAL; return NEWLINE; }
<VALUE><<EOF>>                { BEGIN INITIAL; return NEWLINE; }

%%

struct descriptor *descriptors_parse(struct job *job, struct source *source, bool built_in)
{
	struct descriptor_builder builder = {.job = job, .built_in = built_in};
	yyscan_t scanner = NULL;
	YY_BUFFER_STATE buffer;

	builder.first = builder.last = NEW(&job->arena, struct descriptor);
	if (!lines_fit(&job->findings, source))
		return builder.first;
	yylex_init_extra(&builder, &scanner);
	buffer = yy_scan_buffer(source->bytes + source->start, source->size - source->start + 2,
				must(scanner));
	descriptor_parse(scanner, &builder);

	/* After an early end, this puts back the byte that flex hid behind its last token. */
	yy_scan_string("", scanner);
	yy_delete_buffer(buffer, scanner);
	yylex_destroy(scanner);
	return builder.first;
}
