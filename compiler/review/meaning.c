#include "review/meaning.h"
#include "core/encode.h"
#include "tables/pack.h"

#include <ctype.h>
#include <inttypes.h>

#define EXTRA_CONFIGS (EVCC_FIELD_BIT(CONFIG1) | EVCC_FIELD_BIT(CONFIG2))

/* Fields that an encoding's text leaves out: they are shown apart, or only steer the encoder. */
#define UNSHOWN_FIELDS                                                               \
	(EVCC_FIELD_BIT(CODE) | EVCC_FIELD_BIT(PRECISE) | EVCC_FIELD_BIT(OWN_CODE) | \
	 EVCC_FIELD_BIT(NEEDS_CONFIG1))

const struct evcc_db *version_tables(struct version *version)
{
	struct tables tables;

	if (version->db || version->too_large)
		return version->db;
	version->too_large = !tables_build(&version->job->database, true, &tables);
	if (!version->too_large)
		version->db = tables_image(&tables, &version->job->arena);
	tables_release(&tables);
	return version->db;
}

/* A spec cannot name a withheld entry or every unnamed one, so this starts below specs. */
struct evcc_encoding encode_entry(const struct compared_cpu *side, const struct entry *entry,
				  uint32_t marks)
{
	const struct evcc_db *db = version_tables(side->version);
	struct evcc_encoding encoding = {.pmu = "", .reason = "", .name = ""};
	struct evcc_cpu cpu;

	if (!db || evcc_cpu_at(db, side->index, &cpu))
		return encoding;
	if (evcc_encode_row(&cpu, (uint32_t)(entry - side->cpu->entries), EVCC_COUNTING, marks,
			    &encoding) ||
	    (entry->defect && entry->defect->rule == RULE_VALUE_TOO_WIDE))
		encoding.has_config = false;
	return encoding;
}

void put_terms(struct buffer *out, const struct evcc_terms *terms, uint32_t fields)
{
	for (enum evcc_field field = 0; field < EVCC_FIELD_COUNT; field++) {
		const uint64_t value = fields >> field & 1 ? evcc_term(terms, field) : 0;

		if (value && evcc_field_is_flag(field))
			put_format(out, " %s", evcc_field_name(field));
		else if (value)
			put_format(out, " %s=0x%" PRIx64, evcc_field_name(field), value);
	}
}

bool same_terms(const struct evcc_terms *a, const struct evcc_terms *b)
{
	return !((a->marks ^ b->marks) & ~(uint64_t)DESCRIPTION_MARKS) &&
	       !evcc_fields_differing(a, b);
}

static void put_encoding(struct buffer *out, const struct evcc_encoding *encoding, bool code_is_key)
{
	const struct evcc_terms terms = {.mask = encoding->mask,
					 .cmask = encoding->cmask,
					 .config1 = encoding->config1,
					 .marks = encoding->marks};
	/* IBS derives many events from one config. */
	const bool config_says_all =
		encoding->has_config && !(encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP));

	if (encoding->has_config) {
		put(out, " ");
		put_hex(out, encoding->config);
	}
	if (encoding->has_config && encoding->type != EVCC_TYPE_RAW &&
	    encoding->type != EVCC_NO_TYPE)
		put_format(out, " type=%" PRIu32, encoding->type);
	if (!config_says_all && !code_is_key)
		put_format(out, " code=0x%" PRIx64, encoding->code);
	put_terms(out, &terms, config_says_all ? EXTRA_CONFIGS : ~UNSHOWN_FIELDS);
}

/* Keep the text, without its first space. */
static const char *finish(struct arena *arena, struct buffer *out)
{
	const char *text = out->length ? text_string(arena, text_after(buffer_text(out), 1)) : "";

	buffer_release(out);
	return text;
}

const char *encoding_text(struct arena *arena, const struct evcc_encoding *encoding)
{
	struct buffer out = {0};

	put_encoding(&out, encoding, false);
	return finish(arena, &out);
}

static void put_counters(struct buffer *out, uint32_t counters)
{
	const char *separator = " counters=";

	for (; counters; counters &= counters - 1, separator = ",")
		put_format(out, "%s%d", separator, __builtin_ctz(counters));
}

static const char *one_encoding(const struct compared_cpu *side, const struct entry *entry,
				bool with_precision)
{
	const struct evcc_encoding encoding = encode_entry(side, entry, 0);
	const struct mapping *mapping = entry->mapping;
	struct buffer out = {0};

	put_encoding(&out, &encoding, side->cpu->grouped);
	if (mapping)
		put_format(&out, " mmcr0=0x%" PRIx64 " mmcr1=0x%" PRIx64 " mmcra=0x%" PRIx64,
			   mapping->mmcr0, mapping->mmcr1, mapping->mmcra);
	/* In a group, the counter is what selects the event. */
	if (side->cpu->grouped)
		put_counters(&out, entry->counters);
	put_terms(&out, &entry->terms, with_precision ? EVCC_FIELD_BIT(PRECISE) : 0);
	if (entry->defect)
		put_format(&out, " withheld (%s)", rules[entry->defect->rule].name);
	return finish(&side->version->job->arena, &out);
}

static const char *one_constraints(const struct compared_cpu *side, const struct entry *entry,
				   bool across_formats)
{
	static const struct {
		uint32_t mark;
		const char *name;
	} names[] = {
		{EVCC_TAKEN_ALONE, "taken-alone"},
		{EVCC_BITMASK, "bitmask"},
		{EVCC_EXCLUSIVE, "exclusive"},
	};
	const uint32_t all = (uint32_t)((UINT64_C(1) << side->cpu->counters) - 1);
	/* JSON does not state that mark, and an entry's neighbours decide it. */
	const uint64_t stated =
		entry->terms.marks & ~(side->cpu->format == FORMAT_OPROFILE ? 0 : EVCC_BITMASK);
	struct buffer out = {0};

	if (entry->terms.fixed)
		put_format(&out, " counters=fixed%d", (int)entry->terms.fixed - 1);
	else if (entry->counters == UINT32_MAX || (across_formats && entry->counters == all))
		put(&out, " counters=any");
	else if (!side->cpu->grouped)
		put_counters(&out, entry->counters);
	if (!across_formats) {
		if (entry->minimum)
			put_format(&out, " minimum=%" PRIu32, entry->minimum);
		if (entry->filter == EVCC_FALLBACK_BIT + 1)
			put(&out, " not-as-fallback");
		else if (entry->filter)
			put_format(&out, " filter=%d", entry->filter - 1);
		for (size_t i = 0; i < COUNT_OF(names); i++) {
			if (stated & names[i].mark)
				put_format(&out, " %s", names[i].name);
		}
	}
	return finish(&side->version->job->arena, &out);
}

static int by_string(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The entry comes first. Its alternatives are sorted, since their order means nothing. */
static const char *
with_alternatives(const struct compared_cpu *side, const struct entry *entry, bool option,
		  const char *(*describe)(const struct compared_cpu *, const struct entry *, bool))
{
	struct arena *arena = &side->version->job->arena;
	const char *text = describe(side, entry, option);
	LIST(const char *) others = {0};

	for (size_t i = 1, count = count_ways(side->cpu, entry); i < count; i++)
		*LIST_ADD(arena, &others) = describe(side, entry + i, option);
	sort_items(others.items, others.count, sizeof(const char *), by_string);
	for (size_t i = 0; i < others.count; i++)
		text = format_string(arena, "%s or %s", text, others.items[i]);
	return text;
}

const char *entry_encoding(const struct compared_cpu *side, const struct entry *entry,
			   bool with_precision)
{
	return with_alternatives(side, entry, with_precision, one_encoding);
}

static const char *one_precision(const struct compared_cpu *side, const struct entry *entry,
				 bool across_formats)
{
	(void)side;
	if (entry->terms.marks & EVCC_PRECISE)
		return "precise";
	return entry->terms.marks & EVCC_MAY_BE_PRECISE && !across_formats ? "may-be-precise"
									   : "not-precise";
}

const char *entry_precision(const struct compared_cpu *side, const struct entry *entry,
			    bool across_formats)
{
	return with_alternatives(side, entry, across_formats, one_precision);
}

const char *entry_constraints(const struct compared_cpu *side, const struct entry *entry,
			      bool across_formats)
{
	return with_alternatives(side, entry, across_formats, one_constraints);
}

struct text entry_label(struct arena *arena, const struct entry *entry)
{
	if (entry->name.length)
		return entry->name;
	return text_of(format_string(arena, "%.*s:0x%" PRIx64, TEXT_ARGS(entry->event_at->name),
				     entry->terms.mask));
}

struct text plain_name(struct arena *arena, struct text name, char dot)
{
	char *plain = text_string(arena, name);

	for (size_t i = 0; i < name.length; i++)
		plain[i] = (char)(plain[i] == '.' ? dot : tolower((unsigned char)plain[i]));
	return (struct text){plain, name.length};
}

size_t count_ways(const struct cpu *cpu, const struct entry *entry)
{
	size_t count = 1;

	while (entry + count < cpu->entries + cpu->entry_count &&
	       entry[count].kind == EVCC_ALTERNATIVE)
		count++;
	return count;
}

bool has_masks(const struct cpu *cpu, const struct entry *entry)
{
	const size_t index = (size_t)(entry - cpu->entries);

	return entry->kind == EVCC_EVENT && family_end(cpu, index) > index + 2 &&
	       cpu->entries[family_end(cpu, index) - 1].kind == EVCC_MASK;
}
