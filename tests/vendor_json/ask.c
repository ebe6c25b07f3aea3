/* Print the CPUs that each id on standard input matches, as NAME=PMU. */
#include <evcc.h>

#include <stdio.h>

int main(void)
{
	char text[128];

	while (scanf("%127s", text) == 1) {
		struct evcc_cpu cpus[4];
		struct evcc_id id;
		size_t count = 0;

		if (evcc_id_parse(text, &id))
			return 1;
		evcc_cpu_match(evcc_tables(), &id, cpus, 4, &count);
		for (size_t i = 0; i < count; i++)
			printf("%s=%s ", cpus[i].name, cpus[i].pmu);
		putchar('\n');
	}
	return 0;
}
