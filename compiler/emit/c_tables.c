/* The tables as one constant C object. */
#include "emit/c_text.h"
#include "emit/emit.h"

struct emitter {
	struct buffer *out;
	const struct tables *tables;
	const char *names;    /* the pool that the labels of the part in hand refer to */
	bool names_are_plain; /* all can go into a comment as they are */
};

/* A record's line, as it is being written. */
struct line {
	char *at;
	uint32_t label; /* the name for its comment, or 0 */
};

/* The most that a member takes: a number or a row's kind, and a separator. */
#define MEMBER_ROOM (NUMBER_ROOM + 2)

/* One function for each style of member in <evcc/format.h>. */
static void write_DECIMAL(struct line *line, int64_t value)
{
	if (value < 0)
		*line->at++ = '-';
	line->at = write_decimal(line->at, (uint32_t)(value < 0 ? -value : value));
}

static void write_HEX(struct line *line, uint64_t value)
{
	line->at = write_hex(line->at, value);
}

static void write_KIND(struct line *line, enum evcc_row_kind kind)
{
	line->at = stpcpy(line->at, kind == EVCC_EVENT  ? "EVCC_EVENT"
				    : kind == EVCC_MASK ? "EVCC_MASK"
							: "EVCC_ALTERNATIVE");
}

static void write_LABEL(struct line *line, uint32_t name)
{
	line->label = name;
	write_DECIMAL(line, name);
}

/* For each part of records, a function such as write_cpus, which writes "a, b, c, " for one. */
#define WRITE_MEMBER(type, name, style)    \
	write_##style(line, record->name); \
	line->at = WRITE_LITERAL(line->at, ", ");
#define RECORDS(constant, name, length, type, MEMBERS)                \
	static void write_##name(struct line *line, const void *item) \
	{                                                             \
		const type *record = item;                            \
		MEMBERS(WRITE_MEMBER, WRITE_MEMBER)                   \
	}
#define VALUES(...)
EVCC_PARTS(RECORDS, VALUES)
#undef RECORDS
#undef VALUES

static const struct {
	const char *name, *type;
	const char *members;                                /* their names, each after a space */
	void (*write)(struct line *line, const void *item); /* null unless the items are records */
} parts[PART_COUNT] = {
#define NAME_MEMBER(type, name, style) " " #name
#define RECORDS(constant, name, length, type, MEMBERS) \
	{#name, #type, MEMBERS(NAME_MEMBER, NAME_MEMBER), write_##name},
#define VALUES(constant, name, length, type) {#name, #type, "", NULL},
	EVCC_PARTS(RECORDS, VALUES)};

static bool holds_strings(enum part part)
{
	return item_sizes[part] == 1;
}

static void put_name_comment(const struct emitter *emitter, uint32_t offset)
{
	const char *name = emitter->names + offset;

	if (!offset)
		return;
	put(emitter->out, " /* ");
	if (emitter->names_are_plain)
		put(emitter->out, name);
	else
		put_c_comment(emitter->out, text_of(name));
	put(emitter->out, " */");
}

/* What a reader would otherwise have to look up in another part. */
static void put_cross_reference(const struct emitter *emitter, enum part part, const void *item)
{
	if (part == PART_ROWS) {
		const struct evcc_row *row = item;
		const struct evcc_properties *properties =
			part_item(emitter->tables, PART_PROPERTIES, row->properties);

		if (properties->withheld)
			put(emitter->out, " /* withheld */");
	} else if (part == PART_MATCHES) {
		const struct evcc_match *match = item;
		const struct evcc_cpu_row *cpus = part_item(emitter->tables, PART_CPUS, 0);

		if (match->cpu != EVCC_NONE)
			put_name_comment(emitter, cpus[match->cpu].name);
	}
}

static void put_records(const struct emitter *emitter, enum part part, uint32_t first, uint32_t end)
{
	struct buffer *out = emitter->out;
	/* Each member has a name, so there are fewer members than bytes in their names. */
	const size_t room = strlen(parts[part].members) * MEMBER_ROOM;

	for (uint32_t i = first; i < end; i++) {
		const void *item = part_item(emitter->tables, part, i);
		struct line line = {WRITE_LITERAL(buffer_room(out, room), "\t\t{"), 0};

		parts[part].write(&line, item);
		buffer_keep(out, WRITE_LITERAL(line.at - strlen(", "), "},"));
		put_name_comment(emitter, line.label);
		put_cross_reference(emitter, part, item);
		put(out, "\n");
	}
}

/* Each CPU's rows go under its name. Any that follow belong to no CPU. */
static void put_rows(const struct emitter *emitter)
{
	uint32_t end = 0;

	for (uint32_t i = 0; i < part_length(emitter->tables, PART_CPUS); i++) {
		const struct evcc_cpu_row *cpu = part_item(emitter->tables, PART_CPUS, i);
		const uint32_t first = end;

		end = cpu->first_row + cpu->row_count;
		put(emitter->out, "\t");
		put_name_comment(emitter, cpu->name);
		put(emitter->out, "\n");
		put_records(emitter, PART_ROWS, first, end);
	}
	put_records(emitter, PART_ROWS, end, part_length(emitter->tables, PART_ROWS));
}

static void put_numbers(struct buffer *out, const uint32_t *words, size_t count)
{
	for (size_t line = 0; line < count; line += 8) {
		char *at = WRITE_LITERAL(buffer_room(out, 8 * MEMBER_ROOM + 2), "\t\t");

		for (size_t i = line; i < line + 8 && i < count; i++)
			at = WRITE_LITERAL(write_hex_word(at, words[i]), ", ");
		at[-1] = '\n';
		buffer_keep(out, at);
	}
}

static void put_part(const struct emitter *emitter, enum part part)
{
	const uint32_t length = part_length(emitter->tables, part);
	struct buffer *out = emitter->out;

	put_format(out, "\n\t/* %s%s%s */\n", parts[part].name, parts[part].write ? ":" : "",
		   parts[part].members);
	if (holds_strings(part)) {
		put_pool(out, buffer_text(&emitter->tables->parts[part]));
		return;
	}
	put(out, "\t{\n");
	if (part == PART_ROWS)
		put_rows(emitter);
	else if (parts[part].write)
		put_records(emitter, part, 0, length);
	else
		put_numbers(out, part_item(emitter->tables, part, 0), length);
	put(out, "\t},\n");
}

/* Names at file scope end with the symbol, since --standalone=linux puts two tables in a file. */
static void put_layout(struct buffer *out, const struct tables *tables, const char *symbol)
{
	struct buffer checks = {0};

	put_format(out, "struct evcc_layout_of_%s {\n\tstruct evcc_db db;\n", symbol);
	for (enum part part = 0; part < PART_COUNT; part++) {
		const char *name = parts[part].name;
		struct text rest = buffer_text(&tables->parts[part]);
		size_t last_start = 0;
		unsigned count = 0;

		if (!rest.length)
			continue;
		if (!holds_strings(part)) {
			put_format(out, "\t%s %s[%u];\n", parts[part].type, name,
				   part_length(tables, part));
			continue;
		}
		for (; rest.length; count++) {
			last_start = tables->parts[part].length - rest.length;
			put_format(out, "\tchar %s%u[%zu];\n", name, count,
				   next_chunk(&rest).length);
		}
		put_format(&checks,
			   "typedef char evcc_no_gaps_in_%s_of_%s[AT(%s%u) - AT(%s0) == %zu ? 1 : "
			   "-1];\n",
			   name, symbol, name, count - 1, name, last_start);
	}
	put_format(out, "};\n\n#define AT(member) offsetof(struct evcc_layout_of_%s, member)\n",
		   symbol);
	put_bytes(out, checks.bytes, checks.length);
	buffer_release(&checks);
}

static bool is_uncore_part(enum part part)
{
	return part >= PART_UNCORE_TABLES && part <= PART_UNCORE_TERMS;
}

static struct emitter emitter_for(struct buffer *out, const struct tables *tables, enum part pool)
{
	const struct text names = buffer_text(&tables->parts[pool]);

	return (struct emitter){out, tables, names.at,
				is_plain_in_c(names) && !text_has(names, '*')};
}

void emit_tables(struct buffer *out, const struct tables *tables, const char *symbol)
{
	const struct emitter core = emitter_for(out, tables, PART_NAMES);
	const struct emitter uncore = emitter_for(out, tables, PART_UNCORE_NAMES);

	put_layout(out, tables, symbol);
	put_format(out,
		   "\nstatic const struct evcc_layout_of_%s evcc_data_of_%s = {\n\t{\n\t\t%d,\n",
		   symbol, symbol, EVCC_TABLE_FORMAT);
	for (enum part part = 0; part < PART_COUNT; part++) {
		if (tables->parts[part].length)
			put_format(out, "\t\tAT(%s%s), %u,\n", parts[part].name,
				   holds_strings(part) ? "0" : "", part_length(tables, part));
		else
			put_format(out, "\t\t0, 0, /* no %s */\n", parts[part].name);
	}
	put(out, "\t},\n");
	for (enum part part = 0; part < PART_COUNT; part++) {
		if (tables->parts[part].length)
			put_part(is_uncore_part(part) ? &uncore : &core, part);
	}
	put(out, "};\n\n#undef AT\n\n");
	if (strcmp(symbol, "evcc_tables") != 0)
		put_format(out, "const struct evcc_db *%s(void);\n\n", symbol);
	put_format(out, "const struct evcc_db *%s(void)\n{\n\treturn &evcc_data_of_%s.db;\n}\n",
		   symbol, symbol);
}

void emit_tables_file(struct buffer *out, const struct tables *tables, const char *symbol)
{
	put_format(out,
		   "#include <evcc/format.h>\n\n"
		   "#if EVCC_TABLE_FORMAT != %d\n"
		   "#error \"these tables are in another format than this evcc library reads: "
		   "generate them again\"\n"
		   "#endif\n\n",
		   EVCC_TABLE_FORMAT);
	emit_tables(out, tables, symbol);
}
