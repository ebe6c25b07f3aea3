/* An encoding as the commands print it. */
#include "cli/query/query.h"
#include "core/dialects/dialects.h"
#include "core/modifiers.h"
#include "core/schemes/scheme.h"

#include <evcc/spec.h>
#include <inttypes.h>
#include <stdio.h>

void print_encoding(const struct evcc_encoding *encoding)
{
	printf("%s code=0x%" PRIx64 " mask=0x%" PRIx32,
	       encoding->name[0] ? encoding->name : "(raw)", encoding->code, encoding->mask);
	if (encoding->pmu[0])
		printf(" pmu=%s", encoding->pmu);
	else if (encoding->has_config)
		printf(" type=%" PRIu32, encoding->type);
	if (encoding->has_config)
		printf(" config=0x%" PRIx64, encoding->config);
	if (encoding->has_config && encoding->config1)
		printf(" config1=0x%" PRIx64, encoding->config1);
	if (encoding->has_config && encoding->config2)
		printf(" config2=0x%" PRIx64, encoding->config2);
	if (encoding->frequency)
		printf(" freq=%" PRIu32, encoding->frequency);
	else if (encoding->period)
		printf(" period=%" PRIu64, encoding->period);
	if (encoding->precise)
		printf(" precise=%d", encoding->precise);
	printf("%s%s", encoding->exclude_kernel ? " exclude_kernel" : "",
	       encoding->exclude_user ? " exclude_user" : "");
	for (unsigned left = encoding->options, count = 0; left; left &= left - 1)
		printf(count++ ? ",%s" : " options=%s", evcc_option_word(left & -left));
	if (encoding->counter >= EVCC_FIRST_FIXED)
		printf(" counter=fixed%d", encoding->counter - EVCC_FIRST_FIXED);
	else if (encoding->counter >= 0)
		printf(" counter=%d", encoding->counter);
	for (int i = 0; i < encoding->register_count; i++)
		printf(" %s=0x%" PRIx64, encoding->registers[i].name, encoding->registers[i].value);
	if (!encoding->has_config)
		printf(" (no config: %s)", encoding->reason);
	putchar('\n');
}

void print_encoding_json(yajl_gen json, const char *spec, const struct evcc_encoding *encoding)
{
	json_string(json, "spec", spec);
	json_string(json, "name", encoding->name);
	json_hex(json, "code", encoding->code);
	json_hex(json, "mask", encoding->mask);
	json_number(json, "period", (int64_t)encoding->period);
	json_number(json, "precise", encoding->precise);
	json_bool(json, "exclude_kernel", encoding->exclude_kernel);
	json_bool(json, "exclude_user", encoding->exclude_user);
	if (encoding->frequency)
		json_number(json, "freq", encoding->frequency);
	if (encoding->options) {
		json_text(json, text_of("options"));
		yajl_gen_array_open(json);
		for (unsigned left = encoding->options; left; left &= left - 1)
			json_text(json, text_of(evcc_option_word(left & -left)));
		yajl_gen_array_close(json);
	}
	json_hex(json, "counters", encoding->counters);
	if (encoding->counter >= 0)
		json_number(json, "counter", encoding->counter);
	if (encoding->group)
		json_number(json, "group", encoding->group);
	json_text(json, text_of("registers"));
	yajl_gen_map_open(json);
	for (int i = 0; i < encoding->register_count; i++)
		json_hex(json, encoding->registers[i].name, encoding->registers[i].value);
	yajl_gen_map_close(json);
	if (!encoding->has_config)
		json_string(json, "no_config", encoding->reason);
	else if (encoding->pmu[0])
		json_string(json, "pmu", encoding->pmu);
	else
		json_number(json, "type", encoding->type);
	if (encoding->has_config) {
		json_hex(json, "config", encoding->config);
		json_hex(json, "config1", encoding->config1);
	}
	if (encoding->has_config && encoding->config2)
		json_hex(json, "config2", encoding->config2);
	yajl_gen_map_close(json);
	json_end_line(json);
}

static void write_perf_name(const struct evcc_encoding *encoding, char *name, size_t size)
{
	const char *generic = evcc_generic_name(encoding->type, encoding->config);

	if (generic[0])
		snprintf(name, size, "%s", generic);
	else if (encoding->type == EVCC_TYPE_RAW)
		snprintf(name, size, "r%" PRIx64, encoding->config);
	else
		snprintf(name, size, "%" PRIu32 ":0x%" PRIx64, encoding->type, encoding->config);
}

/* What goes between perf's slashes, beside the config. */
static void add_perf_terms(const struct evcc_encoding *encoding, struct evcc_spec *spec)
{
	if (encoding->config1)
		evcc_spec_add(spec, "config1", EVCC_HEX, encoding->config1);
	if (encoding->config2)
		evcc_spec_add(spec, "config2", EVCC_HEX, encoding->config2);
	if (encoding->period_given)
		evcc_spec_add(spec, "period", EVCC_DECIMAL, encoding->period);
	if (encoding->frequency)
		evcc_spec_add(spec, "freq", EVCC_DECIMAL, encoding->frequency);
	for (unsigned bit = EVCC_OPTION_CALL_CHAINS; bit <= EVCC_OPTION_NO_INHERIT; bit <<= 1) {
		if (encoding->options & bit)
			evcc_spec_add(spec, evcc_option_word(bit), EVCC_WORD, 0);
	}
	spec->inner_count = spec->count;
}

static void write_perf_letters(const struct evcc_encoding *encoding, char letters[16])
{
	const bool hypervisor = encoding->options & EVCC_OPTION_HYPERVISOR;
	const bool names_modes = hypervisor || encoding->exclude_kernel || encoding->exclude_user;

	letters += sprintf(letters, "%s%s%.*s", names_modes && !encoding->exclude_user ? "u" : "",
			   names_modes && !encoding->exclude_kernel ? "k" : "", encoding->precise,
			   "ppp");
	for (unsigned bit = 1; bit < EVCC_OPTION_EXCLUSIVE; bit <<= 1)
		letters = stpcpy(letters, encoding->options & bit ? evcc_option_word(bit) : "");
}

/* Terms can follow rNNN too, which spares naming a PMU whose name varies, as it does on Arm. */
void print_encoding_for_perf(const struct evcc_encoding *encoding)
{
	struct evcc_spec spec;
	char name[64] = "";
	char letters[16];
	char text[256];

	if (!encoding->pmu[0])
		write_perf_name(encoding, name, sizeof(name));
	evcc_spec_start(&spec, name, strlen(name));
	if (encoding->pmu[0]) {
		spec.pmu = encoding->pmu;
		spec.pmu_length = strlen(encoding->pmu);
		evcc_spec_add(&spec, "config", EVCC_HEX, encoding->config);
	}
	add_perf_terms(encoding, &spec);
	write_perf_letters(encoding, letters);
	if (letters[0])
		evcc_spec_add(&spec, letters, EVCC_WORD, 0);
	spec.group_count = (encoding->options & EVCC_OPTION_EXCLUSIVE) != 0;
	if (spec.group_count)
		evcc_spec_add(&spec, "e", EVCC_WORD, 0);
	evcc_spec_print(&spec, text, sizeof(text));
	puts(text);
}
