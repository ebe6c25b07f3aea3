/* Reading known_pmus.txt. It is split into statements once; only those asked about are read on. */
#include "base/terminal.h"
#include "pmus/statements.h"

#include <stdlib.h>

/* Embedded by the build. */
extern const unsigned char known_pmus_text[];

_Noreturn void refuse_statement(struct text word)
{
	complain("known_pmus.txt is wrong at '%.*s'", TEXT_ARGS(word));
	exit(2);
}

bool take_statement_word(struct text *rest, struct text *word)
{
	*rest = text_trim(*rest);
	*word = (struct text){rest->at, 0};
	while (word->length < rest->length && !is_blank(rest->at[word->length]))
		word->length++;
	*rest = text_after(*rest, word->length);
	return word->length;
}

bool words_have(struct text words, struct text wanted)
{
	for (struct text word; take_statement_word(&words, &word);) {
		if (text_equal(word, wanted))
			return true;
	}
	return false;
}

static struct pmu_statement read_statement(struct text text)
{
	static const char *const keywords[] = {"fields", "cpu",   "pmu",     "rename",
					       "none",   "keeps", "aliases", "complete"};
	struct pmu_statement statement = {.rest = text};
	struct text word;

	take_statement_word(&statement.rest, &word);
	while (!text_is(word, keywords[statement.keyword])) {
		if (++statement.keyword == KEYWORD_COUNT)
			refuse_statement(word);
	}
	if (statement.keyword == KEYWORD_FIELDS || statement.keyword == KEYWORD_RENAME)
		take_statement_word(&statement.rest, &statement.subjects);
	else
		text_split(&statement.rest, ':', &statement.subjects);
	if (!statement.rest.length && statement.keyword != KEYWORD_CPU &&
	    statement.keyword != KEYWORD_NONE && statement.keyword != KEYWORD_COMPLETE)
		refuse_statement(text);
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
		refuse_statement(bits);
}

/* A word with no '=' names an earlier "fields" statement. */
// NOLINTNEXTLINE(misc-no-recursion): only into earlier statements
static void add_fields(struct known_pmus *known, const struct pmu_statement *statement,
		       struct pmu_layout *layout)
{
	struct text words = statement->rest;

	for (struct text word; take_statement_word(&words, &word);) {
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
			refuse_statement(name);
		add_fields(known, set, layout);
	}
}

void choose_statements(struct known_pmus *known, const char *model)
{
	const char *slash = strrchr(model, '/');
	const struct text last_part = text_of(slash ? slash + 1 : model);
	bool applies = false;

	if (known->model && !strcmp(known->model, model))
		return;
	if (!known->statements.count)
		read_statements(known);
	known->model = model;
	known->chosen.count = 0;
	for (size_t i = 0; i < known->statements.count; i++) {
		struct pmu_statement *statement = &known->statements.items[i];

		if (statement->keyword == KEYWORD_CPU)
			applies = words_have(statement->subjects, last_part) ||
				  text_is(text_trim(statement->subjects), "*");
		else if (applies && statement->keyword != KEYWORD_FIELDS)
			*LIST_ADD(known->arena, &known->chosen) = statement;
	}
}

/* The model's first "pmu", "rename" or "none" about a PMU; or null. */
static struct pmu_statement *find_statement(struct known_pmus *known, const char *model,
					    struct text pmu)
{
	choose_statements(known, model);
	for (size_t i = 0; i < known->chosen.count; i++) {
		struct pmu_statement *statement = known->chosen.items[i];

		if (statement->keyword <= KEYWORD_NONE && words_have(statement->subjects, pmu))
			return statement;
	}
	return NULL;
}

static const struct pmu_layout *layout_of(struct known_pmus *known, struct pmu_statement *statement)
{
	if (!statement->layout) {
		struct pmu_layout *layout = NEW(known->arena, struct pmu_layout);

		add_fields(known, statement, layout);
		statement->layout = layout;
	}
	return statement->layout;
}

const struct pmu_layout *layout_named(struct known_pmus *known, const char *name)
{
	if (!known->statements.count)
		read_statements(known);
	for (size_t i = 0; i < known->statements.count; i++) {
		struct pmu_statement *statement = &known->statements.items[i];

		if (statement->keyword == KEYWORD_FIELDS && text_is(statement->subjects, name))
			return layout_of(known, statement);
	}
	refuse_statement(text_of(name));
}

struct text pmu_without_box(struct text name)
{
	size_t length = name.length;

	while (length && name.at[length - 1] >= '0' && name.at[length - 1] <= '9')
		length--;
	if (length && length < name.length && name.at[length - 1] == '_')
		return (struct text){name.at, length - 1};
	/* Intel's driver always puts '_' before the number, so uncore_cha2 is no box. */
	return text_starts_with(name, "uncore_") ? name : (struct text){name.at, length};
}

static struct pmu_statement *find_for_box(struct known_pmus *known, const char *model,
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
	struct pmu_statement *statement = find_for_box(known, model, text_of(pmu->name));

	if (statement && statement->keyword == KEYWORD_RENAME) {
		const struct text name = text_trim(statement->rest);

		pmu->driver_name = text_string(known->arena, name);
		statement = find_for_box(known, model, name);
		if (!statement || statement->keyword != KEYWORD_PMU)
			refuse_statement(name);
	}
	if (!statement)
		return false;
	pmu->layout = statement->keyword == KEYWORD_PMU ? layout_of(known, statement) : NULL;
	pmu->lacks_driver = statement->keyword == KEYWORD_NONE;
	return true;
}
