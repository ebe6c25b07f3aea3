/* The promises of evcc.h, on the tree that test_interface.py makes. The argument names a case. */
#undef NDEBUG
#include <evcc.h>
#include <evcc/format.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static struct evcc_cpu cpu;

static bool same(const char *a, const char *b)
{
	return strcmp(a, b) == 0;
}

static void cpus(void)
{
	struct evcc_cpu other;

	assert(same(cpu.name, "i386/haswell") && same(cpu.title, "A core"));
	assert(same(cpu.default_event, "CYCLES") && same(cpu.pmu, "") && cpu.counters == 4);
	assert(!evcc_cpu_find(evcc_tables(), "I386/Haswell", &other) && same(other.name, cpu.name));
	assert(!evcc_cpu_find(evcc_tables(), "x/Twin", &other) && same(other.name, "x/Twin"));
	assert(evcc_cpu_find(evcc_tables(), "x/twin", &other) == EVCC_AMBIGUOUS);
	assert(evcc_cpu_find(evcc_tables(), "i386/has", &other) == EVCC_UNKNOWN_CPU);
	assert(evcc_cpu_find(evcc_tables(), "", &other) == EVCC_UNKNOWN_CPU);
	assert(!evcc_cpu_at(evcc_tables(), 2, &other));
	assert(evcc_cpu_at(evcc_tables(), 3, &other) == EVCC_UNKNOWN_CPU);
}

static void empty_cpu(void)
{
	struct evcc_event event = {0};

	assert(!evcc_cpu_find(evcc_tables(), "x/TWIN", &cpu));
	assert(!evcc_event_next(&cpu, &event));
	assert(evcc_event_find(&cpu, "CYCLES", &event) == EVCC_UNKNOWN_EVENT);
	assert(evcc_event_find(&cpu, "", &event) == EVCC_UNKNOWN_EVENT);
	assert(evcc_suggest(&cpu, "CYCLES", &event, 1) == 0);
}

static void lookup(void)
{
	struct evcc_event event;

	assert(!evcc_event_find(&cpu, "loads.HIT", &event));
	assert(evcc_event_find(&cpu, "", &event) == EVCC_UNKNOWN_EVENT);
	assert(evcc_event_find(&cpu, "LOADS:hit", &event) == EVCC_UNKNOWN_EVENT);
	assert(evcc_event_find(&cpu, "WIDE", &event) == EVCC_WITHHELD);
	assert(same(event.name, "LOADS.hit"));
}

static void iteration(void)
{
	struct evcc_event event = {0};
	struct evcc_details details;
	struct evcc_event other;

	assert(evcc_event_next(&cpu, &event) && same(event.name, "CYCLES"));
	other = event;
	assert(!evcc_mask_next(&cpu, &other));
	assert(evcc_event_next(&cpu, &event) && same(event.name, "LOADS"));
	other = event;
	assert(evcc_mask_next(&cpu, &other) && same(other.name, "LOADS.hit"));
	evcc_describe(&cpu, &other, &details);
	assert(same(details.description, "Hits") && details.code == 0x10 && details.mask == 1);
	assert(details.cmask == 2 && details.marks == (EVCC_INVERT | EVCC_EXCLUSIVE));
	assert(evcc_mask_next(&cpu, &other) && same(other.name, ""));
	assert(!evcc_mask_next(&cpu, &other));
	other = event;
	assert(evcc_alternative_next(&cpu, &other));
	evcc_describe(&cpu, &other, &details);
	assert(details.code == 0x11 && details.counters == 4);
	assert(!evcc_alternative_next(&cpu, &other));
	assert(evcc_event_next(&cpu, &event) && same(event.name, "WIDE"));
	evcc_describe(&cpu, &event, &details);
	assert(strstr(details.withheld, "value-too-wide: ") == details.withheld);
	assert(evcc_event_next(&cpu, &event) && !evcc_event_next(&cpu, &event));
}

static void statuses(void)
{
	struct evcc_encoding encoding;

	assert(!evcc_encode(&cpu, "LOADS", 0, &encoding) && encoding.config == 0x2800110);
	assert(evcc_encode(&cpu, "NOPE", 0, &encoding) == EVCC_UNKNOWN_EVENT);
	assert(encoding.type == EVCC_NO_TYPE && !encoding.config && !encoding.has_config);
	assert(evcc_encode(&cpu, "LOADS:nope", 0, &encoding) == EVCC_UNKNOWN_MASK);
	assert(evcc_encode(&cpu, "LOADS:1", 0, &encoding) == EVCC_BAD_PERIOD);
	assert(evcc_encode(&cpu, "LOADS:c=3", 0, &encoding) == EVCC_BAD_SPEC);
	assert(evcc_encode(&cpu, "WIDE", EVCC_REGISTERS, &encoding) == EVCC_WITHHELD);
	for (unsigned flag = EVCC_REGISTERS << 8; flag; flag <<= 1)
		assert(evcc_encode(&cpu, "LOADS", flag, &encoding) == EVCC_BAD_ARGUMENT);
	for (int status = EVCC_OK; status >= EVCC_SYSTEM; status--) {
		for (int other = status - 1; other >= EVCC_SYSTEM - 1; other--)
			assert(!same(evcc_strerror(status), evcc_strerror(other)));
	}
	assert(evcc_strerror(1)[0] && evcc_strerror(INT32_MIN)[0]);
}

static void no_perf_code(void)
{
	struct evcc_encoding encoding;

	assert(evcc_encode(&cpu, "OFFCORE", 0, &encoding) == EVCC_NO_PERF_CONFIG);
	assert(encoding.code == 0xb7 && encoding.type == EVCC_NO_TYPE && encoding.reason[0]);
	assert(!evcc_encode(&cpu, "OFFCORE", EVCC_REGISTERS, &encoding) && !encoding.has_config);
	assert(encoding.registers[0].value == 0x5300b7);
}

static void hardware_facts(void)
{
	struct evcc_encoding encoding;
	struct evcc_event event;

	cpu.counters = 8;
	cpu.missing = 1 << 2;
	assert(!evcc_encode(&cpu, "CYCLES", 0, &encoding) && encoding.counters == 0xff);
	cpu.missing = 1 << 3;
	assert(evcc_encode(&cpu, "CYCLES", 0, &encoding) == EVCC_UNAVAILABLE);
	assert(evcc_event_find(&cpu, "CYCLES", &event) == EVCC_UNAVAILABLE);
}

static void explain(void)
{
	char whole[256];
	char cut[256];
	const size_t length = evcc_explain(&cpu, "LOADS.hti%n", 0, whole, sizeof(whole));

	assert(length == strlen(whole) && strstr(whole, "'LOADS.hti%n'"));
	assert(evcc_explain(&cpu, "LOADS.hti%n", 0, NULL, 0) == length);
	for (size_t size = 1; size <= length + 1; size++) {
		memset(cut, '#', sizeof(cut));
		assert(evcc_explain(&cpu, "LOADS.hti%n", 0, cut, size) == length);
		assert(!memcmp(cut, whole, size - 1) && !cut[size - 1] && cut[size] == '#');
	}
	assert(evcc_explain(&cpu, "LOADS", 0, cut, sizeof(cut)) == 0 && !cut[0]);
	assert(evcc_explain(&cpu, "WIDE", 0, cut, sizeof(cut)) && strstr(cut, "value-too-wide"));
	assert(evcc_explain(&cpu, "OFFCORE", 0, cut, sizeof(cut)) && strstr(cut, "config1"));
	assert(evcc_explain(&cpu, "LOADS", 1U << 31, cut, sizeof(cut)) && strstr(cut, "flags"));
}

static void suggestions(void)
{
	struct evcc_event events[2] = {{0}};

	assert(evcc_suggest(&cpu, "loads.hti", events, 0) == 0 && !events[0].name);
	assert(evcc_suggest(&cpu, "loads.hti", events, 1) == 1 && !events[1].name);
	assert(same(events[0].name, "LOADS.hit"));
	assert(evcc_suggest(&cpu, "qqqqqqqqqqqqqq", events, 2) == 0);
}

static void ids(void)
{
	static const char *const bad[] = {"",     "GenuineIntel", "GenuineIntel-6", "-6-3C", "0x",
					  "0x1g", "0x1ffffffff",  "X-6-3C-1-1",     "X-A-1"};
	struct evcc_cpu found;
	struct evcc_id id;
	size_t count;

	for (size_t i = 0; i < sizeof(bad) / sizeof(bad[0]); i++)
		assert(evcc_id_parse(bad[i], &id) == EVCC_BAD_ARGUMENT);
	assert(!evcc_id_parse("0x410fd073", &id) && id.kind == EVCC_ID_ARM);
	assert(id.fields[EVCC_ARM_IMPLEMENTER] == 0x41 && id.fields[EVCC_ARM_PART] == 0xd07);
	assert(evcc_cpu_match(evcc_tables(), &id, &found, 1, &count) == EVCC_UNKNOWN_CPU && !count);
	assert(!evcc_id_parse("AuthenticAMD-25-21-b", &id) && same(id.name, "AuthenticAMD"));
	assert(id.fields[EVCC_X86_FAMILY] == 25 && id.fields[EVCC_X86_MODEL] == 0x21);
	assert(id.fields[EVCC_X86_STEPPING] == 11);
	assert(!evcc_id_parse("GenuineIntel-6-3C", &id));
	assert(!evcc_cpu_match(evcc_tables(), &id, &found, 1, &count) && count == 1);
	assert(same(found.name, "i386/haswell"));
	assert(evcc_cpu_match(evcc_tables(), &id, NULL, 0, &count) == EVCC_HYBRID && count == 1);
}

static void other_format(void)
{
	struct evcc_db db = *evcc_tables();

	db.format++;
	assert(evcc_cpu_find(&db, "i386/haswell", &cpu) == EVCC_BAD_TABLES);
	assert(evcc_cpu_at(&db, 0, &cpu) == EVCC_BAD_TABLES);
}

#define CASE(name)                \
	if (same(argv[1], #name)) \
	return name(), EXIT_SUCCESS

int main(int argc, char **argv)
{
	assert(argc == 2 && !evcc_cpu_find(evcc_tables(), "i386/haswell", &cpu));
	CASE(cpus);
	CASE(empty_cpu);
	CASE(lookup);
	CASE(iteration);
	CASE(statuses);
	CASE(no_perf_code);
	CASE(hardware_facts);
	CASE(explain);
	CASE(suggestions);
	CASE(ids);
	CASE(other_format);
	return EXIT_FAILURE;
}
