/* The forms with one line for each change. */
#include "base/terminal.h"
#include "review/diff/print/details.h"
#include "review/diff/print/printers.h"
#include "tools/common/escape.h"

#define MOST_NAMES_IN_A_LINE 12

static void end_line(struct buffer *line)
{
	put(line, "\n");
	fwrite(line->bytes, 1, line->length, stdout);
	line->length = 0;
}

void print_changes_text(const struct changes *changes)
{
	struct pen pen = {.most_names = MOST_NAMES_IN_A_LINE};

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		for (size_t i = 0; i < changes->of[kind].count; i++) {
			const struct change *change = changes->of[kind].items[i];
			const char *tag = subject_tag(&change->subject);

			pen.room = SIZE_MAX;
			put_format(&pen.out, "%-11s ", change_names[kind]);
			put_quoted(&pen, text_of(change->subject.cpu));
			if (change->subject.name.length) {
				put(&pen.out, " ");
				put_quoted(&pen, change->subject.name);
			}
			if (tag) {
				put(&pen.out, " (");
				put_quoted(&pen, text_of(tag));
				put(&pen.out, ")");
			}
			put(&pen.out, ": ");
			put_details(&pen, change, change->shows_both);
			put_reach(&pen, kind, &change->names[METRICS_REACHED],
				  change->reaches_more);
			end_line(&pen.out);
		}
	}
	buffer_release(&pen.out);
}

/* `before` is the program's own text. A bad name may hold a NUL. */
static void put_json(struct buffer *line, const char *before, struct text text)
{
	put(line, before);
	if (text.at)
		escape_for_json(buffer_sink, line, text.at, text.length);
	else
		put(line, "null");
}

static struct text text_or_null(const char *string)
{
	return string ? text_of(string) : (struct text){0};
}

static void put_json_fields(struct buffer *line, const struct change *change)
{
	for (size_t i = 0; i < change->fields.count; i++) {
		const struct field_change *field = &change->fields.items[i];

		put_json(line, i ? ",{\"field\":" : ",\"fields\":[{\"field\":", field->key);
		put_json(line, ",\"old\":", field->old);
		put_json(line, ",\"new\":", field->new);
		put(line, i + 1 < change->fields.count ? "}" : "}]");
	}
}

static void put_json_names(struct buffer *line, const struct change *change)
{
	static const char *const keys[NAME_LISTS] = {[EVENTS_ADDED] = "events_added",
						     [EVENTS_REMOVED] = "events_removed",
						     [METRICS_ADDED] = "metrics_added",
						     [METRICS_REMOVED] = "metrics_removed",
						     [METRICS_REACHED] = "reaches"};

	for (enum name_list list = 0; list < NAME_LISTS; list++) {
		const struct names *names = &change->names[list];

		if (!names->count)
			continue;
		put_format(line, ",\"%s\":", keys[list]);
		for (size_t i = 0; i < names->count; i++)
			put_json(line, i ? "," : "[", names->items[i]);
		put(line, "]");
	}
	put(line, change->reaches_more ? ",\"reaches_more\":true" : "");
}

void print_changes_json(const struct changes *changes)
{
	struct pen pieces = {.is_raw = true};
	struct buffer line = {0};

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		for (size_t i = 0; i < changes->of[kind].count; i++) {
			const struct change *change = changes->of[kind].items[i];
			const struct subject *subject = &change->subject;

			put_json(&line, "{\"cpu\":", text_of(subject->cpu));
			put_json(&line,
				 ",\"name\":", subject->name.at ? subject->name : text_of(""));
			put_json(&line, ",\"change\":", text_of(change_names[kind]));
			put_json(&line, ",\"old\":", text_or_null(change->old));
			put_json(&line, ",\"new\":", text_or_null(change->new));
			put_json(&line, ",\"kind\":", text_of(subject_names[subject->kind]));
			if (subject->pmu)
				put_json(&line, ",\"pmu\":", text_of(subject->pmu));
			put(&line, subject->is_group ? ",\"group\":true" : "");
			put_json_fields(&line, change);
			pieces.out.length = 0;
			pieces.room = SIZE_MAX;
			put_pieces(&pieces, change);
			if (pieces.out.length)
				put_json(&line, ",\"difference\":", buffer_text(&pieces.out));
			put_json_names(&line, change);
			put(&line, "}");
			end_line(&line);
		}
	}
	buffer_release(&pieces.out);
	buffer_release(&line);
}
