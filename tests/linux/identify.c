/*
 * Detect a made-up machine, and print its ids and then its CPUs.
 * usage: identify ROOT [PLATFORM BASE_PLATFORM] | identify ROOT LEAF=EAX,EBX,ECX,EDX... | identify
 */
#include "linux/detect/machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **leaves;

static void listed_cpuid(uint32_t leaf, uint32_t registers[4])
{
	printf("leaf %" PRIx32 "\n", leaf);
	memset(registers, 0, 4 * sizeof(*registers));
	for (char **text = leaves; *text; text++) {
		char *at;

		if (strtoul(*text, &at, 16) != leaf)
			continue;
		for (size_t i = 0; i < 4 && *at; i++)
			registers[i] = (uint32_t)strtoul(at + 1, &at, 16);
	}
}

int main(int argc, char **argv)
{
	const struct evcc_options where = {.root = argv[1]};
	struct evcc_machine machine;
	struct evcc_cpu cpus[EVCC_MAX_CORES];
	size_t count;
	int status;

	leaves = argv + 2;
	if (argc == 1)
		evcc_read_machine(NULL, &machine);
	else if (argc > 2 && strchr(argv[2], '='))
		evcc_read_cpuid(listed_cpuid, &machine);
	else
		evcc_read_cpuinfo(&where, argv[2], argc > 2 ? argv[3] : NULL, &machine);
	for (size_t i = 0; i < machine.count; i++) {
		const struct evcc_id *id = &machine.cores[i].id;

		printf("id %s", id->name);
		for (size_t j = 0; j < 5; j++)
			printf("|%" PRIx64, id->fields[j]);
		putchar('\n');
	}
	if (argc == 1)
		status = evcc_cpu_detect(evcc_tables(), cpus);
	else
		status = evcc_match_machine(evcc_tables(), &where, &machine, cpus, 1, &count);
	printf("one %s\n", evcc_strerror(status));
	evcc_match_machine(evcc_tables(), &where, &machine, cpus, EVCC_MAX_CORES, &count);
	for (size_t i = 0; i < count; i++)
		printf("cpu %s|%s|%" PRIu32 "|%" PRIx32 "|%" PRIx32 "\n", cpus[i].name, cpus[i].pmu,
		       cpus[i].counters, cpus[i].missing, cpus[i].ibs);
	return 0;
}
