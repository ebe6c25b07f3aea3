/* One CPU's encodings as macros, each value as the runtime's encoder gives it. */
#include "base/limits.h"
#include "base/map.h"
#include "base/terminal.h"
#include "core/encode.h"
#include "emit/c_text.h"
#include "emit/emit.h"

#include <ctype.h>
#include <inttypes.h>

/* The macros of one entry. */
struct block {
	const char *entry;
	size_t start, end; /* in the output */
};

struct writer {
	struct buffer *out;
	struct arena *arena;
	struct evcc_cpu cpu;
	const char *prefix;
	struct map owners;    /* from a macro's name to its block */
	struct map described; /* from a long description's address to the first entry with it */
	size_t collisions;

	struct block *block; /* the one being written */
	const char *stem;    /* its entry's name in C */
	const char *taken;   /* the first of its macros that an earlier block has, or null */
};

/* '+' is 'P', so that power5, power5+ and power5++ differ, and other punctuation is '_'. */
static char *c_name(struct arena *arena, const char *name, bool upper_case)
{
	char *result = text_string(arena, text_of(name));

	for (char *at = result; *at; at++) {
		if (!isalnum((unsigned char)*at))
			*at = *at == '+' ? 'P' : '_';
		else if (upper_case)
			*at = (char)toupper((unsigned char)*at);
	}
	return result;
}

static void start_macro(struct writer *writer, const char *field)
{
	const char *name =
		format_string(writer->arena, "%s_%s_%s", writer->prefix, writer->stem, field);
	union map_value *owner = map_slot(&writer->owners, text_of(name));

	if (!owner->constant)
		owner->constant = writer->block;
	else if (!writer->taken)
		writer->taken = name;
	put_format(writer->out, "#define %s ", name);
}

/* The suffix gives a register its full width, whatever its value. */
static void put_number(struct writer *writer, const char *field, uint64_t value, const char *suffix)
{
	start_macro(writer, field);
	put_format(writer->out, "0x%" PRIx64 "%s\n", value, suffix);
}

/* Those that are not 0. Each is named after its field, except that "inv" was released as INVERT. */
static void put_optional_fields(struct writer *writer, const struct evcc_encoding *encoding)
{
	const struct evcc_terms terms = evcc_terms_in(encoding);
	const uint32_t fields = evcc_fields_set(&terms) & EVCC_QUALIFIERS;

	for (enum evcc_field field = 0; field < EVCC_FIELD_COUNT; field++) {
		const char *name = field == EVCC_FIELD_INVERT ? "invert" : evcc_field_name(field);

		if (fields >> field & 1)
			put_number(writer, c_name(writer->arena, name, true),
				   evcc_term(&terms, field), "U");
	}
}

static void put_perf_fields(struct writer *writer, const struct evcc_encoding *encoding)
{
	if (encoding->type != EVCC_NO_TYPE)
		put_number(writer, "TYPE", encoding->type, "U");
	if (encoding->pmu[0]) {
		start_macro(writer, "PMU");
		put(writer->out, "\"");
		put_c_string(writer->out, text_of(encoding->pmu));
		put(writer->out, "\"\n");
	}
	put_number(writer, "CONFIG", encoding->config, "ULL");
}

static void put_values(struct writer *writer, const struct evcc_encoding *encoding)
{
	put_number(writer, "CODE", encoding->code, "U");
	put_number(writer, "MASK", encoding->mask, "U");
	put_optional_fields(writer, encoding);
	put_number(writer, "COUNTERS", encoding->counters, "ULL");
	if (encoding->has_config)
		put_perf_fields(writer, encoding);
	if (encoding->config1)
		put_number(writer, "CONFIG1", encoding->config1, "ULL");
	/* The registers are those for counting, so an event that is only sampled has none. */
	for (size_t i = 0; !encoding->period && i < encoding->register_count; i++)
		put_number(writer, c_name(writer->arena, encoding->registers[i].name, true),
			   encoding->registers[i].value, "ULL");
}

static void put_comment(struct buffer *out, const char *name, const char *label, const char *text)
{
	put(out, "/* ");
	put_c_comment(out, text_of(name));
	put(out, text[0] ? label : "");
	put_c_comment(out, text_of(text));
	put(out, " */\n");
}

static const char *description_once(struct writer *writer, const char *name, const char *text)
{
	union map_value *first;

	if (strnlen(text, LONG_TEXT_BYTES + 1) <= LONG_TEXT_BYTES)
		return text;
	first = map_slot_copy(&writer->described, (const void *)&text, sizeof(text));
	if (first->constant)
		return format_string(writer->arena, "as for %s", (const char *)first->constant);
	first->constant = name;
	return text;
}

static struct text text_of_block(const struct writer *writer, const struct block *block)
{
	return (struct text){writer->out->bytes + block->start, block->end - block->start};
}

/* Two names for one thing, such as RS.EMPTY_COUNT and RS_EMPTY.COUNT, can share their macros. */
static void settle_collision(struct writer *writer)
{
	const struct block *block = writer->block;
	const struct block *earlier = map_find(&writer->owners, text_of(writer->taken))->constant;

	if (earlier != block &&
	    text_equal(text_of_block(writer, earlier), text_of_block(writer, block))) {
		writer->out->length = block->start;
		put_comment(writer->out, "The same macros", " as ", earlier->entry);
	} else {
		complain(
			"%s and %s would both be %s in C, and differ: leave one out with --exclude",
			earlier->entry, block->entry, writer->taken);
		writer->collisions++;
	}
}

static void put_entry(struct writer *writer, const struct evcc_event *event)
{
	const struct evcc_cpu *cpu = &writer->cpu;
	struct evcc_encoding encoding;
	struct evcc_details details;
	char why[256];

	if (!event->name[0])
		return;
	put(writer->out, "\n");
	/* IBS and load latency cannot count, so they are asked for in the sampling form. */
	if (evcc_encode(cpu, event->name, EVCC_REGISTERS | EVCC_COUNTING, &encoding) &&
	    evcc_encode(cpu, event->name, EVCC_REGISTERS, &encoding)) {
		evcc_explain(cpu, event->name, EVCC_REGISTERS, why, sizeof(why));
		put_comment(writer->out, "No constants", ": ", why);
		return;
	}
	evcc_describe(cpu, event, &details);
	put_comment(writer->out, event->name, ": ",
		    description_once(writer, event->name, details.description));
	if (!encoding.has_config)
		put_comment(writer->out, "No CONFIG", ": ", encoding.reason);
	writer->block = NEW(writer->arena, struct block);
	*writer->block = (struct block){.entry = event->name, .start = writer->out->length};
	writer->stem = c_name(writer->arena, event->name, false);
	writer->taken = NULL;
	put_values(writer, &encoding);
	writer->block->end = writer->out->length;
	if (writer->taken)
		settle_collision(writer);
}

bool emit_constants(struct buffer *out, const struct tables *tables, const char *prefix)
{
	struct arena arena = {0};
	struct writer writer = {
		.out = out, .arena = &arena, .owners = {&arena, NULL}, .described = {&arena, NULL}};

	evcc_cpu_at(tables_image(tables, &arena), 0, &writer.cpu);
	writer.prefix =
		prefix ? prefix
		       : format_string(&arena, "EVCC_%s", c_name(&arena, writer.cpu.name, true));
	put_comment(out, writer.cpu.name, ": ", writer.cpu.title);
	for (struct evcc_event event = {0}; evcc_event_next(&writer.cpu, &event);) {
		put_entry(&writer, &event);
		for (struct evcc_event mask = event; evcc_mask_next(&writer.cpu, &mask);)
			put_entry(&writer, &mask);
	}
	arena_release(&arena);
	return !writer.collisions;
}
