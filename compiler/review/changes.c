#include "base/terminal.h"
#include "review/diff.h"
#include "tools/common/escape.h"

static const struct {
	const char *name, *heading;
} kinds[CHANGE_KINDS] = {
	[CHANGE_ENCODING] = {"encoding", "Changed encodings"},
	[CHANGE_DEFAULT] = {"default", "Changed defaults"},
	[CHANGE_CONSTRAINTS] = {"constraints", "Changed constraints"},
	[CHANGE_REMOVED] = {"removed", "Removed"},
	[CHANGE_RENAMED] = {"renamed", "Renamed"},
	[CHANGE_ADDED] = {"added", "Added"},
	[CHANGE_DESCRIPTION] = {"description", "Changed descriptions"},
};

bool add_change(struct changes *changes, enum change_kind kind, struct text name, const char *old,
		const char *new)
{
	if (old && new && !strcmp(old, new))
		return false;
	*LIST_ADD(changes->arena, &changes->of[kind]) =
		(struct change){changes->cpu, name, old, new};
	return true;
}

static void print_word(const char *before, struct text word)
{
	fputs(before, stdout);
	print_printable(stdout, word);
}

void print_changes_text(const struct changes *changes)
{
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		for (size_t i = 0; i < changes->of[kind].count; i++) {
			const struct change *change = &changes->of[kind].items[i];

			printf("%-11s", kinds[kind].name);
			print_word(" ", text_of(change->cpu));
			print_word(change->name.length ? " " : "", change->name);
			print_word(": ", text_of(change->old ? change->old : change->new));
			if (change->old && change->new)
				print_word(" -> ", text_of(change->new));
			putchar('\n');
		}
	}
}

void print_changes_json(const struct changes *changes)
{
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		for (size_t i = 0; i < changes->of[kind].count; i++) {
			const struct change *change = &changes->of[kind].items[i];

			write_json(stdout, "{\"cpu\":%s,\"name\":", change->cpu);
			/* A bad name may hold a NUL. */
			escape_for_json(stream_sink, stdout, change->name.at, change->name.length);
			write_json(stdout, ",\"change\":%s,\"old\":%s,\"new\":%s}\n",
				   kinds[kind].name, change->old, change->new);
		}
	}
}

static void print_backticks(size_t count)
{
	while (count--)
		putchar('`');
}

/* In a code span, a contributor's text cannot become a link, a mention or HTML. */
static void print_cell(struct text text)
{
	size_t longest = 0;
	struct text piece;

	for (size_t i = 0, run = 0; i < text.length; i++) {
		run = text.at[i] == '`' ? run + 1 : 0;
		longest = run > longest ? run : longest;
	}
	putchar(' ');
	if (text.length) {
		print_backticks(longest + 1);
		for (const char *before = longest ? " " : ""; text_split(&text, '|', &piece);
		     before = "\\|") {
			print_word(before, piece);
			/* Some renderers let a backslash cancel the one that guards the bar. */
			if (text.at && piece.length && piece.at[piece.length - 1] == '\\')
				putchar(' ');
		}
		fputs(longest ? " " : "", stdout);
		print_backticks(longest + 1);
	}
	fputs(" |", stdout);
}

static void print_table(const struct changes *changes, enum change_kind kind)
{
	const bool has_both = kind != CHANGE_ADDED && kind != CHANGE_REMOVED;

	puts(has_both ? "| CPU | Name | Old | New |\n|---|---|---|---|"
		      : "| CPU | Name | Encoding |\n|---|---|---|");
	for (size_t i = 0; i < changes->of[kind].count; i++) {
		const struct change *change = &changes->of[kind].items[i];

		putchar('|');
		print_cell(text_of(change->cpu));
		print_cell(change->name);
		if (change->old)
			print_cell(text_of(change->old));
		if (change->new)
			print_cell(text_of(change->new));
		putchar('\n');
	}
}

void print_changes_markdown(const struct changes *changes)
{
	bool any = false;

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		if (!changes->of[kind].count)
			continue;
		/* Descriptions change by the thousand, and would bury the rest. */
		printf(kind == CHANGE_DESCRIPTION ? "%s<details><summary>%s (%zu)</summary>\n\n"
						  : "%s### %s (%zu)\n\n",
		       any ? "\n" : "", kinds[kind].heading, changes->of[kind].count);
		print_table(changes, kind);
		if (kind == CHANGE_DESCRIPTION)
			puts("\n</details>");
		any = true;
	}
	if (!any)
		puts("No change in meaning.");
}
