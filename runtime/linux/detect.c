/* Finding the tables for the machine that the program runs on. */
#include "linux/machine.h"

#include <string.h>
#include <sys/auxv.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>

static void run_cpuid(uint32_t leaf,
		      uint32_t registers[4]) // NOLINT(readability-non-const-parameter)
{
	__cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

static void read_this_machine(struct evcc_machine *machine)
{
	evcc_read_cpuid(run_cpuid, machine);
}
#else
static void read_this_machine(struct evcc_machine *machine)
{
	evcc_read_cpuinfo(NULL, (const char *)getauxval(AT_PLATFORM),
			  (const char *)getauxval(AT_BASE_PLATFORM), machine);
}
#endif

void evcc_read_machine(const char *root, struct evcc_machine *machine)
{
	if (root)
		evcc_read_cpuinfo(root, NULL, NULL, machine);
	else
		read_this_machine(machine);
}

/*
 * A hybrid model may be sold or booted with one kind of core, and a table may know nothing of the
 * kinds. So where the kernel names the kinds, it decides. Returns the new count.
 */
static size_t follow_kernel_kinds(const char *root, struct evcc_cpu *cpus, size_t count)
{
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
	struct evcc_cpu kinds[EVCC_MAX_CORES];
	const size_t pmu_count = evcc_core_pmus(root, pmus);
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

static int match_x86(const struct evcc_db *db, const char *root, const struct evcc_core *core,
		     struct evcc_cpu *cpus, size_t *count)
{
	const int status = evcc_cpu_match(db, &core->id, cpus, EVCC_MAX_CORES, count);

	if (status)
		return status;
	/* Hybrids came with version 5 of Intel's PMU. Others are spared the look at sysfs. */
	if (cpus->pmu[0] || core->id.fields[EVCC_X86_PERFMON] >= 5)
		*count = follow_kernel_kinds(root, cpus, *count);
	/* CPUID spoke for the core that it ran on, so it says nothing of the other kinds. */
	if (*count > 1)
		return 0;
	if (core->counters)
		cpus->counters = core->counters < 32 ? core->counters : 32;
	cpus->missing |= core->missing & ~(UINT32_C(1) << EVCC_FALLBACK_BIT);
	cpus->ibs = core->ibs;
	return 0;
}

/* One unknown kind makes the machine unknown: a part of the answer would count too little. */
static int match_each_core(const struct evcc_db *db, const struct evcc_machine *machine,
			   struct evcc_cpu *cpus)
{
	for (size_t i = 0; i < machine->count; i++) {
		size_t matches;
		const int status = evcc_cpu_match(db, &machine->cores[i].id, &cpus[i], 1, &matches);

		if (status)
			return status;
		if (machine->count > 1)
			cpus[i].pmu = machine->cores[i].pmu;
	}
	if (machine->count)
		return 0;
	return evcc_cpu_at(db, 0, cpus) == EVCC_BAD_TABLES ? EVCC_BAD_TABLES : EVCC_UNKNOWN_CPU;
}

int evcc_match_machine(const struct evcc_db *db, const char *root,
		       const struct evcc_machine *machine, struct evcc_cpu *cpus, size_t capacity,
		       size_t *count)
{
	struct evcc_cpu found[EVCC_MAX_CORES];
	size_t kinds = machine->count;
	const int status = kinds && machine->cores->id.kind == EVCC_ID_X86
				   ? match_x86(db, root, machine->cores, found, &kinds)
				   : match_each_core(db, machine, found);

	*count = status ? 0 : kinds;
	for (size_t i = 0; i < *count && i < capacity; i++)
		cpus[i] = found[i];
	return *count > capacity ? EVCC_HYBRID : status;
}

int evcc_cpu_detect_all(const struct evcc_db *db, struct evcc_cpu *cpus, size_t capacity,
			size_t *count)
{
	struct evcc_machine machine;

	read_this_machine(&machine);
	return evcc_match_machine(db, NULL, &machine, cpus, capacity, count);
}

int evcc_cpu_detect(const struct evcc_db *db, struct evcc_cpu *cpu)
{
	size_t count;

	return evcc_cpu_detect_all(db, cpu, 1, &count);
}
