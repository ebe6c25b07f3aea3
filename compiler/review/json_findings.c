/* Findings as JSON lines and as SARIF. */
#include "base/buffer.h"
#include "base/json.h"
#include "review/formats.h"

#include <ctype.h>
#include <evcc.h>

static void open_map(yajl_gen json, const char *key)
{
	json_text(json, text_of(key));
	yajl_gen_map_open(json);
}

static void open_array(yajl_gen json, const char *key)
{
	json_text(json, text_of(key));
	yajl_gen_array_open(json);
}

static void put_position(yajl_gen json, struct position position)
{
	json_string(json, "file", position.source->path);
	json_number(json, "line", position.line);
	json_number(json, "column", position.column);
}

static void put_finding(yajl_gen json, struct findings *findings, const struct finding *finding)
{
	yajl_gen_map_open(json);
	put_position(json, source_position(findings->sources, finding->where.at));
	json_string(json, "level", level_name(rules[finding->rule].level));
	json_string(json, "rule", rules[finding->rule].name);
	json_string(json, "entry", finding_entry(findings, finding));
	json_string(json, "message", finding->message);
	if (finding->help)
		json_string(json, "help", finding->help);
	open_array(json, "notes");
	for (size_t i = 0; i < finding->notes.count; i++) {
		yajl_gen_map_open(json);
		put_position(json, note_position(findings->sources, &finding->notes.items[i]));
		json_string(json, "message", finding->notes.items[i].message);
		yajl_gen_map_close(json);
	}
	yajl_gen_array_close(json);
	yajl_gen_map_close(json);
}

void print_findings_json(struct findings *findings)
{
	yajl_gen json = json_start();

	for (size_t i = 0; i < findings->all.count; i++) {
		if (findings->all.items[i]->hidden)
			continue;
		put_finding(json, findings, findings->all.items[i]);
		json_end_line(json);
	}
	yajl_gen_free(json);
}

/* SARIF reads [text](target) as a link and {0} as a placeholder (3.11.5 and 3.11.6). */
static void put_message(yajl_gen json, const char *key, const char *message)
{
	struct buffer escaped = {0};

	for (const char *at = message; *at; at++) {
		if (*at == '[' || *at == ']')
			put(&escaped, "\\");
		put_bytes(&escaped, at, 1);
		if (*at == '{' || *at == '}')
			put_bytes(&escaped, at, 1);
	}
	open_map(json, key);
	json_text(json, text_of("text"));
	json_text(json, buffer_text(&escaped));
	yajl_gen_map_close(json);
	buffer_release(&escaped);
}

static void put_uri(yajl_gen json, const char *path)
{
	struct buffer uri = {0};

	put(&uri, path[0] == '/' ? "file://" : "");
	for (path += strncmp(path, "./", 2) ? 0 : 2; *path; path++) {
		if (isalnum((unsigned char)*path) || strchr("/-._~", *path))
			put_bytes(&uri, path, 1);
		else
			put_format(&uri, "%%%02X", (unsigned char)*path);
	}
	json_text(json, text_of("uri"));
	json_text(json, buffer_text(&uri));
	buffer_release(&uri);
}

static void put_physical_location(yajl_gen json, struct position position)
{
	open_map(json, "physicalLocation");
	open_map(json, "artifactLocation");
	put_uri(json, position.source->path);
	yajl_gen_map_close(json);
	open_map(json, "region");
	json_number(json, "startLine", position.line);
	json_number(json, "startColumn", position.column);
	yajl_gen_map_close(json);
	yajl_gen_map_close(json);
}

static const char *sarif_level(enum rule_id rule, enum level error)
{
	return rules[rule].level >= error ? "error" : "warning";
}

static void put_result(yajl_gen json, struct findings *findings, const struct finding *finding,
		       enum level error)
{
	yajl_gen_map_open(json);
	json_string(json, "ruleId", rules[finding->rule].name);
	json_number(json, "ruleIndex", finding->rule);
	json_string(json, "level", sarif_level(finding->rule, error));
	put_message(json, "message",
		    finding->help ? format_string(findings->arena, "%s\nhelp: %s", finding->message,
						  finding->help)
				  : finding->message);
	open_array(json, "locations");
	yajl_gen_map_open(json);
	put_physical_location(json, source_position(findings->sources, finding->where.at));
	yajl_gen_map_close(json);
	yajl_gen_array_close(json);
	open_array(json, "relatedLocations");
	for (size_t i = 0; i < finding->notes.count; i++) {
		yajl_gen_map_open(json);
		json_number(json, "id", (int64_t)i);
		put_physical_location(json,
				      note_position(findings->sources, &finding->notes.items[i]));
		put_message(json, "message", finding->notes.items[i].message);
		yajl_gen_map_close(json);
	}
	yajl_gen_array_close(json);
	yajl_gen_map_close(json);
}

static void put_tool(yajl_gen json, enum level error)
{
	open_map(json, "tool");
	open_map(json, "driver");
	json_string(json, "name", "evcc");
	json_string(json, "version", EVCC_VERSION);
	open_array(json, "rules");
	for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
		yajl_gen_map_open(json);
		json_string(json, "id", rules[rule].name);
		put_message(json, "shortDescription", rules[rule].summary);
		put_message(json, "fullDescription", rules[rule].why);
		open_map(json, "defaultConfiguration");
		json_string(json, "level", sarif_level(rule, error));
		yajl_gen_map_close(json);
		yajl_gen_map_close(json);
	}
	yajl_gen_array_close(json);
	yajl_gen_map_close(json);
	yajl_gen_map_close(json);
}

void print_findings_sarif(struct findings *findings, enum level error)
{
	yajl_gen json = json_start();

	yajl_gen_map_open(json);
	json_string(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
	json_string(json, "version", "2.1.0");
	open_array(json, "runs");
	yajl_gen_map_open(json);
	put_tool(json, error);
	json_string(json, "columnKind", "unicodeCodePoints");
	open_array(json, "results");
	for (size_t i = 0; i < findings->all.count; i++) {
		if (!findings->all.items[i]->hidden)
			put_result(json, findings, findings->all.items[i], error);
	}
	yajl_gen_array_close(json);
	yajl_gen_map_close(json);
	yajl_gen_array_close(json);
	yajl_gen_map_close(json);
	json_end_line(json);
	yajl_gen_free(json);
}
