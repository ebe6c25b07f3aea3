/* One entry of a mask: its value, flags, name and description. */
#include "core/number.h"
#include "oprofile/read/builder.h"

uint32_t unmistakable_flag(struct text word)
{
	if (text_is(word, "inv"))
		return EVCC_INVERT;
	if (text_is(word, "edge"))
		return EVCC_EDGE;
	return text_is(word, "pebs") ? EVCC_PRECISE : 0;
}

/* 0 if the word is no flag, or is cmask. */
static uint32_t mark_of(struct text flag)
{
	return text_is(flag, "any") ? EVCC_ANY_THREAD : unmistakable_flag(flag);
}

static bool is_cmask(struct text flag)
{
	return text_starts_with(flag, "cmask=");
}

static void read_cmask(struct builder *builder, struct mask_entry *entry, struct text flag)
{
	const struct text digits = text_after(flag, sizeof("cmask=") - 1);
	uint64_t cmask;

	if (!evcc_read_digits(digits.at, digits.length, 16, &cmask) &&
	    !evcc_read_number(digits.at, digits.length, &cmask))
		field_error(builder, RULE_BAD_NUMBER, flag,
			    "write hex digits, as in cmask=a for ten", "'%.*s' is not a hex number",
			    TEXT_ARGS(digits));
	else if (cmask > UINT8_MAX)
		entry->defect = field_too_wide(builder, flag, entry->at.name, 8,
					       "cmask is hex, and at most ff");
	else
		entry->terms.cmask = cmask;
}

static void read_flags(struct builder *builder, struct mask_entry *entry, struct text rest)
{
	bool has_cmask = false;
	struct text flag;

	while (text_split(&rest, ',', &flag)) {
		if (mark_of(flag)) {
			entry->terms.marks |= mark_of(flag);
		} else if (!is_cmask(flag)) {
			field_error(builder, RULE_UNKNOWN_TAG, flag,
				    "the flags are cmask=HEX, inv, edge, any and pebs, joined by "
				    "commas alone; the entry's name follows a space",
				    "unknown flag '%.*s'", TEXT_ARGS(flag));
		} else if (has_cmask) {
			field_error(builder, RULE_REPEATED_TAG, flag, "remove one",
				    "cmask is given twice");
		} else {
			has_cmask = true;
			read_cmask(builder, entry, flag);
		}
	}
}

/* A flag word may be a name, but after "extra:cmask=1 " it is a flag that lost its comma. */
static bool is_flag_after_space(const struct mask_entry *entry)
{
	return unmistakable_flag(entry->name) & ~entry->terms.marks && mask_entry_has_flags(entry);
}

static void read_extra(struct builder *builder, struct mask_entry *entry, struct token flags,
		       struct token name)
{
	entry->at.flags = token_text(flags);
	if (name.at)
		entry->name = entry->at.name = token_text(name);
	if (flags.length > flags.skip)
		read_flags(builder, entry, token_value(flags));
	field_check_name(builder, entry->name);
	if (builder->broken)
		return;
	if (!name.at)
		field_error(builder, RULE_MISSING_FIELD, entry->at.flags, NULL,
			    "the entry has no name after 'extra:'");
	else if (text_has(entry->name, '=') || text_has(entry->name, ',') ||
		 is_flag_after_space(entry))
		field_error(builder, RULE_SYNTAX, entry->name,
			    "flags follow 'extra:' and each other with no space between",
			    "'%.*s' looks like flags, but stands where the name does",
			    TEXT_ARGS(entry->name));
}

static bool is_flag(struct text word)
{
	return is_cmask(word) || unmistakable_flag(word);
}

/* Flags with a misspelt or misplaced tag would pass for a description, and be lost. */
static void check_for_lost_flags(struct builder *builder, struct text description)
{
	const size_t first = strcspn(description.at, " \t\v\f\r\n");
	const struct text word = {description.at, first};
	struct text rest = text_trim(text_after(description, first));
	struct text piece = word;
	bool lost = is_cmask(word);

	if (text_starts_with(rest, "extra:")) {
		lost = true;
	} else if (word.length == 5 && rest.length && text_is(word, "extra")) {
		piece = (struct text){rest.at, strcspn(rest.at, ", \t\v\f\r\n")};
		lost = rest.at[0] == ':' || is_flag(piece);
	} else if (text_has(word, ':')) {
		rest = word;
		text_split(&rest, ':', &piece);
		text_split(&rest, ',', &piece);
		lost = is_flag(piece) || (text_is(piece, "any") && (word.at[0] | 0x20) == 'e');
	}
	if (lost)
		field_error(builder, RULE_SYNTAX, word, NULL,
			    "what starts at '%.*s' looks like flags, but would be read as the "
			    "description",
			    TEXT_ARGS(word));
}

void build_entry(struct builder *builder, struct token value, struct token flags, struct token name,
		 struct token description)
{
	struct mask_entry *entry = NEW(&builder->job->arena, struct mask_entry);
	const uint64_t number = field_hex(builder, token_text(value));
	const struct text words = text_trim(token_text(description));

	entry->at.name = entry->at.value = entry->at.flags = token_text(value);
	entry->terms.mask = number;
	if (flags.at && !builder->broken)
		read_extra(builder, entry, flags, name);
	if (!builder->broken && words.length)
		check_for_lost_flags(builder, words);
	if (number > UINT32_MAX) {
		entry->terms.mask = UINT32_MAX;
		entry->defect = field_too_wide(builder, entry->at.value, entry->at.name, 32,
					       "no mask is that wide");
	}
	entry->description = words.length ? text_tidy(&builder->job->arena, words) : entry->name;
	if (!builder->mask) {
		if (!builder->broken)
			field_error(builder, RULE_SYNTAX, entry->at.value, NULL,
				    "the entry belongs to no mask");
		builder->mask = builder_add_mask(builder);
		builder->file->lost_records = true;
	}
	*builder->entry_end = entry;
	builder->entry_end = &entry->next;
	builder->mask->entry_count++;
	builder->mask->broken |= fields_clear(builder);
}
