/* An encoding as the commands print it. */
#include "cli/query.h"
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
	if (encoding->period)
		printf(" period=%" PRIu64, encoding->period);
	if (encoding->precise)
		printf(" precise=%d", encoding->precise);
	printf("%s%s", encoding->exclude_kernel ? " exclude_kernel" : "",
	       encoding->exclude_user ? " exclude_user" : "");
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
	yajl_gen_map_close(json);
	json_end_line(json);
}

/* A word of a list that spaces separate; empty if the list is too short. */
static struct text word_at(const char *list, uint64_t index)
{
	for (; index && *list; list++)
		index -= *list == ' ';
	return (struct text){list, strcspn(list, " ")};
}

/* The kernel's own events go by perf's names, in the order of linux/perf_event.h. */
static void write_perf_name(uint32_t type, uint64_t config, char *name, size_t size)
{
	const uint64_t operation = config >> 8 & 0xff;
	const uint64_t missed = config >> 16;
	struct text word = {"", 0};
	struct text ending = word;

	if (type == EVCC_TYPE_HARDWARE) {
		word = word_at("cycles instructions cache-references cache-misses branches "
			       "branch-misses bus-cycles stalled-cycles-frontend "
			       "stalled-cycles-backend ref-cycles",
			       config);
	} else if (type == EVCC_TYPE_SOFTWARE) {
		word = word_at("cpu-clock task-clock page-faults context-switches cpu-migrations "
			       "minor-faults major-faults alignment-faults emulation-faults dummy "
			       "bpf-output cgroup-switches",
			       config);
	} else if (type == EVCC_TYPE_CACHE && operation < 3 && missed < 2) {
		word = word_at("L1-dcache L1-icache LLC dTLB iTLB branch node", config & 0xff);
		ending = word_at(
			"-loads -load-misses -stores -store-misses -prefetches -prefetch-misses",
			operation * 2 + missed);
	}
	if (word.length)
		snprintf(name, size, "%.*s%.*s", TEXT_ARGS(word), TEXT_ARGS(ending));
	else if (type == EVCC_TYPE_RAW)
		snprintf(name, size, "r%" PRIx64, config);
	else
		snprintf(name, size, "%" PRIu32 ":0x%" PRIx64, type, config);
}

/* Terms can follow rNNN too, which spares naming a PMU whose name varies, as it does on Arm. */
void print_encoding_for_perf(const struct evcc_encoding *encoding)
{
	struct evcc_spec spec;
	char name[64] = "";
	char letters[8];
	char text[256];

	if (!encoding->pmu[0])
		write_perf_name(encoding->type, encoding->config, name, sizeof(name));
	evcc_spec_start(&spec, name, strlen(name));
	if (encoding->pmu[0]) {
		spec.pmu = encoding->pmu;
		spec.pmu_length = strlen(encoding->pmu);
		evcc_spec_add(&spec, "config", EVCC_HEX, encoding->config);
	}
	if (encoding->config1)
		evcc_spec_add(&spec, "config1", EVCC_HEX, encoding->config1);
	if (encoding->period_given)
		evcc_spec_add(&spec, "period", EVCC_DECIMAL, encoding->period);
	spec.inner_count = spec.count;
	if (snprintf(letters, sizeof(letters), "%s%s%.*s", encoding->exclude_kernel ? "u" : "",
		     encoding->exclude_user ? "k" : "", encoding->precise, "ppp"))
		evcc_spec_add(&spec, letters, EVCC_WORD, 0);
	evcc_spec_print(&spec, text, sizeof(text));
	puts(text);
}
