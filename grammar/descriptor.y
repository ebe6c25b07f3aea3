/* A CPU descriptor: lines of "key: value". compiler/oprofile/read/descriptor.c checks the values. */

%require "3.6"
%define api.pure full
%define api.prefix {descriptor_}
%define api.value.type {struct text}
%expect 0
%param {void *scanner}
%parse-param {struct descriptor_builder *builder}

%code requires {
#include "oprofile/read/descriptor.h"
}

%code {
int descriptor_lex(struct text *token, void *scanner);
struct text *descriptor_get_lval(void *scanner);
static void descriptor_error(void *scanner, struct descriptor_builder *builder, const char *message);
}

%token KEY WORD NEWLINE

%%

lines
	: %empty
	| lines line                { if (findings_flooded(&builder->job->findings)) YYABORT; }
	;

line
	: KEY words NEWLINE         { descriptor_add_line(builder, $1); }
	| error NEWLINE             { yyerrok; }
	;

words
	: %empty
	| words WORD                { *LIST_ADD(&builder->job->arena, &builder->words) = $2; }
	;

%%

/* The rules are flat and cannot fill bison's stack, so the error is the token just read. */
static void descriptor_error(void *scanner, struct descriptor_builder *builder, const char *message)
{
	(void)message;
	descriptor_refuse(builder, RULE_SYNTAX, *descriptor_get_lval(scanner),
			  "is not a key and a colon", "each line reads as in: counters: 4");
}
