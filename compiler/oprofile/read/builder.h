/* What the actions of grammar/oprofile.y call to check fields and make records of them. */
#ifndef OPROFILE_READ_BUILDER_H
#define OPROFILE_READ_BUILDER_H

#include "oprofile/read/parsed_file.h"

enum tag {
	TAG_EVENT,
	TAG_COUNTERS,
	TAG_UM,
	TAG_MINIMUM,
	TAG_NAME,
	TAG_FILTER,
	TAG_EXT,
	TAG_TYPE,
	TAG_DEFAULT,
	TAG_MMCR0,
	TAG_MMCR1,
	TAG_MMCRA,
	TAG_UNKNOWN
};

struct token {
	const char *at;
	uint32_t length; /* of the whole token */
	uint32_t skip;   /* of its tag and colon */
};

struct builder {
	struct job *job;
	struct parsed_file *file;
	enum file_kind kind;
	uint32_t tags;    /* those that this kind of file has, as bits */
	bool has_returns; /* it holds a CR, which ends a line too */
	bool halted; /* the scanner must not read on: it has yet to start, or met too many errors */

	/* The line being read. */
	struct text fields[TAG_UNKNOWN]; /* values; valid where `given` has the bit */
	uint32_t given;
	const char *line_start;
	bool broken;
	bool garbled;     /* it has unreadable words, so a missing field may be among them */
	bool lacks_value; /* a tag has no value, so the next word is probably that */

	/* Where the next record goes. */
	struct event_record **event_end;
	struct mask_record **mask_end;
	struct mapping **mapping_end;
	struct mask_record *mask; /* the one that entries belong to */
	struct mask_entry **entry_end;
};

static inline struct text token_text(struct token token)
{
	return (struct text){token.at, token.length};
}

static inline struct text token_value(struct token token)
{
	return text_after(token_text(token), token.skip);
}

#define TAG_BIT(tag) (1U << (tag))

uint32_t tags_of(enum file_kind kind);
void build_bad_field(struct builder *builder, enum tag tag, struct text field);

/* The field starts with its tag and a colon, which are `skip` bytes. */
static inline void build_field(struct builder *builder, enum tag tag, struct text field,
			       size_t skip)
{
	if (builder->tags & ~builder->given & TAG_BIT(tag) && field.length > skip) {
		builder->given |= TAG_BIT(tag);
		builder->fields[tag] = text_after(field, skip);
	} else {
		build_bad_field(builder, tag, field);
	}
}

/* Start a mask, to which entries can then be added. */
struct mask_record *builder_add_mask(struct builder *builder);

void build_include(struct builder *builder, struct token include);

/* These end a line. A token that the line lacks has a null `at`. */
void build_event(struct builder *builder, struct token description, struct token line_end);
void build_mask(struct builder *builder);
void build_entry(struct builder *builder, struct token value, struct token flags, struct token name,
		 struct token description);
void build_mapping(struct builder *builder);

/* Report a token that the grammar has no place for. */
void build_unexpected(struct builder *builder, struct token token);

/* For the functions above. Each of these reports what is wrong, and marks the line broken. */

static inline struct text field_of(const struct builder *builder, enum tag tag)
{
	return builder->given & TAG_BIT(tag) ? builder->fields[tag] : (struct text){0};
}

void field_error(struct builder *builder, enum rule_id rule, struct text where, const char *help,
		 const char *format, ...) PRINTF_LIKE(5, 6) __attribute__((cold));

/* Check that the line has these tags. */
void fields_require(struct builder *builder, uint32_t tags);

/* Forget the line. Returns whether it was broken. */
bool fields_clear(struct builder *builder);

/* These give 0 for a field that is absent or wrong. */
uint64_t field_hex(struct builder *builder, struct text value);
uint32_t field_decimal(struct builder *builder, struct text value, uint32_t most);
uint32_t field_counters(struct builder *builder, struct text value);

/* Report a defect, which does not break the line. */
const struct finding *field_too_wide(struct builder *builder, struct text value,
				     struct text subject, int bits, const char *help);

void field_check_name(struct builder *builder, struct text name);

#endif
