/* Print the CPU and the config that the installed tables give. usage: system_tables ID SPEC */
#include <evcc/linux.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;
	struct evcc_id id;
	size_t count;

	if (argc != 3 || evcc_id_parse(argv[1], &id) ||
	    evcc_cpu_match(evcc_system_tables(), &id, &cpu, 1, &count) ||
	    evcc_encode(&cpu, argv[2], EVCC_COUNTING, &encoding))
		return 1;
	printf("%s %#" PRIx64 "\n", cpu.name, encoding.config);
	return 0;
}
