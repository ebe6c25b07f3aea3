/* Print the CPU that each id matches. */
#include <evcc.h>

#include <stdio.h>

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		struct evcc_cpu cpu;
		struct evcc_id id;
		size_t count;

		if (evcc_id_parse(argv[i], &id))
			puts("bad id");
		else if (evcc_cpu_match(evcc_tables(), &id, &cpu, 1, &count))
			puts("unknown CPU");
		else
			puts(cpu.name);
	}
	return 0;
}
