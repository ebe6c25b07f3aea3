/* Input past these is refused. docs/formats.md states them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
	LIMIT_FILE_BYTES = 64 * 1024 * 1024,
	LIMIT_LINE_BYTES = 64 * 1024,
	LIMIT_NAME_BYTES = 255,
	LIMIT_INCLUDE_DEPTH = 16,
	LIMIT_DIRECTORY_DEPTH = 16,
	LIMIT_JSON_DEPTH = 32,
	LIMIT_NAMES = 1000000, /* events and masks in one CPU */
	LIMIT_ALL_NAMES = 4000000,
	LIMIT_DEFINITIONS = 64, /* of one name in one CPU */
	LIMIT_MASKS = 16,       /* after um: */
	LIMIT_COUNTERS = 32,
	LIMIT_FORMULA_BYTES = 48 * 1024,
	LIMIT_FORMULA_DEPTH = 200,     /* of parentheses */
	LIMIT_EVENT_TERMS = 16,        /* of one event in a formula */
	LIMIT_METRIC_REFERENCES = 255, /* in one formula */
	LIMIT_METRIC_CHAIN = 100,
	LIMIT_METRIC_LINKS =
		32000, /* a model's references; and its metrics and members of groups */
	LIMIT_FATAL_FINDINGS = 200,
	LIMIT_PRINTED_FINDINGS = 1000, /* as text; the formats for programs give them all */
};

/* Many entries may share one description, so work on one longer than this is done only once. */
#define LONG_TEXT_BYTES 1024

#endif
