/* Findings as GitHub Actions' workflow commands. */
#include "base/terminal.h"
#include "review/formats.h"

/* `reserved` are the characters that would end the text, and let the rest pass for a command. */
static void print_escaped(const char *text, const char *reserved)
{
	while (*text) {
		const size_t plain = strcspn(text, reserved);

		print_printable(stdout, (struct text){text, plain});
		text += plain;
		if (*text)
			printf("%%%02X", *text++);
	}
}

static void print_annotation(struct findings *findings, const struct finding *finding,
			     enum level error)
{
	static const char in_message[] = "%\r\n";
	struct position position = source_position(findings->sources, finding->where.at);
	const char *path = position.source->path;

	printf("::%s file=", rules[finding->rule].level >= error ? "error" : "warning");
	print_escaped(path + (strncmp(path, "./", 2) ? 0 : 2), "%\r\n:,");
	printf(",line=%u,col=%u,title=%s::", position.line, position.column,
	       rules[finding->rule].name);
	print_escaped(finding->message, in_message);
	for (size_t i = 0; i < finding->notes.count; i++) {
		position = note_position(findings->sources, &finding->notes.items[i]);
		print_escaped(format_string(findings->arena, "\n%s:%u: %s", position.source->path,
					    position.line, finding->notes.items[i].message),
			      in_message);
	}
	if (finding->help)
		print_escaped(format_string(findings->arena, "\nhelp: %s", finding->help),
			      in_message);
	putchar('\n');
}

void print_findings_github(struct findings *findings, enum level error)
{
	for (size_t i = 0; i < findings->all.count; i++) {
		if (!findings->all.items[i]->hidden)
			print_annotation(findings, findings->all.items[i], error);
	}
}
