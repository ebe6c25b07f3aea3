#include "review/diff/changes.h"

const char *const change_names[CHANGE_KINDS] = {
	[CHANGE_ENCODING] = "encoding",
	[CHANGE_FORMULA] = "formula",
	[CHANGE_DEFAULT] = "default",
	[CHANGE_PRECISION] = "precision",
	[CHANGE_CONSTRAINTS] = "constraints",
	[CHANGE_THRESHOLD] = "threshold",
	[CHANGE_REMOVED] = "removed",
	[CHANGE_RENAMED] = "renamed",
	[CHANGE_ADDED] = "added",
	[CHANGE_DESCRIPTION] = "description",
};

const char *const subject_names[SUBJECT_KINDS] = {
	[SUBJECT_CPU] = "cpu",
	[SUBJECT_EVENT] = "event",
	[SUBJECT_UNCORE] = "uncore",
	[SUBJECT_METRIC] = "metric",
};

static bool is_wanted(const struct changes *changes, enum change_kind kind,
		      enum subject_kind subject)
{
	return (!changes->wanted_changes || changes->wanted_changes >> kind & 1) &&
	       (!changes->wanted_subjects || changes->wanted_subjects >> subject & 1);
}

static bool texts_differ(const struct change *change)
{
	return !strings_equal(change->old, change->new);
}

bool says_something(const struct change *change)
{
	return change->fields.count || change->pieces.count || texts_differ(change);
}

static void keep_text(struct arena *arena, struct text *text)
{
	if (text->at)
		text->at = arena_copy(arena, text->at, text->length);
}

static const char *keep_string(struct arena *arena, const char *string)
{
	return string ? arena_copy(arena, string, strlen(string) + 1) : NULL;
}

#define KEEP_ITEMS(arena, list) \
	((list).items = arena_copy(arena, (list).items, (list).count * sizeof((list).items[0])))

/* One side of the fields, as in "Data_LA=1 Errata=none". */
static const char *fields_text(struct arena *arena, const struct change *change, bool is_new)
{
	struct buffer out = {0};

	for (size_t i = 0; i < change->fields.count; i++) {
		const struct field_change *field = &change->fields.items[i];
		const struct text value = is_new ? field->new : field->old;

		put_format(&out, "%s%.*s=%.*s", i ? " " : "", TEXT_ARGS(field->key),
			   TEXT_ARGS(value.at ? value : text_of("none")));
	}
	return buffer_finish(arena, &out);
}

void add_change(struct changes *changes, enum change_kind kind, const struct change *change)
{
	struct arena *arena = changes->arena;
	const bool has_texts = texts_differ(change) || !change->fields.count;
	struct change *kept;

	if (!says_something(change) || !is_wanted(changes, kind, change->subject.kind))
		return;
	kept = arena_copy(arena, change, sizeof(*change));
	keep_text(arena, &kept->subject.name);
	kept->subject.pmu = keep_string(arena, change->subject.pmu);
	kept->old = has_texts ? keep_string(arena, change->old) : fields_text(arena, change, false);
	kept->new = has_texts ? keep_string(arena, change->new) : fields_text(arena, change, true);
	kept->shows_both = has_texts &&
			   (change->shows_both || (!change->fields.count && !change->pieces.count));
	KEEP_ITEMS(arena, kept->fields);
	for (size_t i = 0; i < kept->fields.count; i++) {
		struct field_change *field = &kept->fields.items[i];

		keep_text(arena, &field->key);
		keep_text(arena, &field->old);
		keep_text(arena, &field->new);
		keep_text(arena, &field->gone);
		keep_text(arena, &field->came);
	}
	KEEP_ITEMS(arena, kept->pieces);
	for (size_t i = 0; i < kept->pieces.count; i++)
		keep_text(arena, &kept->pieces.items[i].text);
	for (struct names *names = kept->names; names < kept->names + NAME_LISTS; names++) {
		KEEP_ITEMS(arena, *names);
		for (size_t i = 0; i < names->count; i++)
			keep_text(arena, &names->items[i]);
	}
	*LIST_ADD(arena, &changes->of[kind]) = kept;
}

bool add_plain_change(struct changes *changes, enum change_kind kind, struct subject subject,
		      const char *old, const char *new)
{
	const struct change change = {.subject = subject, .old = old, .new = new};

	add_change(changes, kind, &change);
	return texts_differ(&change);
}

size_t count_changes(const struct changes *changes)
{
	size_t count = 0;

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		count += changes->of[kind].count;
	return count;
}
