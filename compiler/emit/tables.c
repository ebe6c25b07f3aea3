/* The tables as one constant C object. */
#include "emit/tables.h"
#include "emit/c_text.h"
#include "emit/pool.h"

struct emitter {
	struct buffer *out;
	const struct tables *tables;
	const char *names;
	bool names_are_plain; /* none needs an escape, which is the rule */
};

static const struct {
	const char *member;
	const char *type;
	size_t size;
	const char *columns;
} parts[PART_COUNT] = {
	[PART_CPUS] =
		{"cpus", "struct evcc_cpu_row", sizeof(struct evcc_cpu_row),
		 "name, title, manual, default, PMU, period, number, rows, groups, hash, scheme, "
		 "counters, flags"},
	[PART_MATCHES] = {"matches", "struct evcc_match", sizeof(struct evcc_match),
			  "CPU, name, ranges, map file, kind, fallback"},
	[PART_RANGES] = {"ranges", "struct evcc_range", sizeof(struct evcc_range),
			 "low, high, field"},
	[PART_PROPERTIES] =
		{"properties", "struct evcc_properties", sizeof(struct evcc_properties),
		 "marks, counters, minimum, period, high mask, withheld, cmask, fixed, filter, "
		 "config1 kind"},
	[PART_NAMES] = {"names", NULL, 1, "each ends with a NUL"},
	[PART_LARGE] = {"large", "struct evcc_large_values", sizeof(struct evcc_large_values),
			"code, config1"},
	[PART_GROUPS] = {"groups", "struct evcc_group", sizeof(struct evcc_group),
			 "MMCR1, MMCR0, MMCRA, first row, number"},
	[PART_WORDS] = {"words", "uint32_t", sizeof(uint32_t), "the perfect hashes"},
	[PART_ROWS] = {"rows", "struct evcc_row", sizeof(struct evcc_row),
		       "name, code, mask, kind, properties"},
	[PART_DESCRIPTIONS] = {"descriptions", "uint32_t", sizeof(uint32_t),
			       "each row's place in the texts"},
	[PART_PAIRS] = {"pairs", "struct evcc_two_texts", sizeof(struct evcc_two_texts),
			"a brief text and a long one"},
	[PART_TEXTS] = {"texts", NULL, 1, "descriptions"},
};

/* Write "{a, b, ...},", with a letter of the layout for each value: d decimal, x hex, s signed. */
static void put_row(struct buffer *out, const char *layout, const uint64_t *values)
{
	put(out, "\t\t{");
	for (; *layout; layout++, values++) {
		if (*layout == 'x')
			put_hex(out, *values);
		else if (*layout == 's' && *values > INT32_MAX)
			put(out, "-1");
		else
			put_decimal(out, (uint32_t)*values);
		put_bytes(out, layout[1] ? ", " : "},", 2);
	}
}

#define PUT_ROW(out, layout, ...) put_row(out, layout, (const uint64_t[]){__VA_ARGS__})

static void put_remark(const struct emitter *emitter, uint32_t name)
{
	struct buffer *out = emitter->out;
	const char *text = emitter->names + name;

	if (!name)
		return;
	if (emitter->names_are_plain) {
		char *at = WRITE_LITERAL(
			buffer_room(out, emitter->tables->parts[PART_NAMES].length + 7), " /* ");

		buffer_keep(out, WRITE_LITERAL(stpcpy(at, text), " */"));
	} else {
		put(out, " /* ");
		put_c_comment(out, text_of(text));
		put(out, " */");
	}
}

static void put_item(const struct emitter *emitter, enum part part, const void *item)
{
	struct buffer *out = emitter->out;

	if (part == PART_CPUS) {
		const struct evcc_cpu_row *cpu = item;

		PUT_ROW(out, "ddddddsdddddddddddx", cpu->name, cpu->title, cpu->manual,
			cpu->default_event, cpu->pmu, cpu->default_period, (uint32_t)cpu->number,
			cpu->first_row, cpu->row_count, cpu->first_group, cpu->group_count,
			cpu->first_word, cpu->bucket_count, cpu->slot_count, cpu->spill_count,
			cpu->skipped_count, cpu->scheme, cpu->counters, cpu->flags);
		put_remark(emitter, cpu->name);
	} else if (part == PART_MATCHES) {
		const struct evcc_match *match = item;

		PUT_ROW(out, "xdddddd", match->cpu, match->name, match->first_range,
			match->range_count, match->input, match->kind, match->is_fallback);
		if (match->cpu != EVCC_NONE)
			put_remark(emitter, PART_ITEMS(emitter->tables, PART_CPUS,
						       struct evcc_cpu_row)[match->cpu]
						    .name);
	} else if (part == PART_RANGES) {
		const struct evcc_range *range = item;

		PUT_ROW(out, "xxd", range->low, range->high, range->field);
	} else if (part == PART_PROPERTIES) {
		const struct evcc_properties *properties = item;

		PUT_ROW(out, "xxddxddddd", properties->marks, properties->counters,
			properties->minimum, properties->period, properties->mask_high,
			properties->withheld, properties->cmask, properties->fixed,
			properties->filter, properties->config1_kind);
	} else if (part == PART_PAIRS) {
		const struct evcc_two_texts *pair = item;

		PUT_ROW(out, "dd", pair->brief, pair->more);
	} else if (part == PART_LARGE) {
		const struct evcc_large_values *wide = item;

		PUT_ROW(out, "xxx", wide->code, wide->config1, wide->config2);
	} else {
		const struct evcc_group *group = item;

		PUT_ROW(out, "xxxdd", group->mmcr1, group->mmcr0, group->mmcra, group->first_row,
			group->number);
	}
	put(out, "\n");
}

static void put_event_row(const struct emitter *emitter, const struct evcc_row *row)
{
	struct buffer *out = emitter->out;
	char *at = WRITE_LITERAL(buffer_room(out, 4 * NUMBER_ROOM + 32), "\t\t{");

	at = WRITE_LITERAL(write_decimal(at, row->name), ", ");
	at = WRITE_LITERAL(write_hex(at, row->code), ", ");
	at = write_hex(at, row->mask);
	if (row->kind == EVCC_EVENT)
		at = WRITE_LITERAL(at, ", EVCC_EVENT, ");
	else if (row->kind == EVCC_MASK)
		at = WRITE_LITERAL(at, ", EVCC_MASK, ");
	else
		at = WRITE_LITERAL(at, ", EVCC_ALTERNATIVE, ");
	buffer_keep(out, WRITE_LITERAL(write_decimal(at, row->properties), "},"));
	put_remark(emitter, row->name);
	if (PART_ITEMS(emitter->tables, PART_PROPERTIES, struct evcc_properties)[row->properties]
		    .withheld)
		put(out, " /* withheld */");
	put(out, "\n");
}

static void put_event_rows(const struct emitter *emitter)
{
	const struct tables *tables = emitter->tables;
	const struct evcc_cpu_row *cpus = PART_ITEMS(tables, PART_CPUS, struct evcc_cpu_row);

	for (uint32_t i = 0; i < PART_LENGTH(tables, PART_CPUS, struct evcc_cpu_row); i++) {
		put(emitter->out, "\t");
		put_remark(emitter, cpus[i].name);
		put(emitter->out, "\n");
		for (uint32_t row = 0; row < cpus[i].row_count; row++)
			put_event_row(emitter, PART_ITEMS(tables, PART_ROWS, struct evcc_row) +
						       cpus[i].first_row + row);
	}
}

static void put_words(struct buffer *out, const uint32_t *words, size_t count)
{
	for (size_t line = 0; line < count; line += 8) {
		char *at = WRITE_LITERAL(buffer_room(out, 8 * (NUMBER_ROOM + 2) + 2), "\t\t");

		for (size_t i = line; i < line + 8 && i < count; i++)
			at = WRITE_LITERAL(write_hex_word(at, words[i]), ", ");
		at[-1] = '\n';
		buffer_keep(out, at);
	}
}

static void put_part(const struct emitter *emitter, enum part part)
{
	const struct buffer *bytes = &emitter->tables->parts[part];
	struct buffer *out = emitter->out;

	put_format(out, "\n\t/* %s: %s */\n", parts[part].member, parts[part].columns);
	if (!parts[part].type) {
		put_pool(out, buffer_text(bytes), part == PART_NAMES && emitter->names_are_plain);
		return;
	}
	put(out, "\t{\n");
	if (part == PART_ROWS) {
		put_event_rows(emitter);
	} else if (part == PART_WORDS || part == PART_DESCRIPTIONS) {
		put_words(out, PART_ITEMS(emitter->tables, part, uint32_t), bytes->length / 4);
	} else {
		for (size_t at = 0; at < bytes->length; at += parts[part].size)
			put_item(emitter, part, bytes->bytes + at);
	}
	put(out, "\t},\n");
}

static void put_layout(struct buffer *out, const struct tables *tables)
{
	struct buffer checks = {0};

	put(out, "struct evcc_layout {\n\tstruct evcc_db db;\n");
	for (int part = 0; part < PART_COUNT; part++) {
		const char *member = parts[part].member;
		struct text rest = buffer_text(&tables->parts[part]);
		size_t last_start = 0;
		unsigned count = 0;

		if (parts[part].type && rest.length)
			put_format(out, "\t%s %s[%zu];\n", parts[part].type, member,
				   rest.length / parts[part].size);
		if (parts[part].type || !rest.length)
			continue;
		for (; rest.length; count++) {
			last_start = tables->parts[part].length - rest.length;
			put_format(out, "\tchar %s%u[%zu];\n", member, count,
				   next_chunk(&rest).length);
		}
		put_format(
			&checks,
			"typedef char evcc_%s_have_no_gaps[AT(%s%u) - AT(%s0) == %zu ? 1 : -1];\n",
			member, member, count - 1, member, last_start);
	}
	put(out, "};\n\n#define AT(member) offsetof(struct evcc_layout, member)\n");
	put_bytes(out, checks.bytes, checks.length);
	buffer_release(&checks);
}

void emit_tables(struct buffer *out, const struct tables *tables, const char *symbol)
{
	const struct text names = buffer_text(&tables->parts[PART_NAMES]);
	const struct emitter emitter = {out, tables, names.at,
					is_plain_in_c(names) && !text_has(names, '*')};

	/* Room for about all of it at once, so that little has to move. */
	buffer_room(out, tables->parts[PART_ROWS].length * 8 + tables->parts[PART_TEXTS].length);
	put_layout(out, tables);
	put_format(out,
		   "\nstatic const struct evcc_layout evcc_table_data = {\n\t{\n\t\t%d, %u, %u,\n",
		   EVCC_TABLE_FORMAT, PART_LENGTH(tables, PART_CPUS, struct evcc_cpu_row),
		   PART_LENGTH(tables, PART_MATCHES, struct evcc_match));
	for (int part = 0; part < PART_COUNT; part++) {
		if (tables->parts[part].length)
			put_format(out, "\t\tAT(%s%s),\n", parts[part].member,
				   parts[part].type ? "" : "0");
		else
			put_format(out, "\t\t0, /* no %s */\n", parts[part].member);
	}
	put(out, "\t},\n");
	for (int part = 0; part < PART_COUNT; part++) {
		if (tables->parts[part].length)
			put_part(&emitter, (enum part)part);
	}
	put(out, "};\n\n#undef AT\n\n");
	if (strcmp(symbol, "evcc_tables") != 0)
		put_format(out, "const struct evcc_db *%s(void);\n\n", symbol);
	put_format(out, "const struct evcc_db *%s(void)\n{\n\treturn &evcc_table_data.db;\n}\n",
		   symbol);
}

void emit_tables_file(struct buffer *out, const struct tables *tables, const char *symbol)
{
	put_format(
		out,
		"/* Generated by evcc. Do not edit: change the event files and run it again. */\n"
		"#include <evcc/format.h>\n\n"
		"#if EVCC_TABLE_FORMAT != %d\n"
		"#error \"these tables are in another format than this evcc library reads: "
		"generate them again\"\n"
		"#endif\n\n",
		EVCC_TABLE_FORMAT);
	emit_tables(out, tables, symbol);
}
