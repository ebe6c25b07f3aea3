#include "oprofile/read/descriptor.h"
#include "base/limits.h"
#include "core/number.h"
#include "input/text_checks.h"
#include "machines/notation.h"

static const char *const key_names[KEY_COUNT] = {
	"group",    "cpu",      "title",  "manual",        "number",    "scheme",
	"counters", "default",  "period", "code-bits",     "perf",      "modes",
	"match",    "fallback", "fixed",  "needs-config1", "no-config", "not-as-fallback",
};

/* Report the first no-break space in the words of the line. Returns whether there is one. */
static bool report_spaces(const struct descriptor_builder *builder, enum rule_id rule)
{
	for (size_t i = 0; i < builder->words.count; i++) {
		if (report_no_break_space(&builder->job->findings, rule, builder->words.items[i]))
			return true;
	}
	return false;
}

void descriptor_refuse(struct descriptor_builder *builder, enum rule_id rule, struct text where,
		       const char *problem, const char *help)
{
	struct findings *findings = &builder->job->findings;

	if (report_no_break_space(findings, RULE_SYNTAX, where) ||
	    report_spaces(builder, RULE_SYNTAX))
		return;
	advise(findings, rule, where, NO_SUBJECT, help, "'%.*s' %s", TEXT_ARGS(where), problem);
}

static struct setting *add_setting(struct descriptor_builder *builder, enum key key,
				   struct text text)
{
	struct setting *setting = NEW(&builder->job->arena, struct setting);

	setting->text = text;
	setting->built_in = builder->built_in;
	if (builder->last->settings[key])
		*builder->ends[key] = setting;
	else
		builder->last->settings[key] = setting;
	builder->ends[key] = &setting->next;
	return setting;
}

static uint32_t read_number(struct descriptor_builder *builder, struct text text, uint32_t least,
			    uint32_t most)
{
	uint64_t number;

	if (evcc_read_number(text.at, text.length, &number) && number >= least && number <= most)
		return (uint32_t)number;
	descriptor_refuse(
		builder, RULE_BAD_NUMBER, text, "is not a number in range",
		format_string(&builder->job->arena, "write one from %u to %u", least, most));
	return least;
}

static uint32_t read_scheme(struct descriptor_builder *builder, struct text text)
{
	const char *help = "the schemes are";

	for (uint32_t scheme = 0; scheme < EVCC_SCHEME_COUNT; scheme++) {
		if (text_is(text, schemes[scheme].name))
			return scheme;
	}
	for (uint32_t scheme = 0; scheme < EVCC_SCHEME_COUNT; scheme++)
		help = format_string(&builder->job->arena, "%s%s %s", help, scheme ? "," : "",
				     schemes[scheme].name);
	descriptor_refuse(builder, RULE_BAD_VALUE, text, "is not a scheme", help);
	return EVCC_SCHEME_NONE;
}

static uint32_t read_value(struct descriptor_builder *builder, enum key key, struct text text)
{
	switch (key) {
	case KEY_NUMBER:
		return read_number(builder, text, 0, INT32_MAX);
	case KEY_SCHEME:
		return read_scheme(builder, text);
	case KEY_COUNTERS:
		return text_is(text, "cpuid") ? 0 : read_number(builder, text, 1, LIMIT_COUNTERS);
	case KEY_PERIOD:
		return read_number(builder, text, 1, UINT32_MAX);
	case KEY_CODE_BITS:
		return read_number(builder, text, 1, 64);
	case KEY_NEEDS_CONFIG1:
		return read_number(builder, text, 0, UINT16_MAX);
	case KEY_PERF:
	case KEY_MODES:
		if (!text_is(text, "yes") && !text_is(text, "no"))
			descriptor_refuse(builder, RULE_BAD_VALUE, text, "is not yes or no",
					  "write yes or no");
		return text_is(text, "yes");
	default:
		return 0;
	}
}

static void add_values(struct descriptor_builder *builder, enum key key)
{
	const struct text *words = builder->words.items;
	const struct text last = words[builder->words.count - 1];
	const struct text all = {words[0].at, (size_t)(last.at + last.length - words[0].at)};

	if (key == KEY_MATCH || key == KEY_FALLBACK) {
		struct notation_error error;
		const struct machines *machines =
			machines_read(&builder->job->arena, words, builder->words.count, &error);

		if (machines)
			add_setting(builder, key, all)->machines = machines;
		else
			descriptor_refuse(builder, error.rule, error.where, error.problem,
					  error.help);
	} else if (key == KEY_FIXED && builder->words.count != 2) {
		descriptor_refuse(builder, RULE_SYNTAX, all, "is not a name and a counter",
				  "write it as in: fixed: cpu_clk_unhalted.ref_tsc 2");
	} else if (key == KEY_FIXED) {
		add_setting(builder, key, words[0])->number = read_number(builder, last, 0, 15);
	} else if (key > KEY_FIXED) {
		for (size_t i = 0; i < builder->words.count; i++)
			add_setting(builder, key, words[i])->number =
				read_value(builder, key, words[i]);
	} else {
		add_setting(builder, key, all)->number = read_value(builder, key, all);
	}
}

void descriptor_add_line(struct descriptor_builder *builder, struct text name)
{
	const struct findings *findings = &builder->job->findings;
	const size_t faults = findings->faults;
	enum key key = builder->built_in ? KEY_GROUP : KEY_TITLE;

	while (key < KEY_COUNT && !text_is(name, key_names[key]))
		key++;
	if (key <= KEY_CPU) {
		builder->last->next = NEW(&builder->job->arena, struct descriptor);
		builder->last = builder->last->next;
	}
	if (key == KEY_COUNT)
		descriptor_refuse(builder, RULE_UNKNOWN_TAG, name, "is not a descriptor key",
				  "the keys are title, manual, number, scheme, counters, default, "
				  "period, code-bits, perf, modes, match, fallback, fixed, "
				  "needs-config1, no-config and not-as-fallback");
	else if (key < KEY_MATCH && builder->last->settings[key])
		descriptor_refuse(builder, RULE_REPEATED_TAG, name, "is given twice", "remove one");
	else if (!builder->words.count)
		descriptor_refuse(builder, RULE_MISSING_FIELD, name, "has no value",
				  "give it one, or remove the line");
	else
		add_values(builder, key);
	/* A name with a no-break space in it can be read, but matches no event or machine. */
	if (!builder->built_in && key > KEY_MANUAL && findings->faults == faults)
		report_spaces(builder, RULE_NO_BREAK_SPACE);
	builder->words.count = 0;
}
