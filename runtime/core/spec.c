/* The syntax of specs: from text to a struct and back, with no table at hand. */
#include "core/libc.h"
#include "core/number.h"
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
		const size_t length = evcc_span(at, (size_t)(end - at), ':', separator);

		spec->is_cut = spec->count == EVCC_MAX_TERMS || length > INT32_MAX;
		if (spec->is_cut)
			return;
		spec->count++;
		term->text = at;
		term->length = (uint32_t)length;
		classify_term(term);
		at += length;
	}
}

int evcc_spec_parse(const char *text, struct evcc_spec *spec)
{
	const size_t length = strlen(text);
	const size_t first = evcc_span(text, length, '/', ':');
	const char *end = text + length;
	const char *inside = text + first + (text[first] == '/');
	const char *close = text[first] == '/'
				    ? inside + evcc_span(inside, (size_t)(end - inside), '/', '/')
				    : end;

	if (close == end) {
		evcc_spec_start(spec, text, evcc_span(text, length, ':', ':'));
		parse_terms(spec, text + spec->name_length, end, ':');
	} else {
		evcc_spec_start(spec, inside,
				evcc_span(inside, (size_t)(close - inside), ':', ','));
		spec->pmu = text;
		spec->pmu_length = first;
		parse_terms(spec, inside + spec->name_length, close, ',');
		spec->inner_count = spec->count;
		if (close + 1 < end)
			parse_terms(spec, close + (close[1] == ':'), end, ':');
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
	struct evcc_wording out = {text, size, 0};
	size_t i = 0;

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
	for (; i < spec->count; i++)
		say_term(&out, has_slashes && i == spec->inner_count ? "" : ":", &spec->terms[i]);
	return evcc_finish_wording(&out);
}
