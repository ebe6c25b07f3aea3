/* Print how every event of the linked tables encodes: to be sampled if it can be, else counted. */
#include <evcc.h>
#include <inttypes.h>
#include <stdio.h>

int main(void)
{
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, &cpu); i++) {
		for (struct evcc_event event = {0}; evcc_event_next(&cpu, &event);) {
			struct evcc_encoding encoding;
			int status = evcc_encode(&cpu, event.name, 0, &encoding);

			if (status == EVCC_BAD_SPEC)
				status = evcc_encode(&cpu, event.name, EVCC_COUNTING, &encoding);
			printf("%s %s %d %#" PRIx64 " %#" PRIx64 " %d %" PRIu64 " %#" PRIx64 "\n",
			       cpu.name, event.name, status, encoding.config, encoding.config1,
			       encoding.precise, encoding.period, encoding.counters);
		}
	}
	return 0;
}
