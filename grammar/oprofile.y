/*
 * OProfile's events, unit_masks and event_mappings. A record is one line, so recovery from a
 * mistake skips to the end of it. compiler/oprofile/read/builder.c checks the fields.
 */

%require "3.6"
%define api.pure full
%define api.prefix {oprofile_}
%define api.value.type {struct token}
%expect 0
%param {void *scanner}
%parse-param {struct builder *builder}

%code requires {
#include "oprofile/read/builder.h"
}

%code {
int oprofile_lex(struct token *token, void *scanner);
struct token *oprofile_get_lval(void *scanner);
static void oprofile_error(void *scanner, struct builder *builder, const char *message);

static const struct token none;
}

%token EVENTS_FILE MASKS_FILE MAPPINGS_FILE
%token INCLUDE VALUE EXTRA WORD

/* Each of these ends a line. The first two are the end of a line of tagged fields. */
%token BARE_FIELDS DESCRIBED_FIELDS LAST_WORDS NEWLINE

%%

file
	: EVENTS_FILE events
	| MASKS_FILE masks
	| MAPPINGS_FILE mappings
	;

events
	: %empty
	| events include
	| events DESCRIBED_FIELDS             { build_event(builder, $2, none); }
	| events BARE_FIELDS                  { build_event(builder, none, $2); }
	| events damaged                      { build_event(builder, none, none); }
	;

masks
	: %empty
	| masks include
	| masks BARE_FIELDS                   { build_mask(builder); }
	| masks damaged                       { build_mask(builder); }
	| masks VALUE description             { build_entry(builder, $2, none, none, $3); }
	| masks VALUE EXTRA NEWLINE           { build_entry(builder, $2, $3, none, none); }
	| masks VALUE EXTRA WORD description  { build_entry(builder, $2, $3, $4, $5); }
	;

mappings
	: %empty
	| mappings BARE_FIELDS                { build_mapping(builder); }
	| mappings damaged                    { build_mapping(builder); }
	;

include
	: INCLUDE NEWLINE                     { build_include(builder, $1); }
	;

description
	: LAST_WORDS
	| NEWLINE                             { $$ = none; }
	;

damaged
	: error NEWLINE                       { yyerrok; }
	| error LAST_WORDS                    { yyerrok; }
	| error DESCRIBED_FIELDS              { yyerrok; }
	;

%%

/* The rules are flat and cannot fill bison's stack, so the error is the token just read. */
static void oprofile_error(void *scanner, struct builder *builder, const char *message)
{
	(void)message;
	build_unexpected(builder, *oprofile_get_lval(scanner));
}
