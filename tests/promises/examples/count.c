/* Count a region of code: the events named as arguments, or else the best clock there is. */
#include <evcc/linux.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, const char *argv[])
{
	struct evcc_counters *counters;
	struct evcc_error error;
	struct evcc_count count;

	if (evcc_counters_open(evcc_tables(), argv + 1, argc - 1, NULL, &counters, &error)) {
		fprintf(stderr, "%s\n%s\n", error.message, error.remedy);
		return 1;
	}
	evcc_counters_start(counters);
	for (volatile int i = 0; i < 1000000; i++) /* the region */
		continue;
	evcc_counters_stop(counters);
	for (size_t i = 0; evcc_counters_read(counters, i, &count) == 0; i++)
		printf("%" PRIu64 " %s\n", count.value, count.event->label);
	evcc_counters_close(counters);
}
