/* Reading known_pmus.txt. It is split into statements once; only those asked about are read on. */
#include "base/terminal.h"
#include "pmus/pmus.h"

#include <stdlib.h>

/* Embedded by the build. */
extern const unsigned char known_pmus_text[];

enum keyword {
	KEYWORD_FIELDS,
	KEYWORD_CPU,
	KEYWORD_PMU,
	KEYWORD_RENAME,
	KEYWORD_NONE,
	KEYWORD_COUNT
};

/* A line, with the indented lines that follow it. */
struct pmu_statement {
	enum keyword keyword;
	struct text subjects;            /* the words that it is about */
	struct text rest;                /* what it says of them */
	const struct pmu_layout *layout; /* of a "pmu", once it is asked for */
};

/* The file is part of the program, so a mistake in it is no finding. */
static _Noreturn void give_up(struct text word)
{
	complain("known_pmus.txt is wrong at '%.*s'", TEXT_ARGS(word));
	exit(2);
}

static bool take_word(struct text *rest, struct text *word)
{
	*rest = text_trim(*rest);
	*word = (struct text){rest->at, 0};
	while (word->length < rest->length && !is_blank(rest->at[word->length]))
		word->length++;
	*rest = text_after(*rest, word->length);
	return word->length;
}

static bool has_word(struct text words, struct text wanted)
{
	for (struct text word; take_word(&words, &word);) {
		if (text_equal(word, wanted))
			return true;
	}
	return false;
}

static struct pmu_statement read_statement(struct text text)
{
	static const char *const keywords[] = {"fields", "cpu", "pmu", "rename", "none"};
	struct pmu_statement statement = {.rest = text};
	struct text word;

	take_word(&statement.rest, &word);
	while (!text_is(word, keywords[statement.keyword])) {
		if (++statement.keyword == KEYWORD_COUNT)
			give_up(word);
	}
	if (statement.keyword == KEYWORD_FIELDS || statement.keyword == KEYWORD_RENAME)
		take_word(&statement.rest, &statement.subjects);
	else
		text_split(&statement.rest, ':', &statement.subjects);
	if (!statement.rest.length && statement.keyword != KEYWORD_CPU &&
	    statement.keyword != KEYWORD_NONE)
		give_up(text);
	return statement;
}

static void read_statements(struct known_pmus *known)
{
	for (const char *at = (const char *)known_pmus_text; *at;) {
		const char *end = at + strcspn(at, "\n");

		while (*end && (end[1] == ' ' || end[1] == '\t'))
			end += 1 + strcspn(end + 1, "\n");
		if (*at != '#' && end > at)
			*LIST_ADD(known->arena, &known->statements) =
				read_statement((struct text){at, (size_t)(end - at)});
		at = *end ? end + 1 : end;
	}
}

/* A field replaces an earlier one of its name. */
static void add_field(struct arena *arena, struct pmu_layout *layout, struct text name,
		      struct text bits)
{
	const char *format = format_string(arena, "%s%.*s",
					   text_has(bits, ':') ? "" : "config:", TEXT_ARGS(bits));
	size_t i = 0;

	while (i < layout->fields.count && !text_equal(text_of(layout->fields.items[i].name), name))
		i++;
	if (i == layout->fields.count)
		LIST_ADD(arena, &layout->fields)->name = text_string(arena, name);
	if (!evcc_format_parse(format, strlen(format), &layout->fields.items[i].format))
		give_up(bits);
}

/* A word with no '=' names an earlier "fields" statement. */
// NOLINTNEXTLINE(misc-no-recursion): only into earlier statements
static void add_fields(struct known_pmus *known, const struct pmu_statement *statement,
		       struct pmu_layout *layout)
{
	struct text words = statement->rest;

	for (struct text word; take_word(&words, &word);) {
		struct text name = {0};
		const struct pmu_statement *set = known->statements.items;

		text_split(&word, '=', &name);
		if (word.at) {
			add_field(known->arena, layout, name, word);
			continue;
		}
		while (set < statement &&
		       (set->keyword != KEYWORD_FIELDS || !text_equal(set->subjects, name)))
			set++;
		if (set == statement)
			give_up(name);
		add_fields(known, set, layout);
	}
}

/* The first statement about a PMU, under a "cpu" that names the model; or null. */
static struct pmu_statement *find_statement(const struct known_pmus *known, struct text model,
					    struct text pmu)
{
	bool applies = false;

	for (size_t i = 0; i < known->statements.count; i++) {
		struct pmu_statement *statement = &known->statements.items[i];

		if (statement->keyword == KEYWORD_CPU)
			applies = has_word(statement->subjects, model) ||
				  text_is(text_trim(statement->subjects), "*");
		else if (applies && statement->keyword != KEYWORD_FIELDS &&
			 has_word(statement->subjects, pmu))
			return statement;
	}
	return NULL;
}

struct text pmu_without_box(struct text name)
{
	size_t length = name.length;

	while (length && name.at[length - 1] >= '0' && name.at[length - 1] <= '9')
		length--;
	if (length && length < name.length && name.at[length - 1] == '_')
		length--;
	return (struct text){name.at, length};
}

static struct pmu_statement *find_for_box(const struct known_pmus *known, struct text model,
					  struct text pmu)
{
	struct pmu_statement *statement = find_statement(known, model, pmu);

	if (statement)
		return statement;
	statement = find_statement(known, model, pmu_without_box(pmu));
	return statement && statement->keyword != KEYWORD_RENAME ? statement : NULL;
}

bool pmu_describe(struct known_pmus *known, const char *model, struct uncore_pmu *pmu)
{
	const char *slash = strrchr(model, '/');
	const struct text last_part = text_of(slash ? slash + 1 : model);
	struct pmu_statement *statement;

	if (!known->statements.count)
		read_statements(known);
	statement = find_for_box(known, last_part, text_of(pmu->name));
	if (statement && statement->keyword == KEYWORD_RENAME) {
		const struct text name = text_trim(statement->rest);

		pmu->driver_name = text_string(known->arena, name);
		statement = find_for_box(known, last_part, name);
		if (!statement || statement->keyword != KEYWORD_PMU)
			give_up(name);
	}
	if (!statement)
		return false;
	if (statement->keyword == KEYWORD_PMU && !statement->layout) {
		struct pmu_layout *layout = NEW(known->arena, struct pmu_layout);

		add_fields(known, statement, layout);
		statement->layout = layout;
	}
	pmu->layout = statement->layout;
	pmu->lacks_driver = statement->keyword == KEYWORD_NONE;
	return true;
}
