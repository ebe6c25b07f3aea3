#include "cli/raw_config.h"
#include "core/number.h"

int parse_as_terms(const char *text, struct evcc_spec *spec)
{
	const int status = evcc_spec_parse(text, spec);
	struct evcc_spec_term *first = spec->terms;
	struct text rest = {spec->name, spec->name_length};
	struct text name = {0};

	if (status || !spec->pmu || !rest.at || !rest.length)
		return status;
	if (spec->count == EVCC_MAX_TERMS || rest.length >= UINT16_MAX)
		return EVCC_BAD_SPEC;
	memmove(first + 1, first, spec->count++ * sizeof(*first));
	text_split(&rest, '=', &name);
	*first = (struct evcc_spec_term){spec->name, 0, (uint32_t)spec->name_length,
					 (uint16_t)name.length, EVCC_WORD};
	if (rest.at && evcc_read_number(rest.at, rest.length, &first->value))
		first->form = EVCC_HEX;
	spec->inner_count++;
	spec->name_length = 0;
	return 0;
}

static bool read_term(const struct evcc_spec_term *term, struct raw_config *raw, bool *has_config)
{
	const struct text name = {term->text, term->name_length};

	if (term->form == EVCC_WORD)
		return false;
	if (text_is(name, "config") && !*has_config) {
		raw->config = term->value;
		*has_config = true;
	} else if (text_is(name, "config1")) {
		raw->config1 = term->value;
		raw->has_config1 = true;
	} else {
		return text_is(name, "period");
	}
	return true;
}

bool raw_config_read(const char *text, struct raw_config *raw)
{
	struct evcc_spec spec;
	struct text head;
	bool has_config;

	*raw = (struct raw_config){0};
	if (evcc_read_number(text, strlen(text), &raw->config))
		return true;
	if (parse_as_terms(text, &spec))
		return false;
	head = spec.pmu ? (struct text){spec.pmu, spec.pmu_length}
			: (struct text){spec.name, spec.name_length};
	has_config = head.length && head.at[0] == 'r' &&
		     evcc_read_digits(head.at + 1, head.length - 1, 16, &raw->config);
	if (!has_config)
		raw->pmu = head;
	for (size_t i = 0; i < spec.count; i++) {
		const struct evcc_spec_term *term = &spec.terms[i];

		/* Modes and precision are no part of a config. */
		if (i < spec.inner_count ? !read_term(term, raw, &has_config)
					 : strspn(term->text, "ukp") < term->length)
			return false;
	}
	return has_config;
}

bool raw_config_matches(const struct raw_config *raw, const struct evcc_encoding *encoding)
{
	return encoding->has_config && encoding->config == raw->config &&
	       (!raw->has_config1 || encoding->config1 == raw->config1) &&
	       (!raw->pmu.length || text_is(raw->pmu, encoding->pmu[0] ? encoding->pmu : "cpu"));
}
