/*
 * For each line "CPU COUNTERS MISSING SPEC..." print evcc_allocate's status and culprits, and then
 * the counter, code and group of each spec.
 */
#include <evcc.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next_number(void)
{
	return (uint32_t)strtoul(strtok(NULL, " "), NULL, 10);
}

int main(void)
{
	char line[4096];

	while (fgets(line, sizeof(line), stdin)) {
		struct evcc_encoding encodings[EVCC_MAX_ALLOCATION + 1];
		const char *specs[EVCC_MAX_ALLOCATION + 2];
		struct evcc_cpu cpu;
		uint64_t culprits;
		size_t count = 0;
		int status;

		if (evcc_cpu_find(evcc_tables(), strtok(line, " "), &cpu))
			return 1;
		cpu.counters = next_number();
		cpu.missing = next_number();
		while ((specs[count] = strtok(NULL, " \n")))
			count++;
		status = evcc_allocate(&cpu, specs, count, EVCC_REGISTERS, encodings, &culprits);
		printf("%d %" PRIu64, status, culprits);
		for (size_t i = 0; !status && i < count; i++)
			printf(" %d %" PRIu64 " %" PRIu32, encodings[i].counter, encodings[i].code,
			       encodings[i].group);
		putchar('\n');
	}
	return 0;
}
