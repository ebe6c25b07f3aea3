#include "cli/encoding.h"
#include "core/schemes/scheme.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

void put_encoding_json(yajl_gen json, const struct evcc_encoding *encoding)
{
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
	if (!encoding->has_config) {
		json_string(json, "no_config", encoding->reason);
		return;
	}
	if (encoding->pmu[0])
		json_string(json, "pmu", encoding->pmu);
	else
		json_number(json, "type", encoding->type);
	json_hex(json, "config", encoding->config);
	json_hex(json, "config1", encoding->config1);
}

/* Print a word of a list that spaces separate. False if the list is too short. */
static bool print_word(const char *list, uint64_t index)
{
	for (; index && *list; list++)
		index -= *list == ' ';
	printf("%.*s", (int)strcspn(list, " "), list);
	return *list;
}

/* The kernel's own events go by perf's names, in the order of linux/perf_event.h. */
static bool print_perf_name(uint32_t type, uint64_t config)
{
	const uint64_t cache = config & 0xff;
	const uint64_t operation = config >> 8 & 0xff;
	const uint64_t missed = config >> 16;

	if (type == EVCC_TYPE_HARDWARE)
		return print_word("cycles instructions cache-references cache-misses branches "
				  "branch-misses bus-cycles stalled-cycles-frontend "
				  "stalled-cycles-backend ref-cycles",
				  config);
	if (type == EVCC_TYPE_SOFTWARE)
		return print_word(
			"cpu-clock task-clock page-faults context-switches cpu-migrations "
			"minor-faults major-faults alignment-faults emulation-faults dummy "
			"bpf-output cgroup-switches",
			config);
	return type == EVCC_TYPE_CACHE && operation < 3 && missed < 2 &&
	       print_word("L1-dcache L1-icache LLC dTLB iTLB branch node", cache) &&
	       print_word("-loads -load-misses -stores -store-misses -prefetches -prefetch-misses",
			  operation * 2 + missed);
}

/* Terms can follow rNNN too, which spares naming a PMU whose name varies, as it does on Arm. */
void print_encoding_for_perf(const struct evcc_encoding *encoding)
{
	const bool has_modifiers =
		encoding->exclude_kernel || encoding->exclude_user || encoding->precise;
	const bool has_terms = encoding->pmu[0] || encoding->config1 || encoding->period_given;
	const char *separator = encoding->pmu[0] ? "," : "/";

	if (encoding->pmu[0])
		printf("%s/config=0x%" PRIx64, encoding->pmu, encoding->config);
	else if (encoding->type == EVCC_TYPE_RAW)
		printf("r%" PRIx64, encoding->config);
	else if (!print_perf_name(encoding->type, encoding->config))
		printf("%" PRIu32 ":0x%" PRIx64, encoding->type, encoding->config);
	if (encoding->config1) {
		printf("%sconfig1=0x%" PRIx64, separator, encoding->config1);
		separator = ",";
	}
	if (encoding->period_given)
		printf("%speriod=%" PRIu64, separator, encoding->period);
	if (has_terms || has_modifiers)
		putchar(has_terms ? '/' : ':');
	printf("%s%s%.*s\n", encoding->exclude_kernel ? "u" : "", encoding->exclude_user ? "k" : "",
	       encoding->precise, "ppp");
}
