#include "errata/errata.h"
#include "core/number.h"
#include "ir/uncore.h"

#include <evcc/uncore.h>

/* errata.tsv, embedded by the build. tests/errata checks its form. */
extern const unsigned char errata_text[];

/* One line. The values stay text, since the field says how they are read. */
struct erratum {
	struct text name, field, wrong, right;
};

static bool read_value(struct text text, uint64_t *value)
{
	return evcc_read_number(text.at, text.length, value);
}

static bool correct_term(struct arena *arena, struct entry *entry, const struct erratum *erratum)
{
	const char *name = text_string(arena, erratum->field);
	const struct uncore_term *term = uncore_term_named(entry->uncore, name);
	uint64_t wrong;
	uint64_t right;

	if (!read_value(erratum->wrong, &wrong) || !read_value(erratum->right, &right) ||
	    wrong != (term ? term->value : 0) ||
	    (!term && entry->uncore->terms.count == EVCC_MAX_UNCORE_TERMS))
		return false;
	uncore_set_term(arena, entry->uncore, name, right, term ? term->where : entry_place(entry));
	return true;
}

static void apply_line(struct job *job, struct model *model, struct text line)
{
	struct erratum erratum;
	struct entry *entries;
	size_t count;

	if (!text_split(&line, '\t', &erratum.name) || !text_split(&line, '\t', &erratum.field) ||
	    !text_split(&line, '\t', &erratum.wrong) || !text_split(&line, '\t', &erratum.right))
		return;
	entries = model_uncore_named(model, erratum.name, &count);
	/* The terms of an entry that could not be read may not be what its file says. */
	for (size_t i = 0; i < count; i++)
		job->errata_applied +=
			!entries[i].defect && correct_term(&job->arena, &entries[i], &erratum);
}

/* Whether a heading, "[CPU CPU...] source", is for this model. */
static bool heading_names(const char *heading, const struct model *model)
{
	struct text rest = {heading + 1, strcspn(heading + 1, "]\n")};
	struct text name;

	while (text_split(&rest, ' ', &name)) {
		if (text_equal(name, text_of(model->name)))
			return true;
	}
	return false;
}

/* A section ends at an empty line. Other models' sections are passed over unread. */
static void correct_model(struct job *job, struct model *model)
{
	const char *const start = (const char *)errata_text;

	for (const char *at = start; (at = strchr(at, '[')); at++) {
		struct text rest = {at, 0};
		struct text line;
		const char *end;

		if ((at > start && at[-1] != '\n') || !heading_names(at, model))
			continue;
		end = strstr(at, "\n\n");
		rest.length = end ? (size_t)(end - at) : strlen(at);
		while (text_split(&rest, '\n', &line))
			apply_line(job, model, line);
	}
}

void errata_apply(struct job *job)
{
	for (size_t i = 0; i < uncore_owner_count(&job->database); i++) {
		struct model *model = uncore_owner(&job->database, i);

		if (model->uncore_events.count)
			correct_model(job, model);
	}
}
