#include "review/meaning.h"
#include "core/encode.h"
#include "tables/tables.h"

#include <inttypes.h>

struct mark_name {
	uint32_t mark;
	const char *name;
};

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
struct evcc_encoding encode_entry(const struct compared_cpu *model, const struct entry *entry,
				  uint32_t marks)
{
	const struct evcc_db *db = version_tables(model->version);
	struct evcc_encoding encoding = {.pmu = "", .reason = "", .name = ""};
	struct evcc_cpu cpu;

	if (!db || evcc_cpu_at(db, model->index, &cpu))
		return encoding;
	if (evcc_encode_row(&cpu, (uint32_t)(entry - model->cpu->entries), EVCC_COUNTING, marks,
			    &encoding) ||
	    (entry->defect && entry->defect->rule == RULE_VALUE_TOO_WIDE))
		encoding.has_config = false;
	return encoding;
}

static void put_marks(struct buffer *out, uint32_t marks, const struct mark_name *names,
		      size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (marks & names[i].mark)
			put_format(out, " %s", names[i].name);
	}
}

static void put_encoding(struct buffer *out, const struct evcc_encoding *encoding, bool code_is_key)
{
	static const struct mark_name flags[] = {
		{EVCC_EDGE, "edge"},   {EVCC_INVERT, "inv"},          {EVCC_ANY_THREAD, "any"},
		{EVCC_EQUAL, "equal"}, {EVCC_IBS_FETCH, "ibs_fetch"}, {EVCC_IBS_OP, "ibs_op"},
	};
	const bool is_ibs = encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);

	if (encoding->has_config) {
		put(out, " ");
		put_hex(out, encoding->config);
	}
	if (encoding->has_config && encoding->type != EVCC_TYPE_RAW &&
	    encoding->type != EVCC_NO_TYPE)
		put_format(out, " type=%" PRIu32, encoding->type);
	/* IBS derives many events from one config. */
	if (!encoding->has_config || is_ibs) {
		if (!code_is_key)
			put_format(out, " code=0x%" PRIx64, encoding->code);
		if (encoding->mask)
			put_format(out, " mask=0x%" PRIx32, encoding->mask);
		if (encoding->cmask)
			put_format(out, " cmask=0x%x", encoding->cmask);
		put_marks(out, encoding->marks, flags, COUNT_OF(flags));
	}
	if (encoding->config1)
		put_format(out, " config1=0x%" PRIx64, encoding->config1);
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

static const char *one_encoding(const struct compared_cpu *model, const struct entry *entry,
				bool unused)
{
	const struct evcc_encoding encoding = encode_entry(model, entry, 0);
	const struct mapping *mapping = entry->mapping;
	struct buffer out = {0};

	(void)unused;
	put_encoding(&out, &encoding, model->cpu->grouped);
	if (mapping)
		put_format(&out, " mmcr0=0x%" PRIx64 " mmcr1=0x%" PRIx64 " mmcra=0x%" PRIx64,
			   mapping->mmcr0, mapping->mmcr1, mapping->mmcra);
	/* In a group, the counter is what selects the event. */
	if (model->cpu->grouped)
		put_counters(&out, entry->counters);
	if (entry->terms.marks & EVCC_PRECISE)
		put(&out, " precise");
	if (entry->defect)
		put_format(&out, " withheld (%s)", rules[entry->defect->rule].name);
	return finish(&model->version->job->arena, &out);
}

static const char *one_constraints(const struct compared_cpu *model, const struct entry *entry,
				   bool across_formats)
{
	static const struct mark_name names[] = {
		{EVCC_MAY_BE_PRECISE, "may-be-precise"},
		{EVCC_TAKEN_ALONE, "taken-alone"},
		{EVCC_BITMASK, "bitmask"},
		{EVCC_EXCLUSIVE, "exclusive"},
	};
	const uint32_t all = (uint32_t)((UINT64_C(1) << model->cpu->counters) - 1);
	struct buffer out = {0};

	if (entry->terms.fixed)
		put_format(&out, " counters=fixed%d", (int)entry->terms.fixed - 1);
	else if (entry->counters == UINT32_MAX || (across_formats && entry->counters == all))
		put(&out, " counters=any");
	else if (!model->cpu->grouped)
		put_counters(&out, entry->counters);
	if (!across_formats) {
		if (entry->minimum)
			put_format(&out, " minimum=%" PRIu32, entry->minimum);
		if (entry->filter == EVCC_FALLBACK_BIT + 1)
			put(&out, " not-as-fallback");
		else if (entry->filter)
			put_format(&out, " filter=%d", entry->filter - 1);
		put_marks(&out, entry->terms.marks, names, COUNT_OF(names));
	}
	return finish(&model->version->job->arena, &out);
}

static int by_string(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The first way is preferred, and the order of the others means nothing. */
static const char *
with_alternatives(const struct compared_cpu *model, const struct entry *entry, bool option,
		  const char *(*describe)(const struct compared_cpu *, const struct entry *, bool))
{
	struct arena *arena = &model->version->job->arena;
	const struct entry *end = model->cpu->entries + model->cpu->entry_count;
	const char *text = describe(model, entry, option);
	LIST(const char *) others = {0};

	while (++entry < end && entry->kind == EVCC_ALTERNATIVE)
		*LIST_ADD(arena, &others) = describe(model, entry, option);
	sort_items(others.items, others.count, sizeof(const char *), by_string);
	for (size_t i = 0; i < others.count; i++)
		text = format_string(arena, "%s or %s", text, others.items[i]);
	return text;
}

const char *entry_encoding(const struct compared_cpu *model, const struct entry *entry)
{
	return with_alternatives(model, entry, false, one_encoding);
}

const char *entry_constraints(const struct compared_cpu *model, const struct entry *entry,
			      bool across_formats)
{
	return with_alternatives(model, entry, across_formats, one_constraints);
}

struct text entry_label(struct arena *arena, const struct entry *entry)
{
	if (entry->name.length)
		return entry->name;
	return text_of(format_string(arena, "%.*s:0x%" PRIx64, TEXT_ARGS(entry->event_at->name),
				     entry->terms.mask));
}

bool has_masks(const struct cpu *cpu, const struct entry *entry)
{
	const size_t index = (size_t)(entry - cpu->entries);

	return entry->kind == EVCC_EVENT && family_end(cpu, index) > index + 2 &&
	       cpu->entries[family_end(cpu, index) - 1].kind == EVCC_MASK;
}
