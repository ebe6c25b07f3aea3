/* Print what the core says about every name of every CPU, for comparison between builds. */
#include <evcc.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_encoding(const struct evcc_encoding *encoding)
{
	printf(" %s %" PRIx32 " %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx32 " %" PRIu64
	       " %" PRIx64 " %d",
	       encoding->name, encoding->type, encoding->config, encoding->config1, encoding->code,
	       encoding->mask, encoding->period, encoding->counters, encoding->counter);
	for (size_t i = 0; i < encoding->register_count; i++)
		printf(" %s=%" PRIx64, encoding->registers[i].name, encoding->registers[i].value);
}

static void print_spec(const struct evcc_cpu *cpu, const char *spec)
{
	struct evcc_encoding encoding;
	const int status = evcc_encode(cpu, spec, EVCC_REGISTERS, &encoding);
	char why[256];

	printf("%s %s %d", cpu->name, spec, status);
	if (!status)
		print_encoding(&encoding);
	else if (evcc_explain(cpu, spec, EVCC_REGISTERS, why, sizeof(why)))
		printf(" %s", why);
	putchar('\n');
}

static void print_entry(const struct evcc_cpu *cpu, const char *event,
			const struct evcc_event *entry)
{
	struct evcc_details details;
	char spec[600];

	if (entry->name[0])
		print_spec(cpu, entry->name);
	evcc_describe(cpu, entry, &details);
	snprintf(spec, sizeof(spec), "%s:5000000000:%" PRIu32 ":0:1", event, details.mask);
	spec[0] ^= spec[0] >= 'A' ? 0x20 : 0; /* another spelling */
	print_spec(cpu, spec);
}

static void print_cpu(const struct evcc_cpu *cpu)
{
	const char *pair[2] = {cpu->default_event};
	struct evcc_encoding encodings[2];
	uint64_t culprits;

	for (struct evcc_event event = {0}; evcc_event_next(cpu, &event);) {
		print_entry(cpu, event.name, &event);
		for (struct evcc_event mask = event; evcc_mask_next(cpu, &mask);)
			print_entry(cpu, event.name, &mask);
		pair[1] = event.name;
		if (event.index % 16)
			continue;
		if (!evcc_allocate(cpu, pair, 2, EVCC_REGISTERS, encodings, &culprits))
			print_encoding(&encodings[1]);
		printf(" %" PRIx64 "\n", culprits);
	}
	print_spec(cpu, "CPU_CYCLE");
	print_spec(cpu, "r1234567890");
}

int main(void)
{
	static const char *const ids[] = {"GenuineIntel-6-37-3", "AuthenticAMD-15-5-0",
					  "0x410fd070", "power6", "2964"};
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, &cpu); i++)
		print_cpu(&cpu);
	for (size_t i = 0; i < sizeof(ids) / sizeof(ids[0]); i++) {
		struct evcc_id id;
		size_t count;

		if (!evcc_id_parse(ids[i], &id) &&
		    !evcc_cpu_match(evcc_tables(), &id, &cpu, 1, &count))
			printf("%s is %s\n", ids[i], cpu.name);
	}
	return 0;
}
