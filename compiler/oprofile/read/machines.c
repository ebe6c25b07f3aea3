/* The value of a descriptor's `match` or `fallback`. */
#include "core/number.h"
#include "oprofile/read/descriptor.h"

/* By enum evcc_id_kind, with the fields in the order of enum evcc_id_field. */
static const struct kind {
	const char *name;
	const char *fields[EVCC_ID_FIELDS];
	const char *example;
} kinds[] = {
	{"x86",
	 {"family", "model", "stepping", "perfmon", "threads", "core-type", "native-model"},
	 "write it as in: x86 GenuineIntel family=6 model=0x37,0x4c-0x4d"},
	{"arm", {"implementer", "part", "bits"}, "write it as in: arm implementer=0x41 part=0xd07"},
	{"power", {"version", "revision"}, "write it as in: power version=0x3f,0x4a"},
	{"s390", {"type", "first-version", "second-version"}, "write it as in: s390 type=2964"},
	{"riscv",
	 {"vendor", "architecture", "implementation"},
	 "write it as in: riscv vendor=0x489 architecture=0x7"},
	{"model", {0}, "write it as in: model MIPS 24K"},
};

static bool read_range(struct text text, struct evcc_range *range)
{
	struct text low = text;

	text_split(&text, '-', &low);
	if (!text.at)
		text = low;
	return evcc_read_number(low.at, low.length, &range->low) &&
	       evcc_read_number(text.at, text.length, &range->high) && range->low <= range->high;
}

static bool read_test(struct descriptor_builder *builder, struct machines *machines,
		      struct text test)
{
	const struct kind *kind = &kinds[machines->kind];
	struct text name = test;
	struct text value;
	uint32_t field = 0;

	text_split(&test, '=', &name);
	while (field < EVCC_ID_FIELDS &&
	       !(kind->fields[field] && text_is(name, kind->fields[field])))
		field++;
	if (field == EVCC_ID_FIELDS || !test.at) {
		descriptor_refuse(builder, RULE_UNKNOWN_TAG, name,
				  "is not a test of this kind of machine", kind->example);
		return false;
	}
	while (text_split(&test, ',', &value)) {
		struct evcc_range *range = LIST_ADD(&builder->job->arena, &machines->ranges);

		range->field = field;
		if (!read_range(value, range)) {
			descriptor_refuse(builder, RULE_BAD_NUMBER, value,
					  "is not a number or a range", kind->example);
			return false;
		}
	}
	return true;
}

struct machines *descriptor_read_machines(struct descriptor_builder *builder)
{
	struct machines *machines = NEW(&builder->job->arena, struct machines);
	const struct text *word = builder->words.items;
	const struct text *end = word + builder->words.count;
	size_t kind = 0;

	machines->where = *word;
	while (kind < COUNT_OF(kinds) && !text_is(*word, kinds[kind].name))
		kind++;
	if (kind == COUNT_OF(kinds)) {
		descriptor_refuse(builder, RULE_BAD_VALUE, *word, "is not a kind of machine",
				  "the kinds are x86, arm, power, s390, riscv and model");
		return NULL;
	}
	machines->kind = (enum evcc_id_kind)kind;
	word++;
	if (kind == EVCC_ID_MODEL && word < end) {
		const struct text all = {word->at,
					 (size_t)(end[-1].at + end[-1].length - word->at)};

		machines->name = text_tidy(&builder->job->arena, all);
		return machines;
	}
	if ((kind == EVCC_ID_X86 || kind == EVCC_ID_POWER) && word < end && !text_has(*word, '='))
		machines->name = *word++;
	if (!machines->name.at && (word == end || kind == EVCC_ID_X86)) {
		descriptor_refuse(builder, RULE_MISSING_FIELD, machines->where,
				  "needs more to tell machines apart", kinds[kind].example);
		return NULL;
	}
	for (; word < end; word++) {
		if (!read_test(builder, machines, *word))
			return NULL;
	}
	return machines;
}
