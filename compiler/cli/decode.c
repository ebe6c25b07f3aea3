/* From a raw config back to names, by asking the runtime to encode each candidate. */
#include "base/terminal.h"
#include "cli/encoding.h"
#include "cli/query.h"
#include "core/number.h"

#include <inttypes.h>

struct decoder {
	struct query query;
	struct evcc_cpu cpu;
	uint64_t config;
	yajl_gen json; /* null for text */
	size_t found;
};

static bool gives_config(const struct decoder *decoder, const char *spec, uint32_t row,
			 struct evcc_encoding *encoding)
{
	struct evcc_spec state;
	uint64_t counters;

	/* Some events can only be sampled, and some only counted. */
	if (evcc_spec_run(&state, &decoder->cpu, spec, 0, row, -1, encoding) &&
	    (strchr(spec, ':') ||
	     evcc_spec_run(&state, &decoder->cpu, spec, EVCC_COUNTING, row, -1, encoding)))
		return false;
	/* On the 7450 the config names the counter. */
	counters = decoder->cpu.row->scheme == EVCC_SCHEME_PPC7450 ? encoding->counters : 0;
	for (; counters && encoding->config != decoder->config; counters &= counters - 1)
		evcc_spec_run(&state, &decoder->cpu, spec, 0, row, __builtin_ctzll(counters),
			      encoding);
	return encoding->has_config && encoding->config == decoder->config;
}

/* Print the spec if it gives the config. `row` is EVCC_NONE, or an alternative to try instead. */
static bool offer(struct decoder *decoder, const char *spec, uint32_t row)
{
	struct evcc_encoding encoding;

	if (!gives_config(decoder, spec, row, &encoding))
		return false;
	decoder->found++;
	if (decoder->json) {
		yajl_gen_map_open(decoder->json);
		json_string(decoder->json, "cpu", decoder->cpu.name);
		json_string(decoder->json, "spec", spec);
		put_encoding_json(decoder->json, &encoding);
		yajl_gen_map_close(decoder->json);
		json_end_line(decoder->json);
	} else if (decoder->cpu.pmu[0] && decoder->query.db->cpu_count > 1) {
		printf("%s/%s/\n", decoder->cpu.pmu, spec);
	} else {
		puts(spec);
	}
	return true;
}

/* The name, with a filter where the event cannot do without one. */
static const char *spec_of(struct decoder *decoder, const struct evcc_event *event,
			   const char *more)
{
	const bool needy =
		evcc_properties_of(&decoder->cpu, event->index)->marks & EVCC_NEEDS_CONFIG1;

	return format_string(&decoder->query.job.arena, "%s%s%s", event->name, more,
			     needy ? ":config1=0" : "");
}

static void offer_number(struct decoder *decoder, const struct evcc_event *event, uint32_t mask,
			 const char *modifiers)
{
	const uint32_t minimum = evcc_properties_of(&decoder->cpu, event->index)->minimum;
	const uint32_t period = decoder->cpu.default_period;

	offer(decoder,
	      spec_of(decoder, event,
		      format_string(&decoder->query.job.arena, ":%" PRIu32 ":0x%" PRIx32 "%s",
				    minimum > period ? minimum : period, mask, modifiers)),
	      EVCC_NONE);
}

/* The masks of the event that each give a part of the config, together. */
static uint32_t mask_within(const struct decoder *decoder, const struct evcc_event *event)
{
	struct evcc_event mask = *event;
	uint32_t bits = 0;

	while (evcc_mask_next(&decoder->cpu, &mask)) {
		const uint32_t value = evcc_terms_of(&decoder->cpu, mask.index).mask;
		struct evcc_encoding encoding;
		struct evcc_spec state;
		char spec[EVCC_NAME_MAX + 64];

		snprintf(spec, sizeof(spec), "%s:0x%" PRIx32, event->name, value);
		if (!evcc_spec_run(&state, &decoder->cpu, spec, EVCC_COUNTING, EVCC_NONE, -1,
				   &encoding) &&
		    !(encoding.config & ~decoder->config))
			bits |= value;
	}
	return bits;
}

static void offer_event(struct decoder *decoder, const struct evcc_event *event,
			const char *modifiers)
{
	const size_t before = decoder->found;
	struct evcc_event other = *event;

	if (!offer(decoder, spec_of(decoder, event, modifiers), EVCC_NONE)) {
		while (evcc_alternative_next(&decoder->cpu, &other) &&
		       !offer(decoder, spec_of(decoder, event, modifiers), other.index))
			continue;
	}
	for (other = *event; evcc_mask_next(&decoder->cpu, &other);) {
		if (other.name[0])
			offer(decoder, spec_of(decoder, &other, modifiers), EVCC_NONE);
	}
	for (other = *event; decoder->found == before && evcc_mask_next(&decoder->cpu, &other);)
		offer_number(decoder, event, evcc_terms_of(&decoder->cpu, other.index).mask,
			     modifiers);
	if (decoder->found == before && other.index != event->index)
		offer_number(decoder, event, mask_within(decoder, event), modifiers);
}

static void decode_on_cpu(struct decoder *decoder)
{
	const size_t before = decoder->found;
	struct evcc_encoding raw = {0};
	const char *modifiers = "";

	/* The kernel ignores the mode, interrupt and enable bits that a whole register has. */
	if (decoder->cpu.row->scheme == EVCC_SCHEME_INTEL ||
	    decoder->cpu.row->scheme == EVCC_SCHEME_AMD)
		decoder->config &= ~UINT64_C(0x530000);
	evcc_scheme_take_raw(&decoder->cpu, decoder->config, &raw);
	if (raw.cmask)
		modifiers = format_string(&decoder->query.job.arena, ":cmask=%d", raw.cmask);
	modifiers = format_string(&decoder->query.job.arena, "%s%s%s", modifiers,
				  raw.marks & EVCC_INVERT ? ":inv" : "",
				  raw.marks & EVCC_EDGE ? ":edge" : "");

	/* Modifiers are offered only if no entry has the config by itself. */
	for (int pass = 0; pass < (modifiers[0] ? 2 : 1) && decoder->found == before; pass++) {
		struct evcc_event event = {0};

		while (evcc_event_next(&decoder->cpu, &event))
			offer_event(decoder, &event, pass ? modifiers : "");
	}
}

static bool read_config(const char *text, uint64_t *config)
{
	const size_t length = strlen(text);

	if (text[0] == 'r' ? evcc_read_digits(text + 1, length - 1, 16, config)
			   : evcc_read_number(text, length, config))
		return true;
	complain("'%s' is not a config; write one as in 0x1c2, or as perf does, r1c2", text);
	return false;
}

static enum exit_status decode(const struct options *options)
{
	struct decoder decoder = {0};
	enum exit_status status;

	if (!read_config(options->arguments[1], &decoder.config))
		return EXIT_TROUBLE;
	status = query_open(&decoder.query, options);
	if (!status && !query_has_one_cpu(&decoder.query))
		status = EXIT_TROUBLE;
	decoder.json = format_is(options, "json") ? json_start() : NULL;
	for (size_t i = 0; !status && !evcc_cpu_at(decoder.query.db, i, &decoder.cpu); i++)
		decode_on_cpu(&decoder);
	if (!status && !decoder.found) {
		complain("no event has the config 0x%" PRIx64, decoder.config);
		status = EXIT_FINDINGS;
	}
	if (decoder.json)
		yajl_gen_free(decoder.json);
	job_release(&decoder.query.job);
	return status;
}

const struct command decode_command = {
	.name = "decode",
	.usage = "INPUT [--cpu CPU] CONFIG [--format text|json]",
	.help = "Print each spec that encodes to a perf config, given as 0x1c2 or r1c2.\n\n"
		"  --cpu CPU    needed where INPUT holds more than one\n"
		"  --format F   text, or json for one object a line\n",
	.options = OPTION_CPU | OPTION_FORMAT,
	.formats = "text|json",
	.least_arguments = 2,
	.most_arguments = 2,
	.run = decode,
};
