/*
 * ibs_driver encode CAPABILITIES SPEC...: the status and period of each spec on family 12h.
 * ibs_driver: for each line "op family capabilities count words...", whether the sample is dropped,
 * its branch target, and each derived event that counts it. All numbers are hex.
 */
#include <evcc/ibs.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int encode(char **arguments)
{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;

	if (evcc_cpu_find(evcc_tables(), "x86-64/family12h", &cpu))
		return 1;
	cpu.ibs = (uint32_t)strtoul(*arguments, NULL, 16);
	while (*++arguments) {
		const int status = evcc_encode(&cpu, *arguments, 0, &encoding);

		printf("%d %" PRIu64 "\n", status, encoding.period);
	}
	return 0;
}

static void report(char *line)
{
	struct evcc_ibs_sample sample;
	uint64_t *words;

	sample.is_op = strtoul(line, &line, 16);
	sample.family = (uint32_t)strtoul(line, &line, 16);
	sample.capabilities = (uint32_t)strtoul(line, &line, 16);
	sample.count = strtoul(line, &line, 16);
	sample.words = words = calloc(sample.count, sizeof(*words));
	for (size_t i = 0; words && i < sample.count; i++)
		words[i] = strtoull(line, &line, 16);
	printf("%d %" PRIx64, evcc_ibs_dropped(&sample), evcc_ibs_branch_target(&sample));
	for (uint32_t code = 0xef00; code < 0xf400; code++) {
		if (evcc_ibs_count(&sample, code))
			printf(" %" PRIx32 "=%" PRIx32, code, evcc_ibs_count(&sample, code));
	}
	putchar('\n');
	free(words);
}

int main(int count, char **arguments)
{
	char line[512];

	if (count > 2)
		return encode(arguments + 2);
	while (fgets(line, sizeof(line), stdin))
		report(line);
	return 0;
}
