/* The statements of known_pmus.txt, for the files of this folder. */
#ifndef PMUS_STATEMENTS_H
#define PMUS_STATEMENTS_H

#include "pmus/pmus.h"

enum keyword {
	KEYWORD_FIELDS,
	KEYWORD_CPU,
	KEYWORD_PMU,
	KEYWORD_RENAME,
	KEYWORD_NONE,
	KEYWORD_KEEPS,
	KEYWORD_ALIASES,
	KEYWORD_COMPLETE,
	KEYWORD_COUNT
};

/* A line, with the indented lines that follow it. */
struct pmu_statement {
	enum keyword keyword;
	struct text subjects;            /* the words that it is about */
	struct text rest;                /* what it says of them */
	const struct pmu_layout *layout; /* of a "pmu" or "fields", once it is asked for */
};

/* Fill known->chosen with the statements under each "cpu" that names the model. */
void choose_statements(struct known_pmus *known, const char *model);

/* Take the next word off *rest. Returns false if there is none. */
bool take_statement_word(struct text *rest, struct text *word);

bool words_have(struct text words, struct text wanted);

/* The file is part of the program, so a mistake in it is no finding. */
_Noreturn void refuse_statement(struct text word);

#endif
