/* The syntax of specs: from text to a struct and back, with no table at hand. */
#include "core/libc.h"
#include "core/number.h"
#include "core/slashes.h"
#include "core/wording.h"

#include <evcc/spec.h>

static void classify_term(struct evcc_spec_term *term)
{
	const size_t name = evcc_span(term->text, term->length, '=', '=');
	const size_t skipped = name && name < term->length ? name + 1 : 0;
	const char *digits = term->text + skipped;

	term->name_length = (uint16_t)(name < UINT16_MAX ? name : UINT16_MAX);
	term->form = EVCC_WORD;
	if (name < UINT16_MAX && evcc_read_number(digits, term->length - skipped, &term->value)) {
		term->name_length = skipped ? term->name_length : 0;
		term->form = evcc_has_hex_prefix(digits, term->length - skipped) ? EVCC_HEX
										 : EVCC_DECIMAL;
	}
}

/* `at` is the separator before the first term. */
static void parse_terms(struct evcc_spec *spec, const char *at, const char *end, char separator)
{
	while (at++ < end) {
		struct evcc_spec_term *term = &spec->terms[spec->count];
		const size_t length = EVCC_DIALECTS && separator == ','
					      ? evcc_inner_length(at, end)
					      : evcc_span(at, (size_t)(end - at), ':', separator);

		spec->is_cut = spec->count == EVCC_MAX_TERMS || length > INT32_MAX;
		if (spec->is_cut)
			return;
		spec->count++;
		term->text = at;
		at += length;
		term->length =
			(uint32_t)(EVCC_DIALECTS && separator == ',' ? evcc_trim(&term->text, at)
								     : length);
		classify_term(term);
	}
}

/* Letters may follow a closing slash or brace with no colon. */
static void parse_outer_terms(struct evcc_spec *spec, const char *close, const char *end)
{
	if (close + 1 < end)
		parse_terms(spec, close + (close[1] == ':'), end, ':');
}

static void parse_event(const char *text, const char *end, struct evcc_spec *spec)
{
	const size_t length = (size_t)(end - text);
	/* TYPE:CONFIG is the only thing before a slash that holds a colon. */
	const bool is_numeric = EVCC_DIALECTS && length && *text >= '0' && *text <= '9';
	const char *open = text + evcc_span(text, length, '/', is_numeric ? '/' : ':');
	const char *close = open < end && *open == '/' ? evcc_closing_slash(open, end) : end;

	if (close < end) {
		evcc_spec_start(spec, open, 0);
		spec->pmu = text;
		spec->pmu_length = (size_t)(open - text);
		if (close > open + 1)
			parse_terms(spec, open, close, ',');
		spec->inner_count = spec->count;
		parse_outer_terms(spec, close, end);
		return;
	}
	evcc_spec_start(spec, text, evcc_span(text, length, ':', ':'));
	if (EVCC_DIALECTS && spec->name_length && spec->name_length + 2 < length &&
	    text[spec->name_length + 1] == ':') {
		spec->model = text;
		spec->model_length = spec->name_length;
		spec->name += spec->model_length + 2;
		spec->name_length = evcc_span(spec->name, (size_t)(end - spec->name), ':', ':');
	}
	parse_terms(spec, spec->name + spec->name_length, end, ':');
}

int evcc_spec_parse(const char *text, struct evcc_spec *spec)
{
	const char *end = text + strlen(text);
	const char *close = end;
	bool has_braces;

	while (EVCC_DIALECTS && *text == '{' && close > text && *close != '}')
		close--;
	has_braces = close > text && close < end;
	parse_event(has_braces ? text + 1 : text, has_braces ? close : end, spec);
	if (has_braces && !spec->is_cut) {
		const size_t own = spec->count;

		parse_outer_terms(spec, close, end);
		spec->group_count = spec->count - own;
	}
	return spec->is_cut ? EVCC_BAD_SPEC : 0;
}

static void say_term(struct evcc_wording *out, const char *separator,
		     const struct evcc_spec_term *term)
{
	evcc_say(out, separator);
	evcc_say_bytes(out, term->text, term->form == EVCC_WORD ? term->length : term->name_length);
	if (term->form != EVCC_WORD) {
		evcc_say(out, term->name_length ? "=" : "");
		evcc_say_number(out, term->value, term->form == EVCC_HEX);
	}
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through `out`
size_t evcc_spec_print(const struct evcc_spec *spec, char *text, size_t size)
{
	const bool has_slashes = spec->pmu || spec->inner_count;
	const size_t own = spec->count - (EVCC_DIALECTS ? spec->group_count : 0);
	struct evcc_wording out = {text, size, 0};
	size_t i = 0;

	if (own < spec->count)
		evcc_say(&out, "{");
	if (EVCC_DIALECTS && spec->model) {
		evcc_say_bytes(&out, spec->model, spec->model_length);
		evcc_say(&out, "::");
	}
	evcc_say_bytes(&out, spec->pmu, spec->pmu_length);
	evcc_say(&out, spec->pmu ? "/" : "");
	evcc_say_bytes(&out, spec->name, spec->name_length);
	for (; i < spec->inner_count; i++)
		say_term(&out,
			 i || (spec->pmu && spec->name_length) ? ","
			 : spec->pmu                           ? ""
							       : "/",
			 &spec->terms[i]);
	evcc_say(&out, has_slashes ? "/" : "");
	for (; i < own; i++)
		say_term(&out,
			 has_slashes && i == spec->inner_count && spec->terms[i].length ? "" : ":",
			 &spec->terms[i]);
	for (; EVCC_DIALECTS && i < spec->count; i++)
		say_term(&out, i == own ? "}:" : ":", &spec->terms[i]);
	return evcc_finish_wording(&out);
}
