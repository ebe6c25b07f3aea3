/* Tokens of a metric's formula. Whatever is no token is passed on, to be refused. */

%top{
#include "formula.tab.h"

#define YYSTYPE FORMULA_STYPE
}

%option prefix="formula_" reentrant bison-bridge extra-type="struct formula_parser *"
%option 8bit full never-interactive nodefault noinput nounput noyywrap warn

%{
#define YY_USER_ACTION yylval->text = formula_advance(yyextra, (size_t)yyleng);
%}

/* INITIAL is perf's dialect. */
%s PYTHON

DIGITS  [0-9]+\.?[0-9]*|\.[0-9]+
PLAIN   [0-9A-Za-z_.:?]|\\[-,=]

%%

[ \t\r\n]+
if                            return IF;
else                          return ELSE;
min                           return MIN;
max                           return MAX;
d_ratio                       return RATIO;
has_event                     return HAS_EVENT;
source_count                  return SOURCE_COUNT;
strcmp_cpuid_str              return CPUID;
NaN|{DIGITS}(e-?[0-9]+)?      return NUMBER;
<PYTHON>"#NA"                 { yylval->text = text_of("NaN"); return NUMBER; }
#[0-9A-Za-z_.]+               return LITERAL;
[-+*/%<>&|^(),]               return yytext[0];

<PYTHON>{
{DIGITS}[eE][-+]?[0-9]+       return NUMBER;
"<"" "?"="                    return AT_MOST;
">"" "?"="                    return AT_LEAST;
"=="                          return EQUAL;
"&&"|and                      return '&';
"||"|or                       return '|';
[A-Za-z_]([0-9A-Za-z_.]|"["[0-9]+"]")*  return NAME;
}

 /* perf's build escapes an "=" that the file leaves bare between the two "@". */
<INITIAL>{PLAIN}+(@({PLAIN}|=)*@{PLAIN}*)?  return NAME;
<INITIAL>{PLAIN}*@({PLAIN}|@)*              return NAME;

[<>=!]=|[\xc0-\xff][\x80-\xbf]*|.  return STRAY;
<<EOF>>                       { formula_advance(yyextra, 0); return 0; }

%%

void formula_scan(struct formula_parser *parser, char *bytes, size_t size, bool is_python)
{
	yyscan_t scanner = NULL;
	struct yyguts_t *yyg;

	yylex_init_extra(parser, &scanner);
	yyg = must(scanner);
	yy_scan_buffer(bytes, size, scanner);
	BEGIN(is_python ? PYTHON : INITIAL);
	formula_parse(scanner, parser);
	yylex_destroy(scanner);
}
