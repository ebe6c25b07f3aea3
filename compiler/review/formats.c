/* Findings as JSON lines, as SARIF and as GitHub Actions' workflow commands. */
#include "base/buffer.h"
#include "base/terminal.h"
#include "review/vetting.h"
#include "tools/common/escape.h"

#include <ctype.h>
#include <evcc.h>

static void print_position(const char *before, struct position position)
{
	fputs(before, stdout);
	write_json(stdout, "\"file\":%s,\"line\":%u,\"column\":%u", position.source->path,
		   position.line, position.column);
}

void print_findings_json(struct findings *findings)
{
	for (size_t i = 0; i < findings->all.count; i++) {
		const struct finding *finding = findings->all.items[i];

		if (finding->hidden)
			continue;
		print_position("{", source_position(findings->sources, finding->where.at));
		write_json(stdout, ",\"level\":%s,\"rule\":%s,\"entry\":%s,\"message\":%s",
			   level_name(rules[finding->rule].level), rules[finding->rule].name,
			   finding_entry(findings, finding), finding->message);
		if (finding->help)
			write_json(stdout, ",\"help\":%s", finding->help);
		fputs(",\"notes\":[", stdout);
		for (size_t j = 0; j < finding->notes.count; j++) {
			const struct note *note = &finding->notes.items[j];

			print_position(j ? ",{" : "{", note_position(findings->sources, note));
			if (note->hit)
				write_json(stdout, ",\"entry\":%s",
					   finding_entry(findings, note->hit));
			write_json(stdout, ",\"message\":%s}", note->message);
		}
		puts("]}");
	}
}

/* SARIF reads [text](target) as a link and {0} as a placeholder (3.11.5 and 3.11.6). */
static void print_message(const char *key, const char *message)
{
	struct buffer escaped = {0};

	for (const char *at = message; *at; at++) {
		if (*at == '[' || *at == ']')
			put(&escaped, "\\");
		put_bytes(&escaped, at, 1);
		if (*at == '{' || *at == '}')
			put_bytes(&escaped, at, 1);
	}
	put_bytes(&escaped, "", 1);
	write_json(stdout, ",%s:{\"text\":%s}", key, escaped.bytes);
	buffer_release(&escaped);
}

static void print_physical_location(struct position position)
{
	const char *path = position.source->path;

	printf("\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"%s",
	       path[0] == '/' ? "file://" : "");
	for (path += strncmp(path, "./", 2) ? 0 : 2; *path; path++) {
		const unsigned char byte = (unsigned char)*path;

		printf(isalnum(byte) || strchr("/-._~", byte) ? "%c" : "%%%02X", byte);
	}
	printf("\"},\"region\":{\"startLine\":%u,\"startColumn\":%u}}", position.line,
	       position.column);
}

static const char *severity(enum rule_id rule, enum level error)
{
	return rules[rule].level >= error ? "error" : "warning";
}

static void print_result(struct findings *findings, const struct finding *finding, enum level error)
{
	write_json(stdout, "{\"ruleId\":%s,\"ruleIndex\":%u,\"level\":%s",
		   rules[finding->rule].name, finding->rule, severity(finding->rule, error));
	print_message("message", finding->help ? format_string(findings->arena, "%s\nhelp: %s",
							       finding->message, finding->help)
					       : finding->message);
	fputs(",\"locations\":[{", stdout);
	print_physical_location(source_position(findings->sources, finding->where.at));
	fputs("}],\"relatedLocations\":[", stdout);
	for (size_t i = 0; i < finding->notes.count; i++) {
		printf("%s{\"id\":%zu,", i ? "," : "", i);
		print_physical_location(note_position(findings->sources, &finding->notes.items[i]));
		print_message("message", finding->notes.items[i].message);
		putchar('}');
	}
	fputs("]}", stdout);
}

void print_findings_sarif(struct findings *findings, enum level error)
{
	fputs("{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
	      "\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":{"
	      "\"name\":\"evcc\",\"version\":\"" EVCC_VERSION "\",\"rules\":[",
	      stdout);
	for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
		write_json(stdout, rule ? ",{\"id\":%s" : "{\"id\":%s", rules[rule].name);
		print_message("shortDescription", rules[rule].summary);
		print_message("fullDescription", rules[rule].why);
		write_json(stdout, ",\"defaultConfiguration\":{\"level\":%s}}",
			   severity(rule, error));
	}
	fputs("]}},\"columnKind\":\"unicodeCodePoints\",\"results\":[", stdout);
	for (size_t i = 0, printed = 0; i < findings->all.count; i++) {
		if (findings->all.items[i]->hidden)
			continue;
		fputs(printed++ ? "," : "", stdout);
		print_result(findings, findings->all.items[i], error);
	}
	puts("]}]}");
}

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

	printf("::%s file=", severity(finding->rule, error));
	print_escaped(path + (strncmp(path, "./", 2) ? 0 : 2), "%\r\n:,");
	printf(",line=%u,col=%u,title=%s::", position.line, position.column,
	       rules[finding->rule].name);
	print_escaped(finding->message, in_message);
	for (size_t i = 0; i < finding_notes_shown(finding); i++) {
		position = note_position(findings->sources, &finding->notes.items[i]);
		print_escaped(format_string(findings->arena, "\n%s:%u: %s", position.source->path,
					    position.line, finding->notes.items[i].message),
			      in_message);
	}
	if (finding_unshown(finding))
		printf(" (and %zu more)", finding_unshown(finding));
	if (finding->help)
		print_escaped(format_string(findings->arena, "\nhelp: %s", finding->help),
			      in_message);
	putchar('\n');
}

void print_findings_github(struct findings *findings, enum level error)
{
	/* GitHub keeps only the first few of each severity. */
	for (enum level level = LEVEL_COUNT; level--;) {
		for (size_t i = 0; i < findings->all.count; i++) {
			const struct finding *finding = findings->all.items[i];

			if (!finding->hidden && rules[finding->rule].level == level)
				print_annotation(findings, finding, error);
		}
	}
}
