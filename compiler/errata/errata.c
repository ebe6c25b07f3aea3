#include "errata/errata.h"
#include "base/buffer.h"
#include "base/limits.h"
#include "core/number.h"
#include "ir/uncore.h"

#include <evcc/uncore.h>
#include <stdlib.h>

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

/* A file may be mended in its formula instead, so that must still have the other 100. */
static bool correct_percentage(struct arena *arena, struct metric *metric,
			       const struct erratum *erratum)
{
	const char *own =
		format_string(arena, "%.*s%.*s", TEXT_ARGS(metric->scale), TEXT_ARGS(metric->unit));
	char *unit;

	if (!text_equal(text_of(own), erratum->wrong) ||
	    !text_starts_with(metric->formula.text, "100 * "))
		return false;
	own = text_string(arena, erratum->right);
	metric->factor = strtod(own, &unit);
	metric->scale = (struct text){own, (size_t)(unit - own)};
	metric->unit = text_of(unit);
	return true;
}

/* Replace a piece of the formula, wherever it stands. */
static bool correct_formula(struct arena *arena, struct metric *metric,
			    const struct erratum *erratum)
{
	struct text rest = metric->formula.text;
	struct buffer mended = {0};
	const char *at;

	/* An empty piece stands everywhere, and a formula past the limit is withheld as it is. */
	if (!erratum->wrong.length || rest.length > LIMIT_FORMULA_BYTES)
		return false;
	while ((at = memmem(rest.at, rest.length, erratum->wrong.at, erratum->wrong.length))) {
		put_bytes(&mended, rest.at, (size_t)(at - rest.at));
		put_bytes(&mended, erratum->right.at, erratum->right.length);
		rest = text_after(rest, (size_t)(at - rest.at) + erratum->wrong.length);
	}
	if (!mended.length)
		return false;
	put_bytes(&mended, rest.at, rest.length);
	metric->formula.text =
		(struct text){text_string(arena, buffer_text(&mended)), mended.length};
	buffer_release(&mended);
	return true;
}

/* Only the whole formula will do, since one that has been mended still holds every piece. */
static bool correct_whole(struct arena *arena, struct metric *metric, const struct erratum *erratum)
{
	if (!text_equal(metric->formula.text, erratum->wrong))
		return false;
	metric->formula.text = text_of(format_string(
		arena, "(%.*s) %.*s", TEXT_ARGS(erratum->wrong), TEXT_ARGS(erratum->right)));
	return true;
}

static void correct_metrics(struct job *job, struct model *model, const struct erratum *erratum)
{
	for (size_t i = 0; i < model->metrics.metrics.count; i++) {
		struct metric *metric = model->metrics.metrics.items[i];

		if (metric->defect || !text_equal(metric->name.text, erratum->name))
			continue;
		job->errata_applied += text_is(erratum->field, "ScaleUnit")
					       ? correct_percentage(&job->arena, metric, erratum)
				       : text_is(erratum->field, "WholeExpr")
					       ? correct_whole(&job->arena, metric, erratum)
					       : correct_formula(&job->arena, metric, erratum);
	}
}

static void apply_line(struct job *job, struct model *model, struct text line)
{
	struct erratum erratum;
	struct entry *entries;
	size_t count;

	if (!text_split(&line, '\t', &erratum.name) || !text_split(&line, '\t', &erratum.field) ||
	    !text_split(&line, '\t', &erratum.wrong) || !text_split(&line, '\t', &erratum.right))
		return;
	if (text_is(erratum.field, "ScaleUnit") || text_is(erratum.field, "MetricExpr") ||
	    text_is(erratum.field, "WholeExpr")) {
		correct_metrics(job, model, &erratum);
		return;
	}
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

		if (model->uncore_events.count || model->metrics.metrics.count)
			correct_model(job, model);
	}
}
