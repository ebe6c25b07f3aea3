#include "json/records/radix.h"
#include "core/number.h"

#include <inttypes.h>

#define HEX_KEYS                                                                               \
	(KEY_BIT(KEY_CODE) | KEY_BIT(KEY_CONFIG) | KEY_BIT(KEY_MASK) | KEY_BIT(KEY_MASK_EXT) | \
	 KEY_BIT(KEY_MASK2) | KEY_BIT(KEY_MSR_VALUE))

static void report_decimal(struct json_record *record, enum key_id id, uint64_t value)
{
	struct findings *findings = &record->job->findings;
	struct finding *finding = field_refuse(
		record, id, RULE_DECIMAL_CODE,
		format_string(findings->arena, "has no 0x, so it is decimal and means 0x%" PRIx64,
			      value),
		format_string(findings->arena,
			      "write 0x%" PRIu64 ", or 0x%" PRIx64 " if that is meant", value,
			      value));

	finding_cause(findings, finding, "%s %d",
		      source_at(findings->sources, finding->where.at)->path, id);
}

void check_radix(struct json_record *record)
{
	for (uint64_t keys = record->present & HEX_KEYS; keys; keys &= keys - 1) {
		const enum key_id id = (enum key_id)__builtin_ctzll(keys);
		const struct json_field *field = &record->fields[id];
		struct text rest = field->value;
		struct text piece;
		uint64_t value;

		/* A number without quotes cannot be hex, so its writer meant decimal. */
		while (field->where.length > 1 && field->where.at[-1] == '"' &&
		       text_split(&rest, ',', &piece)) {
			piece = text_trim(piece);
			if (evcc_read_digits(piece.at, piece.length, 10, &value) && value > 9)
				report_decimal(record, id, value);
		}
	}
}
