/* Checking the fields of one line. Each call reports what is wrong and marks the line broken. */
#ifndef OPROFILE_READ_TAGS_H
#define OPROFILE_READ_TAGS_H

#include "oprofile/read/builder.h"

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
