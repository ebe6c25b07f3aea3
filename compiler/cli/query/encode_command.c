#include "base/terminal.h"
#include "cli/query/uncore_spec.h"
#include "core/dialects/dialects.h"
#include "core/encode.h"
#include "core/schemes/scheme.h"

#include <stdlib.h>

struct encoder {
	struct query query;
	const struct options *options;
	unsigned flags;
	LIST(const char *) specs;
	enum exit_status status;
};

/* A file may have put braces in a name. */
static bool starts_with_name(struct encoder *encoder, const char *text)
{
	const char *name =
		text_string(&encoder->query.job.arena, (struct text){text, strcspn(text, ":")});
	struct evcc_event event;
	struct evcc_cpu cpu;

	return !evcc_cpu_at(encoder->query.db, 0, &cpu) &&
	       evcc_event_find(&cpu, name, &event) != EVCC_UNKNOWN_EVENT;
}

/* A text with a group gives a spec for each event. Any other is one spec, commas and all. */
static void add_specs(struct encoder *encoder, const char *text)
{
	struct arena *arena = &encoder->query.job.arena;
	const size_t before = encoder->specs.count;
	struct evcc_list list = {
		.rest = strchr(text, '{') && !starts_with_name(encoder, text) ? text : NULL};
	bool has_group = false;
	bool can_split = true;

	while (can_split && evcc_list_next(&list) && list.length) {
		const size_t size = evcc_list_print(&list, NULL, 0) + 1;
		char *spec = NEW_ARRAY(arena, char, size);

		evcc_list_print(&list, spec, size);
		*LIST_ADD(arena, &encoder->specs) = spec;
		has_group |= list.in_group;
		/* With one event a line, perf would make each a group of its own. */
		if (list.in_group && !list.leads_group && format_is(encoder->options, "perf") &&
		    strpbrk(spec + list.length, "eSD"))
			can_split = false;
	}
	if (!has_group || !can_split || list.fault || !list.length) {
		encoder->specs.count = before;
		*LIST_ADD(arena, &encoder->specs) = text;
	}
}

static void read_specs(struct encoder *encoder)
{
	struct arena *arena = &encoder->query.job.arena;
	char *line = NULL;
	size_t capacity = 0;
	ssize_t length;

	while ((length = getline(&line, &capacity, stdin)) >= 0) {
		struct text spec = {line, (size_t)length};
		char *copy;

		spec = text_trim(strncmp(line, "\xef\xbb\xbf", 3) != 0 ? spec
								       : text_after(spec, 3));
		if (!spec.length)
			continue;
		copy = text_string(arena, spec);
		/* A NUL would hide what follows it. */
		for (size_t i = 0; i < spec.length; i++)
			copy[i] = (char)(copy[i] ? copy[i] : '?');
		add_specs(encoder, copy);
	}
	free(line);
}

static void refuse(struct encoder *encoder, const char *spec, const char *why)
{
	encoder->status = EXIT_FINDINGS;
	if (!encoder->query.json) {
		fflush(stdout);
		complain("%s%s%s", spec, spec[0] ? ": " : "", why);
		return;
	}
	yajl_gen_map_open(encoder->query.json);
	json_string(encoder->query.json, "spec", spec);
	json_string(encoder->query.json, "error", why);
	yajl_gen_map_close(encoder->query.json);
	json_end_line(encoder->query.json);
}

/* Returns whether the spec was for the uncore. */
static bool try_uncore(struct encoder *encoder, const char *spec)
{
	const char *refusal = NULL;
	const bool is_uncore = encode_uncore(&encoder->query, encoder->options, spec, &refusal);

	if (refusal)
		refuse(encoder, spec, refusal);
	return is_uncore;
}

static void explain_refusal(struct encoder *encoder, const struct evcc_cpu *cpu, const char *spec)
{
	struct evcc_encoding encoding;
	struct evcc_request request;
	struct evcc_spec parsed;
	char why[4096];

	evcc_spec_parse(spec, &parsed);
	if (evcc_encode_request(&request, cpu, &parsed, encoder->flags, &encoding) == EVCC_WITHHELD)
		query_print_defect(&encoder->query, cpu, request.row);
	evcc_explain(cpu, spec, encoder->flags, why, sizeof(why));
	refuse(encoder, spec,
	       why[0] ? why : "it cannot be encoded in the group that the others share");
}

static void print_result(struct encoder *encoder, const char *spec,
			 const struct evcc_encoding *encoding)
{
	if (encoder->query.json) {
		yajl_gen_map_open(encoder->query.json);
		print_encoding_json(encoder->query.json, spec, encoding);
	} else if (!format_is(encoder->options, "perf")) {
		print_encoding(encoding);
	} else if (encoding->marks & (EVCC_IBS_FETCH | EVCC_IBS_OP) &&
		   !evcc_takes_every_ibs_sample(encoding->code)) {
		refuse(encoder, spec,
		       "perf would keep every sample, and this event is a filter over them: use "
		       "evprof, or IBS_OP_ALL or IBS_FETCH_ALL");
	} else if (encoding->has_config) {
		print_encoding_for_perf(encoding);
	} else {
		refuse(encoder, spec, encoding->reason);
	}
}

static void encode_specs(struct encoder *encoder, const struct evcc_cpu *cpu,
			 const char *const *specs, size_t count)
{
	struct arena scratch = {0};
	struct evcc_encoding *encodings = NEW_ARRAY(&scratch, struct evcc_encoding, count);
	int *statuses = NEW_ARRAY(&scratch, int, count);
	const bool refused =
		evcc_encode_all(cpu, specs, count, encoder->flags, encodings, statuses);
	char why[4096];

	if (!refused && encoder->options->given & OPTION_ALLOCATE &&
	    evcc_explain_allocation(cpu, specs, count, encoder->flags, encodings, why,
				    sizeof(why))) {
		refuse(encoder, "", why);
		count = 0;
	}
	for (size_t i = 0; i < count; i++) {
		if (!statuses[i])
			print_result(encoder, specs[i], &encodings[i]);
		else if (!try_uncore(encoder, specs[i]))
			explain_refusal(encoder, cpu, specs[i]);
	}
	arena_release(&scratch);
}

/* One name can encode differently on each kind of core, so the spec has to say which it means. */
static void encode_for_hybrid(struct encoder *encoder, const char *spec)
{
	struct evcc_encoding encoding;
	struct evcc_spec parsed;
	struct evcc_cpu cpu;
	int status;

	evcc_spec_parse(spec, &parsed);
	for (size_t i = 0; !evcc_cpu_at(encoder->query.db, i, &cpu); i++) {
		if (parsed.pmu ? evcc_is_own_pmu(&cpu, &parsed)
			       : evcc_is_own_model(&cpu, &parsed)) {
			encode_specs(encoder, &cpu, &spec, 1);
			return;
		}
	}
	if (try_uncore(encoder, spec))
		return;
	/* The kernel's own events are the same for all kinds, and so is a fault of syntax. */
	evcc_cpu_at(encoder->query.db, 0, &cpu);
	cpu.pmu = "";
	status = evcc_encode_spec(&cpu, &parsed, encoder->flags, &encoding);
	if (status == EVCC_BAD_SPEC || status == EVCC_UNKNOWN_CPU ||
	    (evcc_is_generic(encoding.given) && encoding.type != EVCC_TYPE_RAW))
		encode_specs(encoder, &cpu, &spec, 1);
	else
		refuse(encoder, spec,
		       "this CPU has several kinds of core: choose one with --cpu, or as in "
		       "cpu_core/NAME/");
}

static enum exit_status encode(const struct options *options)
{
	struct encoder encoder = {.options = options, .flags = EVCC_REGISTERS};
	const enum exit_status status = query_open(&encoder.query, options);
	struct evcc_cpu cpu;

	if (options->given & OPTION_COUNTING)
		encoder.flags |= EVCC_COUNTING;
	for (size_t i = 1; !status && i < options->argument_count; i++) {
		if (!strcmp(options->arguments[i], "-"))
			read_specs(&encoder);
		else
			add_specs(&encoder, options->arguments[i]);
	}
	if (!status && encoder.query.db->cpu_count == 1 &&
	    !evcc_cpu_at(encoder.query.db, 0, &cpu)) {
		encode_specs(&encoder, &cpu, encoder.specs.items, encoder.specs.count);
	} else {
		for (size_t i = 0; i < encoder.specs.count; i++)
			encode_for_hybrid(&encoder, encoder.specs.items[i]);
	}
	query_close(&encoder.query);
	return status ? status : encoder.status;
}

const struct command encode_command = {
	.name = "encode",
	.usage =
		"INPUT [--cpu CPU] [--counting] [--allocate] [--format text|json|perf] SPEC... | -",
	.help = "Turn specs into encodings.\n"
		"With -, specs are read from standard input, one a line.\n\n"
		"  NAME[.MASK][:COUNT[:MASK[:KERNEL[:USER]]]]  the sampling form\n"
		"  NAME[.MASK][:MASK[:KERNEL[:USER]]]          the counting form\n"
		"  :u :k :p :inv :edge :cmask=N :config1=N :period=N  modifiers\n"
		"  NAME/TERM=N,.../  PMU/[NAME,]TERM=N,.../    an uncore event\n\n"
		"  --cpu CPU    needed where INPUT holds more than one\n"
		"  --counting   read the specs in the counting form\n"
		"  --allocate   give each a counter, or say which cannot count together\n"
		"  --format F   text; json for one object a line; perf for what 'perf -e' takes\n",
	.options = OPTION_CPU | OPTION_COUNTING | OPTION_ALLOCATE | OPTION_FORMAT,
	.formats = "text|json|perf",
	.needs = "the event files to read (INPUT), then an event to encode",
	.least_arguments = 2,
	.most_arguments = SIZE_MAX,
	.run = encode,
};
