/*
 * Print all that some tables hold, through the interface of release 0.1.0.
 * usage: survey ID...
 */
#include <evcc.h>

#include <inttypes.h>
#include <stdio.h>

static void show_event(const struct evcc_cpu *cpu, const struct evcc_event *event)
{
	struct evcc_encoding encoding;
	struct evcc_details details;

	evcc_describe(cpu, event, &details);
	printf("  '%s' '%s' code %#" PRIx64 " mask %#" PRIx32 " minimum %" PRIu32, event->name,
	       details.description, details.code, details.mask, details.minimum);
	if (evcc_encode(cpu, event->name, EVCC_REGISTERS, &encoding)) {
		puts(details.withheld[0] ? " withheld" : " refused");
		return;
	}
	printf(" counters %#" PRIx64 " period %" PRIu64 " precise %d", encoding.counters,
	       encoding.period, encoding.precise);
	if (encoding.has_config)
		printf(" pmu '%s' config %#" PRIx64, encoding.pmu, encoding.config);
	for (size_t i = 0; i < encoding.register_count; i++)
		printf(" %s %#" PRIx64, encoding.registers[i].name, encoding.registers[i].value);
	putchar('\n');
}

static void show_cpu(const struct evcc_cpu *cpu)
{
	struct evcc_event event = {0};

	printf("%s '%s' '%s' default '%s' number %d counters %d\n", cpu->name, cpu->title,
	       cpu->manual, cpu->default_event, (int)cpu->number, (int)cpu->counters);
	while (evcc_event_next(cpu, &event)) {
		struct evcc_event mask = event;

		show_event(cpu, &event);
		while (evcc_mask_next(cpu, &mask))
			show_event(cpu, &mask);
	}
}

int main(int argc, char **argv)
{
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, &cpu); i++)
		show_cpu(&cpu);
	for (int i = 1; i < argc; i++) {
		struct evcc_id id;
		size_t count;

		if (evcc_id_parse(argv[i], &id))
			return 1;
		printf("%s is %s\n", argv[i],
		       evcc_cpu_match(evcc_tables(), &id, &cpu, 1, &count) ? "unknown" : cpu.name);
	}
	return 0;
}
