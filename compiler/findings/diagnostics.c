#include "findings/diagnostics.h"
#include "base/limits.h"
#include "base/terminal.h"

/* How much of a long line is shown on each side of the mistake, in bytes. */
#define CONTEXT 80

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

struct printer {
	struct buffer out;
	bool colour;
};

static void paint(struct printer *printer, const char *colour)
{
	if (printer->colour)
		put(&printer->out, colour);
}

static void put_label(struct printer *printer, const char *colour, const char *label,
		      const char *message)
{
	paint(printer, colour);
	put(&printer->out, label);
	put(&printer->out, ": ");
	paint(printer, PLAIN);
	put_printable(&printer->out, text_of(message));
}

static void put_place(struct printer *printer, const struct position *position)
{
	paint(printer, BOLD);
	put_printable(&printer->out, text_of(position->source->path));
	put_format(&printer->out, ":%u:%u: ", position->line, position->column);
}

static const char *character_start(const char *at, const char *floor)
{
	while (at > floor && (*at & 0xc0) == 0x80)
		at--;
	return at;
}

static void put_excerpt(struct printer *printer, const struct position *position, struct text where)
{
	struct buffer *out = &printer->out;
	const char *line = position->line_text.at;
	const char *line_end = line + position->line_text.length;
	const char *start = where.at < line_end ? where.at : line_end;
	const size_t after = (size_t)(line_end - start);
	const char *from = start - line > CONTEXT ? character_start(start - CONTEXT, line) : line;
	const char *to = after > CONTEXT ? character_start(start + CONTEXT, start) : line_end;
	const char *end = where.length < (size_t)(to - start) ? start + where.length : to;
	size_t indent = from > line ? 3 : 0;
	size_t width;

	put_format(out, "%5u | %s", position->line, from > line ? "..." : "");
	indent += put_printable(out, (struct text){from, (size_t)(start - from)});
	width = put_printable(out, (struct text){start, (size_t)(end - start)});
	put_printable(out, (struct text){end, (size_t)(to - end)});
	put_format(out, "%s\n%*s | %*s", to < line_end ? "..." : "",
		   snprintf(NULL, 0, "%5u", position->line), "", (int)indent, "");
	paint(printer, GREEN);
	put(out, "^");
	for (; width > 1; width--)
		put(out, "~");
	paint(printer, PLAIN);
	put(out, "\n");
}

void finding_print(struct sources *sources, const struct finding *finding, FILE *stream,
		   bool is_error)
{
	struct printer printer = {{0}, wants_colour(stream)};
	struct position position = source_position(sources, finding->where.at);
	const size_t shown = finding_notes_shown(finding);

	put_place(&printer, &position);
	put_label(&printer, is_error ? RED : MAGENTA, is_error ? "error" : "warning",
		  finding->message);
	put_format(&printer.out, " [%s]\n", rules[finding->rule].name);
	if (position.line_text.length)
		put_excerpt(&printer, &position, finding->where);
	for (size_t i = 0; i < shown; i++) {
		position = note_position(sources, &finding->notes.items[i]);
		put_place(&printer, &position);
		put_label(&printer, CYAN, "note", finding->notes.items[i].message);
		if (i + 1 == shown && finding_unshown(finding))
			put_format(&printer.out, " (and %zu more)", finding_unshown(finding));
		put(&printer.out, "\n");
	}
	if (finding->help) {
		struct text rest = text_of(finding->help);
		struct text line;

		put_label(&printer, CYAN, "help", "");
		while (text_split(&rest, '\n', &line)) {
			put_printable(&printer.out, line);
			put(&printer.out, rest.at ? "\n      " : "\n");
		}
	}
	fwrite(printer.out.bytes, 1, printer.out.length, stream);
	buffer_release(&printer.out);
}

void findings_print(struct findings *findings, FILE *stream, enum level least, enum level error)
{
	size_t count = 0;

	findings_fold(findings);
	for (size_t i = 0; i < findings->all.count; i++) {
		const struct finding *finding = findings->all.items[i];
		const enum level level = rules[finding->rule].level;

		if (!finding->hidden && level >= least &&
		    (++count <= LIMIT_PRINTED_FINDINGS || level == LEVEL_FATAL))
			finding_print(findings->sources, finding, stream, level >= error);
	}
	if (count > LIMIT_PRINTED_FINDINGS)
		complain("there are %zu findings, of which the first %d are shown", count,
			 LIMIT_PRINTED_FINDINGS);
	if (findings_were_flooded(findings))
		complain("stopped after %d errors", LIMIT_FATAL_FINDINGS);
}
