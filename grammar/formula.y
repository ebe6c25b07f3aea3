/* A metric's formula, in any dialect. The actions only list the nodes of its tree. */

%require "3.6"
%define api.pure full
%define api.prefix {formula_}
%expect 0
%param {void *scanner}
%parse-param {struct formula_parser *parser}

%code requires {
#include "metrics/formula_parser.h"
}

%union {
	struct text text;
	uint32_t node;
}

%code {
int formula_lex(FORMULA_STYPE *token, void *scanner);
static void formula_error(void *scanner, struct formula_parser *parser, const char *message);

#define LEAF(kind, text) formula_add_leaf(parser, NODE_##kind, text)
#define APPLY(operation, left, right) formula_add_operation(parser, EVCC_OP_##operation, left, right)
}

%token <text> NUMBER NAME LITERAL
%token IF ELSE MIN MAX RATIO HAS_EVENT SOURCE_COUNT CPUID AT_MOST AT_LEAST EQUAL STRAY
%type <node> choice value

%left '|'
%left '^'
%left '&'
%left '<' '>' AT_MOST AT_LEAST EQUAL
%left '+' '-'
%left '*' '/' '%'
%precedence NEGATIVE

%%

choice
	: value
	| value IF value ELSE choice           { $$ = APPLY(IF, $3, APPLY(ARMS, $1, $5)); }
	;

value
	: NUMBER                               { $$ = LEAF(NUMBER, $1); }
	| NAME                                 { $$ = LEAF(NAME, $1); }
	| LITERAL                              { $$ = LEAF(LITERAL, $1); }
	| HAS_EVENT '(' NAME ')'               { $$ = LEAF(HAS_EVENT, $3); }
	| SOURCE_COUNT '(' NAME ')'            { $$ = LEAF(SOURCE_COUNT, $3); }
	| CPUID '(' NAME ')'                   { $$ = LEAF(CPUID, $3); }
	| '(' choice ')'                       { $$ = $2; }
	| MIN '(' choice ',' choice ')'        { $$ = APPLY(MIN, $3, $5); }
	| MAX '(' choice ',' choice ')'        { $$ = APPLY(MAX, $3, $5); }
	| RATIO '(' choice ',' choice ')'      { $$ = APPLY(RATIO, $3, $5); }
	| '-' value %prec NEGATIVE             { $$ = APPLY(MULTIPLY, $2, LEAF(NUMBER, text_of("-1"))); }
	| value '|' value                      { $$ = APPLY(OR, $1, $3); }
	| value '^' value                      { $$ = APPLY(XOR, $1, $3); }
	| value '&' value                      { $$ = APPLY(AND, $1, $3); }
	| value '<' value                      { $$ = APPLY(LESS, $1, $3); }
	| value '>' value                      { $$ = APPLY(LESS, $3, $1); }
	| value AT_MOST value                  { $$ = APPLY(AT_MOST, $1, $3); }
	| value AT_LEAST value                 { $$ = APPLY(AT_MOST, $3, $1); }
	| value EQUAL value                    { $$ = APPLY(EQUAL, $1, $3); }
	| value '+' value                      { $$ = APPLY(ADD, $1, $3); }
	| value '-' value                      { $$ = APPLY(SUBTRACT, $1, $3); }
	| value '*' value                      { $$ = APPLY(MULTIPLY, $1, $3); }
	| value '/' value                      { $$ = APPLY(DIVIDE, $1, $3); }
	| value '%' value                      { $$ = APPLY(REMAINDER, $1, $3); }
	;

%%

/* Bison's only other complaint is that its stack is full. */
static void formula_error(void *scanner, struct formula_parser *parser, const char *message)
{
	(void)scanner;
	parser->failure = strcmp(message, "syntax error") ? PARSE_TOO_DEEP : PARSE_SYNTAX;
}
