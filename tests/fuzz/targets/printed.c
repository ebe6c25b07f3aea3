/* What the product prints must be text, and its JSON must parse. */
#include "findings/diagnostics.h"
#include "fuzz.h"
#include "review/vetting.h"

#include <yajl/yajl_parse.h>

static FILE *memory, *real_output, *real_errors;
static char *printed;
static size_t printed_length;

void capture_start(void)
{
	if (!memory)
		memory = must(open_memstream(&printed, &printed_length));
	rewind(memory);
	real_output = stdout;
	real_errors = stderr;
	stdout = stderr = memory;
}

/* Coverage of this loop would tell the fuzzer nothing, and cost more than the printing did. */
#ifdef __clang__
__attribute__((no_sanitize("coverage", "address", "undefined")))
#endif
void require_no_controls(struct text text, bool only_ascii)
{
	const unsigned char *bytes = (const unsigned char *)text.at;

	for (size_t i = 0; i < text.length; i++) {
		REQUIRE(bytes[i] == '\n' || bytes[i] == '\t' ||
			(bytes[i] >= ' ' && bytes[i] != 0x7f));
		REQUIRE(bytes[i] < 0x80 || !only_ascii);
		/* U+0080 to U+009F are controls too. */
		REQUIRE(!i || bytes[i - 1] != 0xc2 || bytes[i] >= 0xa0);
	}
}

static void require_json(struct text text, bool has_several)
{
	yajl_handle parser = must(yajl_alloc(NULL, NULL, NULL));

	yajl_config(parser, yajl_allow_multiple_values, has_several);
	REQUIRE(yajl_parse(parser, (const unsigned char *)text.at, text.length) == yajl_status_ok);
	REQUIRE(yajl_complete_parse(parser) == yajl_status_ok);
	yajl_free(parser);
}

struct text capture_end(enum printed_form form)
{
	struct text text;

	stdout = real_output;
	stderr = real_errors;
	REQUIRE(!fflush(memory));
	text = (struct text){printed, printed_length};
	require_no_controls(text, false);
	if (form == ONE_JSON_VALUE || (form == JSON_LINES && text.length))
		require_json(text, form == JSON_LINES);
	return text;
}

/* Printing costs more than reading, so each input chooses one of the four formats. */
void check_findings(struct findings *findings, size_t choice)
{
	findings_fold(findings);
	capture_start();
	if (choice % 4 == 0) {
		findings_print(findings, stdout, LEVEL_WARNING, LEVEL_DEFECT);
		capture_end(FOR_PEOPLE);
	} else if (choice % 4 == 1) {
		print_findings_json(findings);
		capture_end(JSON_LINES);
	} else if (choice % 4 == 2) {
		print_findings_sarif(findings, LEVEL_DEFECT);
		capture_end(ONE_JSON_VALUE);
	} else {
		struct text rest;

		print_findings_github(findings, LEVEL_DEFECT);
		rest = capture_end(FOR_PEOPLE);
		for (struct text line; rest.length && text_split(&rest, '\n', &line);)
			REQUIRE(text_starts_with(line, "::error ") ||
				text_starts_with(line, "::warning "));
	}
}
