/* From the fields of a line to its record. */
#include "oprofile/read/builder.h"
#include "core/number.h"

static struct event_record *add_event(struct builder *builder)
{
	struct event_record *event = NEW(&builder->job->arena, struct event_record);

	*builder->event_end = event;
	builder->event_end = &event->next;
	return event;
}

struct mask_record *builder_add_mask(struct builder *builder)
{
	struct mask_record *mask = NEW(&builder->job->arena, struct mask_record);

	*builder->mask_end = mask;
	builder->mask_end = &mask->next;
	builder->entry_end = &mask->entries;
	return mask;
}

void build_include(struct builder *builder, struct token include)
{
	const struct text path = text_trim(token_value(include));

	if (!path.length) {
		field_error(builder, RULE_MISSING_FIELD, token_text(include),
			    "name a directory, as in include:i386/arch_perfmon",
			    "'include:' has no path");
		builder->file->lost_records = true;
	} else if (builder->kind == FILE_EVENTS) {
		struct event_record *event = add_event(builder);

		event->is_include = true;
		event->at.name = path;
	} else {
		struct mask_record *mask = builder_add_mask(builder);

		mask->is_include = true;
		mask->name = path;
		builder->mask = NULL;
	}
	fields_clear(builder);
}

static uint32_t read_extension(struct builder *builder, struct text value)
{
	if (text_is(value, "ibs_fetch"))
		return EVCC_IBS_FETCH | EVCC_NO_COUNTER;
	if (text_is(value, "ibs_op"))
		return EVCC_IBS_OP | EVCC_NO_COUNTER;
	field_error(builder, RULE_BAD_VALUE, value, "write ext:ibs_fetch or ext:ibs_op",
		    "unknown extension '%.*s'", TEXT_ARGS(value));
	return 0;
}

/* When two files are joined and the first has no last newline, a record lands in a description. */
static void check_for_lost_event(struct builder *builder, struct text description)
{
	const char *start;

	if (description.length < sizeof("event:0x0 um:a minimum:0 name:A :") ||
	    !text_has(description, ':'))
		return;
	start = memmem(description.at, description.length, "event:0", 7);
	if (start && memmem(description.at, description.length, "um:", 3) &&
	    memmem(description.at, description.length, "name:", 5))
		field_error(builder, RULE_SYNTAX, (struct text){start, 6}, "start a new line here",
			    "another event starts inside the description");
}

void build_event(struct builder *builder, struct token description, struct token line_end)
{
	struct event_record *event = add_event(builder);
	struct event_places *at = &event->at;

	at->name = field_of(builder, TAG_NAME);
	at->code = field_of(builder, TAG_EVENT);
	at->counters = field_of(builder, TAG_COUNTERS);
	at->minimum = field_of(builder, TAG_MINIMUM);
	event->masks = field_of(builder, TAG_UM);
	event->code = field_hex(builder, at->code);
	event->counters = field_counters(builder, at->counters);
	event->minimum = field_decimal(builder, at->minimum, UINT32_MAX);
	if (builder->given & TAG_BIT(TAG_FILTER))
		event->filter = (uint8_t)(field_decimal(builder, builder->fields[TAG_FILTER],
							EVCC_FALLBACK_BIT - 1) +
					  1);
	if (builder->given & TAG_BIT(TAG_EXT)) {
		event->marks = read_extension(builder, builder->fields[TAG_EXT]);
		event->counters = 0;
	}
	if (!at->counters.at)
		at->counters = at->name;

	field_check_name(builder, at->name);
	fields_require(builder, TAG_BIT(TAG_EVENT) | TAG_BIT(TAG_UM) | TAG_BIT(TAG_MINIMUM) |
					TAG_BIT(TAG_NAME));
	if (text_has(at->name, ':'))
		field_error(builder, RULE_SYNTAX, at->name,
			    "put a space before the colon that starts the description",
			    "the name '%.*s' holds a colon", TEXT_ARGS(at->name));
	else if (description.at)
		event->description = text_tidy(&builder->job->arena, token_value(description));
	else if (!builder->garbled && at->name.at)
		field_error(builder, RULE_MISSING_FIELD, (struct text){line_end.at, 0},
			    "end the fields with ' :', then the description if there is one",
			    "the event has no description colon");
	if (description.at)
		check_for_lost_event(builder, token_value(description));
	event->broken = fields_clear(builder);
}

void build_mask(struct builder *builder)
{
	struct mask_record *mask = builder->mask = builder_add_mask(builder);
	const struct text type = field_of(builder, TAG_TYPE);

	mask->name = field_of(builder, TAG_NAME);
	mask->default_text = field_of(builder, TAG_DEFAULT);
	mask->default_is_number =
		evcc_has_hex_prefix(mask->default_text.at, mask->default_text.length);
	if (mask->default_is_number)
		mask->default_value = field_hex(builder, mask->default_text);
	if (text_is(type, "bitmask"))
		mask->marks = EVCC_BITMASK;
	else if (text_is(type, "exclusive"))
		mask->marks = EVCC_EXCLUSIVE;
	else if (type.at && !text_is(type, "mandatory"))
		field_error(builder, RULE_BAD_VALUE, type, "write mandatory, exclusive or bitmask",
			    "unknown mask type '%.*s'", TEXT_ARGS(type));
	field_check_name(builder, mask->name);
	fields_require(builder, TAG_BIT(TAG_NAME) | TAG_BIT(TAG_TYPE) | TAG_BIT(TAG_DEFAULT));
	builder->file->lost_records |= !mask->name.at;
	mask->broken = fields_clear(builder);
}

void build_mapping(struct builder *builder)
{
	struct mapping *mapping = NEW(&builder->job->arena, struct mapping);
	const struct text code = field_of(builder, TAG_EVENT);

	mapping->where = code;
	mapping->code = field_hex(builder, code);
	mapping->mmcr0 = field_hex(builder, field_of(builder, TAG_MMCR0));
	mapping->mmcr1 = field_hex(builder, field_of(builder, TAG_MMCR1));
	mapping->mmcra = field_hex(builder, field_of(builder, TAG_MMCRA));
	fields_require(builder, builder->tags);
	if ((mapping->mmcr0 | mapping->mmcra) > UINT32_MAX)
		mapping->defect = field_too_wide(
			builder,
			builder->fields[mapping->mmcr0 > UINT32_MAX ? TAG_MMCR0 : TAG_MMCRA],
			mapping->where, 32, "only mmcr1 has 64 bits");
	if (fields_clear(builder)) {
		builder->file->lost_records = true;
		return;
	}
	*builder->mapping_end = mapping;
	builder->mapping_end = &mapping->next;
}
