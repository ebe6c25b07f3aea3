/* Finding the tables for the machine that the program runs on. */
#include "core/match.h"
#include "core/tables.h"
#include "linux/detect/machine.h"

#include <string.h>
#include <sys/auxv.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>

static void run_cpuid(uint32_t leaf,
		      uint32_t registers[4]) // NOLINT(readability-non-const-parameter)
{
	__cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

/* An x86 describes itself, unless /proc is that of a machine of another architecture. */
static void ask_machine(const struct evcc_options *where, struct evcc_machine *machine)
{
	machine->count = 0;
	if (where && (where->root || where->procfs))
		evcc_read_cpuinfo(where, NULL, NULL, machine);
	if (!machine->count && !(where && where->root))
		evcc_read_cpuid(run_cpuid, machine);
}
#else
static void ask_machine(const struct evcc_options *where, struct evcc_machine *machine)
{
	if (where && where->root)
		evcc_read_cpuinfo(where, NULL, NULL, machine);
	else
		evcc_read_cpuinfo(where, (const char *)getauxval(AT_PLATFORM),
				  (const char *)getauxval(AT_BASE_PLATFORM), machine);
}
#endif

void evcc_read_machine(const struct evcc_options *where, struct evcc_machine *machine)
{
	memset(machine->cores, 0, sizeof(*machine->cores));
	if (where && where->id) {
		machine->count = 1;
		machine->cores->id = *where->id;
		machine->cores->pmu = "";
	} else {
		ask_machine(where, machine);
	}
}

/*
 * A hybrid model may be sold or booted with one kind of core, and a table may know nothing of the
 * kinds. So where the kernel names the kinds, it decides. Returns the new count.
 */
static size_t follow_kernel_kinds(const struct evcc_options *where, struct evcc_cpu *cpus,
				  size_t count)
{
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
	struct evcc_cpu kinds[EVCC_MAX_CORES];
	const size_t pmu_count = evcc_core_pmus(where, pmus);
	size_t kept = 0;

	for (size_t i = 0; i < pmu_count; i++) {
		size_t at = 0;

		while (at < count && cpus[at].pmu[0] && strcmp(cpus[at].pmu, pmus[i].name) != 0)
			at++;
		if (at == count || !strcmp(pmus[i].name, "cpu"))
			continue;
		kinds[kept] = cpus[at];
		kinds[kept++].pmu = evcc_keep_pmu_name(pmus[i].name);
	}
	memcpy(cpus, kinds, kept * sizeof(*cpus));
	return kept ? kept : count;
}

static int match_x86(const struct evcc_db *db, const struct evcc_options *where,
		     const struct evcc_core *core, struct evcc_cpu *cpus, size_t *count)
{
	const int status = evcc_cpu_match(db, &core->id, cpus, EVCC_MAX_CORES, count);

	if (status)
		return status;
	/* Hybrids came with version 5 of Intel's PMU. Others are spared the look at sysfs. */
	if (cpus->pmu[0] || core->id.fields[EVCC_X86_PERFMON] >= 5)
		*count = follow_kernel_kinds(where, cpus, *count);
	/* CPUID spoke for the core that it ran on, so it says nothing of the other kinds. */
	if (*count > 1)
		return 0;
	if (core->counters)
		cpus->counters = core->counters < 32 ? core->counters : 32;
	cpus->missing |= core->missing & ~(UINT32_C(1) << EVCC_FALLBACK_BIT);
	cpus->ibs = core->ibs;
	return 0;
}

static bool is_pmuv3(const char *driver)
{
	return !strncmp(driver, "armv8_", 6) || !strncmp(driver, "armv9_", 6);
}

/* "event=0x4005" */
static void take_common_event(void *context, const char *text)
{
	uint64_t *listed = context;
	uint64_t code;

	if (strncmp(text, "event=0x", 8) != 0)
		return;
	text += 8;
	if (evcc_take_digits(&text, 16, &code) && evcc_is_common_code(code))
		listed[code >> 14] |= UINT64_C(1) << (code & 0x3f);
}

/*
 * arm_pmuv3.c lists the common events that the core has; another opens and reads 0. It lists only
 * those that it has a name for, and older kernels name fewer. So a core's own table is believed
 * about any code above the last one listed.
 */
void evcc_find_missing_common(const struct evcc_options *where, const char *pmu,
			      struct evcc_cpu *cpu)
{
	uint64_t listed[2] = {0, 0};

	if (is_pmuv3(pmu))
		evcc_pmu_texts(where, pmu, "events", take_common_event, listed);
	if (!listed[0])
		return;
	cpu->missing_common[0] = ~listed[0];
	if (cpu->missing >> EVCC_FALLBACK_BIT)
		cpu->missing_common[1] = ~listed[1];
	else
		cpu->missing_common[0] &= UINT64_MAX >> __builtin_clzll(listed[0]);
}

void evcc_learn_from_driver(struct evcc_id *id, const char *driver)
{
	if (id->kind == EVCC_ID_ARM && id->fields[EVCC_ARM_BITS] == 64 && driver[0])
		id->fields[EVCC_ARM_OWN_PMU] = !is_pmuv3(driver);
}

static int match_core(const struct evcc_db *db, const struct evcc_options *where, struct evcc_id id,
		      const char *driver, struct evcc_cpu *cpu)
{
	size_t matches;
	int status;

	evcc_learn_from_driver(&id, driver);
	status = evcc_cpu_match(db, &id, cpu, 1, &matches);
	if (!status)
		evcc_find_missing_common(where, driver, cpu);
	return status;
}

/* One unknown kind makes the machine unknown: a part of the answer would count too little. */
static int match_each_core(const struct evcc_db *db, const struct evcc_options *where,
			   const struct evcc_machine *machine, struct evcc_cpu *cpus)
{
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
	const size_t pmu_count = evcc_core_pmus(where, pmus);

	for (size_t i = 0; i < machine->count; i++) {
		const struct evcc_core *core = &machine->cores[i];
		const char *driver = core->pmu[0] || !pmu_count ? core->pmu : pmus->name;
		const int status = match_core(db, where, core->id, driver, &cpus[i]);

		if (status)
			return status;
		/* A cluster that is offline has a PMU, though /proc/cpuinfo leaves it out. */
		if (machine->count > 1 || pmu_count > 1)
			cpus[i].pmu = core->pmu;
	}
	if (machine->count)
		return 0;
	return evcc_cpu_at(db, 0, cpus) == EVCC_BAD_TABLES ? EVCC_BAD_TABLES : EVCC_UNKNOWN_CPU;
}

int evcc_match_machine(const struct evcc_db *db, const struct evcc_options *where,
		       const struct evcc_machine *machine, struct evcc_cpu *cpus, size_t capacity,
		       size_t *count)
{
	struct evcc_cpu found[EVCC_MAX_CORES];
	size_t kinds = machine->count;
	const int status = kinds && machine->cores->id.kind == EVCC_ID_X86
				   ? match_x86(db, where, machine->cores, found, &kinds)
				   : match_each_core(db, where, machine, found);

	*count = status ? 0 : kinds;
	for (size_t i = 0; i < *count && i < capacity; i++)
		cpus[i] = found[i];
	return *count > capacity ? EVCC_HYBRID : status;
}

int evcc_cpu_detect_with(const struct evcc_db *db, const struct evcc_options *options,
			 struct evcc_cpu *cpus, size_t capacity, size_t *count)
{
	struct evcc_machine machine;

	if (!db || !count || (!cpus && capacity))
		return EVCC_BAD_ARGUMENT;
	evcc_read_machine(options, &machine);
	return evcc_match_machine(db, options, &machine, cpus, capacity, count);
}

void evcc_share_hardware_facts(const struct evcc_options *where, const char *driver,
			       const struct evcc_cpu *own, struct evcc_cpu *other)
{
	other->pmu = own->pmu;
	other->missing |= own->missing & ~(UINT32_C(1) << EVCC_FALLBACK_BIT);
	other->ibs = own->ibs;
	evcc_find_missing_common(where, driver, other);
}

size_t evcc_cpu_others(const struct evcc_options *options, const struct evcc_cpu *cpu,
		       struct evcc_cpu *others, size_t capacity)
{
	struct evcc_machine machine;
	struct evcc_core *core = machine.cores;
	uint32_t cursor = 0;
	size_t count = 0;

	evcc_read_machine(options, &machine);
	if (!machine.count)
		return 0;
	for (size_t i = 0; i < machine.count; i++) {
		if (!strcmp(machine.cores[i].pmu, cpu->pmu))
			core = &machine.cores[i];
	}
	evcc_learn_from_driver(&core->id, core->pmu);
	while (count < capacity && evcc_next_match(cpu, &core->id, &cursor, &others[count]))
		evcc_share_hardware_facts(options, core->pmu, cpu, &others[count++]);
	return count;
}

int evcc_cpu_detect_all(const struct evcc_db *db, struct evcc_cpu *cpus, size_t capacity,
			size_t *count)
{
	return evcc_cpu_detect_with(db, NULL, cpus, capacity, count);
}

int evcc_cpu_detect(const struct evcc_db *db, struct evcc_cpu *cpu)
{
	size_t count;

	return evcc_cpu_detect_all(db, cpu, 1, &count);
}
