#include "review/diff/print/details.h"
#include "base/limits.h"
#include "base/terminal.h"
#include "tools/common/escape.h"

static void put_visible(struct pen *pen, struct text text)
{
	if (pen->is_raw)
		put_bytes(&pen->out, text.at, text.length);
	else
		escape_for_terminal(buffer_sink, &pen->out, text.at, text.length);
}

/* In a code span, a contributor's text cannot become a link, a mention or HTML. */
static void put_code_span(struct pen *pen, struct text text)
{
	size_t longest = 0;
	struct text piece;

	for (size_t i = 0, run = 0; i < text.length; i++) {
		run = text.at[i] == '`' ? run + 1 : 0;
		longest = run > longest ? run : longest;
	}
	for (size_t i = 0; i <= longest; i++)
		put(&pen->out, "`");
	for (const char *before = longest ? " " : ""; text_split(&text, '|', &piece);
	     before = "\\|") {
		put(&pen->out, before);
		put_visible(pen, piece);
		/* Some renderers let a backslash cancel the one that guards the bar. */
		if (text.at && piece.length && piece.at[piece.length - 1] == '\\')
			put(&pen->out, " ");
	}
	put(&pen->out, longest ? " " : "");
	for (size_t i = 0; i <= longest; i++)
		put(&pen->out, "`");
}

void put_quoted(struct pen *pen, struct text text)
{
	/* The start of a text says something, even when the room is used up. */
	const size_t room = pen->room > 40 ? pen->room : 40;
	const bool is_cut = text.length > room;

	if (is_cut) {
		text.length = room;
		while (text.length > 1 && (text.at[text.length] & 0xc0) == 0x80)
			text.length--;
	}
	pen->room -= text.length < pen->room ? text.length : pen->room;
	if (!text.length)
		put(&pen->out, "none");
	else if (pen->is_markdown)
		put_code_span(pen, text);
	else
		put_visible(pen, text);
	put(&pen->out, is_cut ? " (cut)" : "");
	pen->has_cut |= is_cut;
}

/* Whether to stop before one more item, and if so say how many are left. */
static bool stops_short(struct pen *pen, bool is_full, size_t left, const char *what)
{
	if (is_full)
		put_format(&pen->out, " and %zu more%s", left, what);
	pen->has_cut |= is_full;
	return is_full;
}

void put_names(struct pen *pen, const struct names *names)
{
	const size_t room = pen->room;

	for (size_t i = 0; i < names->count; i++) {
		if (stops_short(pen, i >= pen->most_names && i + 1 < names->count, names->count - i,
				""))
			break;
		put(&pen->out, i ? ", " : "");
		pen->room = LIMIT_NAME_BYTES;
		put_quoted(pen, names->items[i]);
	}
	pen->room = room;
}

static void put_edit(struct pen *pen, enum piece_kind kind, struct text text)
{
	static const char *const marks[2][2][2] = {{{"[-", "-]"}, {"{+", "+}"}},
						   {{"~~", "~~"}, {"**", "**"}}};
	const char *const *mark = marks[pen->is_markdown][kind == PIECE_CAME];

	put(&pen->out, mark[0]);
	put_quoted(pen, text);
	put(&pen->out, mark[1]);
}

void put_pieces(struct pen *pen, const struct change *change)
{
	for (size_t i = 0; i < change->pieces.count; i++) {
		const struct piece *piece = &change->pieces.items[i];

		if (i && !pen->room) {
			put(&pen->out, " (and more)");
			pen->has_cut = true;
			return;
		}
		put(&pen->out, !i ? "" : piece->kind == PIECE_KEY ? "; " : " ");
		if (piece->kind == PIECE_GONE || piece->kind == PIECE_CAME) {
			/* Leave some room for what came in its place. */
			const size_t saved = piece->kind == PIECE_GONE ? pen->room / 2 : 0;

			pen->room -= saved;
			put_edit(pen, piece->kind, piece->text);
			pen->room += saved;
		} else {
			put_quoted(pen, piece->text);
			put(&pen->out, piece->kind == PIECE_KEY ? ":" : "");
		}
	}
}

static void put_both(struct pen *pen, struct text old, struct text new)
{
	const size_t saved = pen->room / 2;

	pen->room -= saved;
	put_quoted(pen, old);
	pen->room += saved;
	put(&pen->out, pen->is_markdown ? " \xe2\x86\x92 " : " -> ");
	put_quoted(pen, new);
}

static void put_field(struct pen *pen, const struct field_change *field)
{
	put_quoted(pen, field->key);
	put(&pen->out, " ");
	if (field->gone.length)
		put_edit(pen, PIECE_GONE, field->gone);
	put(&pen->out, field->gone.length && field->came.length ? " " : "");
	if (field->came.length)
		put_edit(pen, PIECE_CAME, field->came);
	if (!field->gone.length && !field->came.length)
		put_both(pen, field->old, field->new);
}

/* Of something that was added or removed. Its only field is a CPU's machines. */
static void put_one_side(struct pen *pen, const struct change *change)
{
	put_quoted(pen, text_of(change->old ? change->old : change->new));
	if (change->fields.count) {
		put(&pen->out, ", for ");
		put_quoted(pen,
			   change->old ? change->fields.items->old : change->fields.items->new);
	}
}

static void start_part(struct pen *pen, const char *words)
{
	put(&pen->out, pen->is_markdown ? "<br>" : "; ");
	put(&pen->out, words);
}

/* An event with no mask has its code for a config, so the two would show the same numbers. */
static bool field_says_it_all(const struct change *change)
{
	return change->fields.count == 1 && text_is(change->fields.items->old, change->old) &&
	       text_is(change->fields.items->new, change->new);
}

void put_details(struct pen *pen, const struct change *change, bool shows_both)
{
	static const char *const lists[] = {[EVENTS_ADDED] = "new events: ",
					    [EVENTS_REMOVED] = "dropped events: ",
					    [METRICS_ADDED] = "new metrics: ",
					    [METRICS_REMOVED] = "dropped metrics: "};
	const bool has_more = change->fields.count || change->pieces.count;

	if (!change->old || !change->new) {
		put_one_side(pen, change);
		return;
	}
	for (size_t i = 0; i < change->fields.count; i++) {
		if (stops_short(pen, i && !pen->room, change->fields.count - i, " fields"))
			break;
		put(&pen->out, i ? ", " : "");
		put_field(pen, &change->fields.items[i]);
	}
	if (change->fields.count && change->pieces.count)
		start_part(pen, "");
	put_pieces(pen, change);
	if (shows_both && !field_says_it_all(change)) {
		put(&pen->out, has_more ? " (" : "");
		put_both(pen, text_of(change->old), text_of(change->new));
		put(&pen->out, has_more ? ")" : "");
	}
	for (enum name_list list = 0; list < COUNT_OF(lists); list++) {
		if (change->names[list].count) {
			start_part(pen, lists[list]);
			put_names(pen, &change->names[list]);
		}
	}
}

void put_reach(struct pen *pen, enum change_kind kind, const struct names *names, bool has_more)
{
	if (!names->count)
		return;
	if (kind == CHANGE_REMOVED || kind == CHANGE_RENAMED)
		start_part(pen, kind == CHANGE_REMOVED ? "still used by "
						       : "the old name is still used by ");
	else
		start_part(pen, "reaches ");
	put_format(&pen->out, "%s%zu metric%s: ", has_more ? "at least " : "", names->count,
		   plural(names->count));
	put_names(pen, names);
}

const char *subject_tag(const struct subject *subject)
{
	if (subject->kind == SUBJECT_METRIC)
		return subject->is_group ? "group" : "metric";
	return subject->pmu;
}
