/* From a raw config back to names, by asking the runtime to encode each candidate. */
#include "base/terminal.h"
#include "cli/query/raw_config.h"
#include "cli/query/uncore_spec.h"
#include "core/dispatch.h"
#include "core/encode.h"

#include <inttypes.h>

struct decoder {
	struct query query;
	struct evcc_cpu cpu;
	struct raw_config raw;
	uint32_t modifiers;      /* the fields of the config that each candidate is to be given */
	struct evcc_terms terms; /* and their values */
	size_t found;
};

/* `row` is EVCC_NONE, or an alternative to try in place of the spec's own entry. */
static bool gives_config(const struct decoder *decoder, const struct evcc_spec *spec, uint32_t row,
			 struct evcc_encoding *encoding)
{
	const struct evcc_cpu *cpu = &decoder->cpu;
	unsigned flags = 0;
	uint64_t counters;

	/* Some events can only be sampled, and some only counted. */
	if (evcc_encode_spec(cpu, spec, flags, encoding) && !encoding->name[0] && !spec->count) {
		flags = EVCC_COUNTING;
		evcc_encode_spec(cpu, spec, flags, encoding);
	}
	if (row != EVCC_NONE && encoding->name[0])
		evcc_move_encoding(cpu, flags, row, -1, encoding);
	counters = evcc_scheme_is(cpu, EVCC_CONFIG_BY_COUNTER) && encoding->has_config
			   ? encoding->counters
			   : 0;
	for (; counters && encoding->config != decoder->raw.config; counters &= counters - 1)
		evcc_move_encoding(cpu, flags, encoding->index, __builtin_ctzll(counters),
				   encoding);
	return raw_config_matches(&decoder->raw, encoding);
}

static void print_found(struct decoder *decoder, const struct evcc_spec *spec,
			const struct evcc_encoding *encoding)
{
	char text[EVCC_NAME_MAX + 128];

	evcc_spec_print(spec, text, sizeof(text));
	decoder->found++;
	if (decoder->query.json) {
		yajl_gen_map_open(decoder->query.json);
		json_string(decoder->query.json, "cpu", decoder->cpu.name);
		print_encoding_json(decoder->query.json, text, encoding);
	} else if (decoder->cpu.pmu[0] && decoder->query.db->cpu_count > 1) {
		printf("%s/%s/\n", decoder->cpu.pmu, text);
	} else {
		puts(text);
	}
}

/* Add the modifiers, and a filter where the event needs one. Print the spec if it fits then. */
static bool offer(struct decoder *decoder, const struct evcc_event *event, struct evcc_spec *spec,
		  uint32_t row)
{
	static const enum evcc_field order[] = {EVCC_FIELD_CMASK, EVCC_FIELD_INVERT,
						EVCC_FIELD_EDGE};
	struct evcc_encoding encoding;

	for (size_t i = 0; i < COUNT_OF(order); i++) {
		if (evcc_is_given(decoder->modifiers, order[i]))
			evcc_spec_add(spec, evcc_field_name(order[i]),
				      evcc_field_is_flag(order[i]) ? EVCC_WORD : EVCC_DECIMAL,
				      evcc_term(&decoder->terms, order[i]));
	}
	if (evcc_properties_of(&decoder->cpu, event->index)->marks & EVCC_NEEDS_CONFIG1)
		evcc_spec_add(spec, "config1", decoder->raw.config1 ? EVCC_HEX : EVCC_DECIMAL,
			      decoder->raw.config1);
	if (!gives_config(decoder, spec, row, &encoding))
		return false;
	print_found(decoder, spec, &encoding);
	return true;
}

static bool offer_name(struct decoder *decoder, const struct evcc_event *event, uint32_t row)
{
	struct evcc_spec spec;

	evcc_spec_start(&spec, event->name, strlen(event->name));
	return offer(decoder, event, &spec, row);
}

static void start_with_number(const struct decoder *decoder, const struct evcc_event *event,
			      uint64_t mask, struct evcc_spec *spec)
{
	const uint32_t minimum = evcc_properties_of(&decoder->cpu, event->index)->minimum;
	const uint32_t period = decoder->cpu.default_period;

	evcc_spec_start(spec, event->name, strlen(event->name));
	evcc_spec_add(spec, "", EVCC_DECIMAL, minimum > period ? minimum : period);
	evcc_spec_add(spec, "", EVCC_HEX, mask);
}

/* Try each mask by its number, and then together all those that give a part of the config. */
static void offer_numbers(struct decoder *decoder, const struct evcc_event *event)
{
	struct evcc_event mask = *event;
	struct evcc_spec spec;
	uint64_t within = 0;

	while (evcc_mask_next(&decoder->cpu, &mask)) {
		const uint32_t value = evcc_mask_of(&decoder->cpu, mask.index);
		struct evcc_encoding encoding;

		start_with_number(decoder, event, value, &spec);
		if (!evcc_encode_spec(&decoder->cpu, &spec, 0, &encoding) &&
		    !(encoding.config & ~decoder->raw.config))
			within |= value;
		if (offer(decoder, event, &spec, EVCC_NONE))
			return;
	}
	start_with_number(decoder, event, within, &spec);
	if (mask.index != event->index)
		offer(decoder, event, &spec, EVCC_NONE);
}

static void offer_event(struct decoder *decoder, const struct evcc_event *event)
{
	const size_t before = decoder->found;
	struct evcc_event other = *event;
	bool found = offer_name(decoder, event, EVCC_NONE);

	while (!found && evcc_alternative_next(&decoder->cpu, &other))
		found = offer_name(decoder, event, other.index);
	for (other = *event; evcc_mask_next(&decoder->cpu, &other);) {
		if (other.name[0])
			offer_name(decoder, &other, EVCC_NONE);
	}
	if (decoder->found == before)
		offer_numbers(decoder, event);
}

static void offer_all(struct decoder *decoder, uint32_t modifiers)
{
	decoder->modifiers = modifiers;
	for (struct evcc_event event = {0}; evcc_event_next(&decoder->cpu, &event);)
		offer_event(decoder, &event);
}

static void decode_on_cpu(struct decoder *decoder)
{
	const size_t before = decoder->found;
	struct evcc_encoding raw = {0};
	uint32_t modifiers;

	if (evcc_scheme_is(&decoder->cpu, EVCC_X86_SELECT))
		decoder->raw.config &= ~EVCC_X86_CONTROL_BITS;
	evcc_scheme_take_raw(&decoder->cpu, decoder->raw.config, &raw);
	decoder->terms = evcc_terms_in(&raw);
	modifiers = evcc_fields_set(&decoder->terms) & EVCC_X86_FIELDS;

	offer_all(decoder, 0);
	/* Modifiers are offered only if no entry has the config by itself. */
	if (modifiers && decoder->found == before)
		offer_all(decoder, modifiers);
}

static enum exit_status decode_core(struct decoder *decoder)
{
	const struct raw_config *raw = &decoder->raw;

	for (size_t i = 0; !evcc_cpu_at(decoder->query.db, i, &decoder->cpu); i++)
		decode_on_cpu(decoder);
	if (decoder->found)
		return EXIT_FINE;
	if (raw->has_config1)
		complain("no event has the config 0x%" PRIx64 " with config1 0x%" PRIx64,
			 raw->config, raw->config1);
	else
		complain("no event has the config 0x%" PRIx64, raw->config);
	return EXIT_FINDINGS;
}

static enum exit_status refuse_config(const char *text)
{
	complain("'%s' is not a config; write one as in 0x1c2, or as perf does, r1c2", text);
	return EXIT_TROUBLE;
}

static enum exit_status decode(const struct options *options)
{
	const char *text = options->arguments[1];
	struct decoder decoder = {0};
	const bool is_raw = raw_config_read(text, &decoder.raw);
	enum exit_status status;

	if (!is_raw && !strchr(text, '/'))
		return refuse_config(text);
	status = query_open(&decoder.query, options);
	if (!status && !(strchr(text, '/') && decode_uncore(&decoder.query, text, &status)))
		status = is_raw ? decode_core(&decoder) : refuse_config(text);
	query_close(&decoder.query);
	return status;
}

const struct command decode_command = {
	.name = "decode",
	.usage = "INPUT [--cpu CPU] CONFIG [--format text|json]",
	.help = "Print each spec that encodes to a perf config, given as 0x1c2 or r1c2, or\n"
		"with terms: r1b7/config1=0x10001/, uncore_cha/config=0x2135,config1=0x40433/.\n\n"
		"  --cpu CPU    needed where INPUT holds more than one\n"
		"  --format F   text, or json for one object a line\n",
	.options = OPTION_CPU | OPTION_FORMAT,
	.formats = "text|json",
	.needs = "the event files to read (INPUT), then a config",
	.least_arguments = 2,
	.most_arguments = 2,
	.run = decode,
};
