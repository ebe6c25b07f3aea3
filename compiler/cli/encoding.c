#include "cli/encoding.h"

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

void print_encoding_for_perf(const struct evcc_encoding *encoding)
{
	const bool has_modifiers =
		encoding->exclude_kernel || encoding->exclude_user || encoding->precise;

	if (!encoding->pmu[0] && !encoding->config1 && !encoding->period_given) {
		printf("r%" PRIx64 "%s", encoding->config, has_modifiers ? ":" : "");
	} else {
		printf("%s/config=0x%" PRIx64, encoding->pmu[0] ? encoding->pmu : "cpu",
		       encoding->config);
		if (encoding->config1)
			printf(",config1=0x%" PRIx64, encoding->config1);
		if (encoding->period_given)
			printf(",period=%" PRIu64, encoding->period);
		putchar('/');
	}
	printf("%s%s%.*s\n", encoding->exclude_kernel ? "u" : "", encoding->exclude_user ? "k" : "",
	       encoding->precise, "ppp");
}
