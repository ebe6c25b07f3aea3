/* Print the code of each event that is refused on the machine with this id. */
#include <evcc.h>

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	struct evcc_event event = {0};
	struct evcc_cpu cpu;
	struct evcc_id id;
	size_t count;

	if (argc != 2 || evcc_id_parse(argv[1], &id) ||
	    evcc_cpu_match(evcc_tables(), &id, &cpu, 1, &count))
		return 1;
	while (evcc_event_next(&cpu, &event)) {
		struct evcc_encoding encoding;
		struct evcc_details details;

		evcc_describe(&cpu, &event, &details);
		if (evcc_encode(&cpu, event.name, 0, &encoding))
			printf("0x%" PRIx64 "\n", details.code);
	}
	return 0;
}
