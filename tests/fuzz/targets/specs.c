/* The first line is a CPU's name or an id, and the rest are specs. */
#include "fuzz.h"

#include <evcc/spec.h>
#include <evcc/uncore.h>

#define MOST_SPECS 12

static void require_same(const struct evcc_encoding *a, const struct evcc_encoding *b)
{
	REQUIRE(a->type == b->type && a->config == b->config && a->config1 == b->config1);
	REQUIRE(a->has_config == b->has_config && a->period == b->period);
	REQUIRE(a->precise == b->precise && a->marks == b->marks && a->cmask == b->cmask);
	REQUIRE(a->exclude_kernel == b->exclude_kernel && a->exclude_user == b->exclude_user);
	REQUIRE(a->code == b->code && a->mask == b->mask && a->group == b->group);
	REQUIRE(a->counters == b->counters && a->counter == b->counter);
	REQUIRE(!strcmp(a->name, b->name) && !strcmp(a->pmu, b->pmu));
	REQUIRE(a->register_count == b->register_count);
	for (size_t i = 0; i < a->register_count; i++)
		REQUIRE(a->registers[i].value == b->registers[i].value);
}

/* Each event of a list lies within it, and is printed to the length that is promised. */
static void check_list(const char *text)
{
	struct evcc_list list = {.rest = text};
	char cut[24];

	while (evcc_list_next(&list)) {
		const size_t length = evcc_list_print(&list, cut, sizeof(cut));

		REQUIRE(list.event >= text && list.length <= strlen(list.event));
		REQUIRE(strlen(cut) == (length < sizeof(cut) ? length : sizeof(cut) - 1));
	}
}

/* An uncore name is found by itself alone, and asking only whether it is there agrees. */
static void check_uncore_name(const struct evcc_cpu *cpu, const char *name)
{
	struct evcc_uncore event;
	const int status = evcc_uncore_find(cpu->db, cpu, name, strlen(name), &event);

	REQUIRE(status || evcc_uncore_find(cpu->db, cpu, name, strlen(name), NULL) == 0);
	REQUIRE(status || (strlen(event.name) == strlen(name) && !event.withheld[0]));
}

void check_spec(const struct evcc_cpu *cpu, const char *spec, unsigned flags)
{
	struct evcc_encoding fast;
	struct evcc_encoding slow;
	struct evcc_spec parsed;
	const int status = evcc_encode(cpu, spec, flags, &fast);

	check_list(spec);
	evcc_spec_parse(spec, &parsed);
	REQUIRE(evcc_encode_spec(cpu, &parsed, flags, &slow) == status);
	require_same(&fast, &slow);
	if (status) {
		REQUIRE(!fast.has_config);
		return;
	}
	REQUIRE(fast.has_config || flags & EVCC_REGISTERS);
	REQUIRE(!fast.exclude_kernel || !fast.exclude_user ||
		fast.options & EVCC_OPTION_HYPERVISOR);
	REQUIRE(flags & EVCC_COUNTING ? !fast.period : fast.period && fast.period >= fast.minimum);
}

static void check_explanation(const struct evcc_cpu *cpu, const char *spec, unsigned flags)
{
	struct evcc_encoding encoding;
	char cut[24];
	const size_t length = evcc_explain(cpu, spec, flags, cut, sizeof(cut));

	REQUIRE(!evcc_encode(cpu, spec, flags, &encoding) == !length);
	REQUIRE(strlen(cut) == (length < sizeof(cut) ? length : sizeof(cut) - 1));
}

static void check_allocation(const struct evcc_cpu *cpu, const char *const *specs, size_t count,
			     unsigned flags)
{
	struct evcc_encoding encodings[MOST_SPECS];
	uint64_t culprits;
	uint64_t taken = 0;
	uint32_t group = 0;
	char cut[40];
	const int status = evcc_allocate(cpu, specs, count, flags, encodings, &culprits);

	REQUIRE(!status == !culprits && !(culprits >> count));
	for (size_t i = 0; !status && i < count; i++) {
		if (encodings[i].counter < 0)
			continue;
		REQUIRE((encodings[i].counters & ~taken) >> encodings[i].counter & 1);
		/* A raw code is in no POWER group, and may stand beside any. */
		group = group ? group : encodings[i].group;
		REQUIRE(!encodings[i].group || encodings[i].group == group);
		taken |= UINT64_C(1) << encodings[i].counter;
	}
	REQUIRE(!status ==
		!evcc_explain_allocation(cpu, specs, count, flags, encodings, cut, sizeof(cut)));
	REQUIRE(!evcc_encode_all(cpu, specs, count, flags, encodings, NULL) || status);
}

void check_spec_lines(const struct evcc_cpu *cpu, struct text lines)
{
	const unsigned flags = lines.length % 4;
	const size_t choice = lines.length / 4;
	char *specs[MOST_SPECS];
	size_t count = 0;
	struct text line;

	/* Each has an allocation of its exact size, so that a read past its end shows. */
	while (count < MOST_SPECS && lines.length && text_split(&lines, '\n', &line))
		specs[count++] = must(strndup(line.at, line.length));
	/* To explain is to search for near names, which is slow, so each input does it once. */
	if (count && choice % 2)
		check_allocation(cpu, (const char *const *)specs, count, flags);
	else if (count)
		check_explanation(cpu, specs[choice / 2 % count], flags);
	for (size_t i = 0; i < count; i++) {
		check_spec(cpu, specs[i], flags);
		check_uncore_name(cpu, specs[i]);
		free(specs[i]);
	}
}

void fuzz_specs(struct text input)
{
	const struct fixed *fixed = fixed_events(getenv("EVCC_FUZZ_EVENTS"));
	const size_t cpu_count = fixed->job.database.cpus.count;
	const struct evcc_db *db = fixed->db;
	struct evcc_cpu cpu;
	struct evcc_id id;
	struct text first;
	size_t matches;
	char *name;

	if (!input.length || !text_split(&input, '\n', &first))
		return;
	name = must(strndup(first.at, first.length));
	if (evcc_cpu_find(db, name, &cpu) &&
	    (evcc_id_parse(name, &id) || evcc_cpu_match(db, &id, &cpu, 1, &matches)))
		REQUIRE(!evcc_cpu_at(db, (unsigned char)name[0] % cpu_count, &cpu));
	free(name);
	check_spec_lines(&cpu, input);
}
