/* Checking the fields of one line. */
#include "base/limits.h"
#include "core/number.h"
#include "input/text_checks.h"
#include "oprofile/read/builder.h"

#include <inttypes.h>

const char *const file_names[FILE_KINDS] = {"events", "unit_masks", "event_mappings"};

static const char *const tag_names[TAG_UNKNOWN] = {
	"event", "counters", "um",      "minimum", "name",  "filter",
	"ext",   "type",     "default", "mmcr0",   "mmcr1", "mmcra",
};

static const struct {
	uint32_t tags;
	const char *example;
} kinds[FILE_KINDS] = {
	[FILE_EVENTS] = {TAG_BIT(TAG_TYPE) - 1,
			 "an event reads: event:0x3c counters:0,1 um:zero minimum:6000 name:NAME : "
			 "description"},
	[FILE_MASKS] = {TAG_BIT(TAG_NAME) | TAG_BIT(TAG_TYPE) | TAG_BIT(TAG_DEFAULT),
			"a mask starts with: name:NAME type:exclusive default:0x1\n"
			"and each entry reads: 0x1 extra:FLAGS NAME description"},
	[FILE_MAPPINGS] = {TAG_BIT(TAG_EVENT) | TAG_BIT(TAG_MMCR0) | TAG_BIT(TAG_MMCR1) |
				   TAG_BIT(TAG_MMCRA),
			   "a mapping reads: event:0x10 mmcr0:0x0 mmcr1:0x0 mmcra:0x0"},
};

static bool blame_no_break_space(struct builder *builder, struct text where)
{
	struct findings *findings = &builder->job->findings;
	bool found = false;

	for (enum tag tag = 0; tag <= TAG_UNKNOWN && !found; tag++)
		found = report_no_break_space(findings, RULE_SYNTAX,
					      tag < TAG_UNKNOWN ? field_of(builder, tag) : where);
	builder->garbled |= found;
	return found;
}

void field_error(struct builder *builder, enum rule_id rule, struct text where, const char *help,
		 const char *format, ...)
{
	struct findings *findings = &builder->job->findings;
	const char *message;
	va_list arguments;

	builder->broken = true;
	builder->halted = findings_flooded(findings);
	if (builder->halted || blame_no_break_space(builder, where))
		return;
	va_start(arguments, format);
	message = format_string_v(findings->arena, format, arguments);
	va_end(arguments);
	advise(findings, rule, where, field_of(builder, TAG_NAME),
	       help ? help : kinds[builder->kind].example, "%s", message);
}

uint32_t tags_of(enum file_kind kind)
{
	return kinds[kind].tags;
}

void build_bad_field(struct builder *builder, enum tag tag, struct text field)
{
	struct text rest = field;
	struct text name = field;

	text_split(&rest, ':', &name);
	builder->garbled = true;
	if (!(builder->tags & TAG_BIT(tag))) {
		field_error(builder, RULE_UNKNOWN_TAG, name, NULL, "%s has no tag '%.*s'",
			    file_names[builder->kind], TEXT_ARGS(name));
	} else if (builder->given & TAG_BIT(tag)) {
		field_error(builder, RULE_REPEATED_TAG, field,
			    "remove one, or start a new line for a new record",
			    "'%s:' is given twice", tag_names[tag]);
	} else {
		field_error(builder, RULE_MISSING_FIELD, field,
			    "the value follows the colon, with no space between",
			    "'%s:' has no value", tag_names[tag]);
		builder->lacks_value = true;
	}
}

void build_unexpected(struct builder *builder, struct token token)
{
	const struct text word = text_trim(token_text(token));
	const struct text name = field_of(builder, TAG_NAME);

	builder->garbled = true;
	if (builder->halted || builder->lacks_value ||
	    (builder->kind == FILE_EVENTS && text_has(name, ':')))
		builder->broken = true; /* it follows from a mistake that has its own message */
	else if (word.length && word.at[0] == '#')
		field_error(builder, RULE_SYNTAX, word, "move the comment to a line of its own",
			    "a comment cannot follow a record");
	else if (builder->kind == FILE_EVENTS && name.at)
		field_error(builder, RULE_SYNTAX, word, "put ' : ' before the description",
			    "unexpected '%.*s' after the fields", TEXT_ARGS(word));
	else
		field_error(builder, RULE_SYNTAX, word, NULL, "unexpected '%.*s'", TEXT_ARGS(word));
}

void fields_require(struct builder *builder, uint32_t tags)
{
	const uint32_t missing = tags & ~builder->given;
	const char *names = "";

	if (!missing || builder->garbled)
		return;
	for (int tag = 0; tag < TAG_UNKNOWN; tag++) {
		if (missing & TAG_BIT(tag))
			names = format_string(&builder->job->arena, "%s%s'%s:'", names,
					      names[0] ? ", " : "", tag_names[tag]);
	}
	field_error(builder, RULE_MISSING_FIELD,
		    (struct text){builder->line_start, strcspn(builder->line_start, " \t\r\n")},
		    NULL, "the line lacks %s", names);
}

bool fields_clear(struct builder *builder)
{
	const bool broken = builder->broken;

	builder->given = 0;
	builder->line_start = NULL;
	builder->broken = builder->garbled = builder->lacks_value = false;
	return broken;
}

static void refuse_hex(struct builder *builder, struct text value)
{
	uint64_t number = 0;
	uint64_t decimal;
	const char *help;

	if (evcc_has_hex_prefix(value.at, value.length) ||
	    !evcc_read_digits(value.at, value.length, 16, &number)) {
		field_error(builder, RULE_BAD_NUMBER, value, "write 0x and at most 16 hex digits",
			    "'%.*s' is not a hex number", TEXT_ARGS(value));
		return;
	}
	help = format_string(&builder->job->arena, "write 0x%" PRIx64, number);
	if (evcc_read_digits(value.at, value.length, 10, &decimal) && decimal != number)
		help = format_string(&builder->job->arena,
				     "%s if it is hex, or 0x%" PRIx64 " if it is decimal", help,
				     decimal);
	field_error(builder, RULE_MISSING_HEX_PREFIX, value, help, "'%.*s' lacks 0x",
		    TEXT_ARGS(value));
}

uint64_t field_hex(struct builder *builder, struct text value)
{
	uint64_t number = 0;

	if (value.at && !(evcc_has_hex_prefix(value.at, value.length) &&
			  evcc_read_digits(value.at + 2, value.length - 2, 16, &number)))
		refuse_hex(builder, value);
	return number;
}

uint32_t field_decimal(struct builder *builder, struct text value, uint32_t most)
{
	uint64_t number = 0;

	if (!value.at || (evcc_read_digits(value.at, value.length, 10, &number) && number <= most))
		return (uint32_t)number;
	field_error(builder, RULE_BAD_NUMBER, value,
		    format_string(&builder->job->arena, "write a decimal number from 0 to %" PRIu32,
				  most),
		    "'%.*s' is not a decimal number in range", TEXT_ARGS(value));
	return 0;
}

uint32_t field_counters(struct builder *builder, struct text value)
{
	struct text rest = value;
	struct text piece;
	uint32_t counters = 0;

	if (!value.at || text_is(value, "cpuid"))
		return UINT32_MAX;
	while (text_split(&rest, ',', &piece)) {
		uint64_t counter;

		if (!evcc_read_digits(piece.at, piece.length, 10, &counter) ||
		    counter >= LIMIT_COUNTERS) {
			field_error(
				builder, RULE_BAD_NUMBER, value,
				"list each counter, from 0 to 31, as in counters:0,1,2,3; or write "
				"counters:cpuid",
				"'%.*s' is not a list of counters", TEXT_ARGS(value));
			return 0;
		}
		counters |= UINT32_C(1) << counter;
	}
	return counters;
}

const struct finding *field_too_wide(struct builder *builder, struct text value,
				     struct text subject, int bits, const char *help)
{
	return advise(&builder->job->findings, RULE_VALUE_TOO_WIDE, value, subject, help,
		      "'%.*s' does not fit in %d bits", TEXT_ARGS(value), bits);
}

void field_check_name(struct builder *builder, struct text name)
{
	if (name.length > LIMIT_NAME_BYTES)
		field_error(builder, RULE_OVER_LIMIT, name, "shorten it",
			    "the name is over the limit of 255 bytes");
}
