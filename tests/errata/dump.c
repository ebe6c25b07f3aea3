/* Print every uncore event of the linked tables, as a line of tab-separated columns. */
#include <evcc/uncore.h>
#include <inttypes.h>
#include <stdio.h>

int main(void)
{
	const struct evcc_db *db = evcc_tables();
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(db, i, &cpu); i++) {
		for (struct evcc_uncore event = {0}; evcc_uncore_next(db, &cpu, &event);) {
			printf("%s\t%s\t%s\t%d\t%s", cpu.name, event.name, event.pmu,
			       event.per_package, event.withheld);
			for (size_t j = 0; j < event.term_count; j++)
				printf("\t%s=%" PRIu64, event.terms[j].name, event.terms[j].value);
			putchar('\n');
		}
	}
	return 0;
}
