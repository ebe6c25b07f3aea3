#include "cli/query/raw_config.h"
#include "core/modifiers.h"
#include "core/number.h"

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
		return text_is(name, "period") || text_is(name, "freq");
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
	if (evcc_spec_parse(text, &spec) || spec.model)
		return false;
	head = spec.pmu ? (struct text){spec.pmu, spec.pmu_length}
			: (struct text){spec.name, spec.name_length};
	has_config = evcc_read_raw(head.at, head.length, &raw->config);
	if (!has_config)
		raw->pmu = head;
	for (size_t i = 0; i < spec.count; i++) {
		const struct evcc_spec_term *term = &spec.terms[i];

		/* Modes and precision are no part of a config. */
		if (i < spec.inner_count ? !read_term(term, raw, &has_config)
					 : strspn(term->text, EVCC_PERF_LETTERS) < term->length)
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
