/* Print what the library says of every name in the linked tables, for trees.py to read. */
#include <evcc.h>

#include <inttypes.h>
#include <stdio.h>

static void dump_name(const struct evcc_cpu *cpu, const struct evcc_event *listed)
{
	struct evcc_event found = *listed;
	struct evcc_encoding encoding;
	struct evcc_details details;
	const int find_status = evcc_event_find(cpu, listed->name, &found);
	const int status = evcc_encode(cpu, listed->name, 0, &encoding);

	evcc_describe(cpu, &found, &details);
	printf("%s\t%s\t%" PRIu32 "\t%d\t%d\t", cpu->name, listed->name, cpu->counters, find_status,
	       status);
	printf("%" PRIu64 "\t%" PRIu32 "\t%" PRIu32 "\t%" PRIu64 "\t", details.code, details.mask,
	       details.minimum, details.counters);
	printf("%" PRIu32 "\t%" PRIu64 "\t%d\t%s\n", encoding.type, encoding.config,
	       encoding.precise, details.description);
}

int main(void)
{
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, &cpu); i++) {
		struct evcc_event event = {0};

		while (evcc_event_next(&cpu, &event)) {
			struct evcc_event mask = event;

			dump_name(&cpu, &event);
			while (evcc_mask_next(&cpu, &mask)) {
				if (mask.name[0])
					dump_name(&cpu, &mask);
			}
		}
	}
	return 0;
}
