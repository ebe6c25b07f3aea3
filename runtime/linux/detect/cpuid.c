/* Identifying an x86. Each CPUID traps in a guest, so only the leaves that matter are read. */
#include "linux/detect/machine.h"

#include <string.h>

enum cpuid_register {
	CPUID_EAX,
	CPUID_EBX,
	CPUID_ECX,
	CPUID_EDX
};

/* Only the Pentium 4 needs this: two threads split its counters between them. */
static uint32_t threads_per_core(evcc_cpuid_function *cpuid, uint32_t last_leaf,
				 const uint32_t features[4])
{
	const bool has_count = features[CPUID_EDX] >> 28 & 1;
	const uint32_t threads = has_count ? features[CPUID_EBX] >> 16 & 0xff : 1;
	uint32_t caches[4] = {0};

	if (threads > 1 && last_leaf >= 4)
		cpuid(4, caches);
	return threads / ((caches[CPUID_EAX] >> 26) + 1);
}

static void read_intel_pmu(evcc_cpuid_function *cpuid, struct evcc_core *core)
{
	uint32_t perfmon[4];
	uint32_t listed;

	cpuid(0xa, perfmon);
	core->id.fields[EVCC_X86_PERFMON] = perfmon[CPUID_EAX] & 0xff;
	if (!core->id.fields[EVCC_X86_PERFMON])
		return;
	core->counters = perfmon[CPUID_EAX] >> 8 & 0xff;
	/* An event past the length of the list in EBX is missing too. */
	listed = perfmon[CPUID_EAX] >> 24;
	core->missing = perfmon[CPUID_EBX] | (listed < 32 ? UINT32_MAX << listed : 0);
}

/* AMD answers a leaf that it lacks with zeros, so there is no need to ask for the last one. */
static void read_amd_pmu(evcc_cpuid_function *cpuid, struct evcc_core *core)
{
	uint32_t features[4];
	uint32_t answer[4];

	cpuid(0x80000001, features);
	if (features[CPUID_ECX] >> 10 & 1) {
		cpuid(0x8000001b, answer);
		core->ibs = answer[CPUID_EAX] & 1 ? answer[CPUID_EAX] : 0x7;
	}
	if (!(features[CPUID_ECX] >> 23 & 1)) /* the core counter extension */
		return;
	core->counters = 6;
	if (core->id.fields[EVCC_X86_FAMILY] < 0x19)
		return;
	cpuid(0x80000022, answer);
	if (answer[CPUID_EAX] & 1) /* version 2 of the PMU gives the number */
		core->counters = answer[CPUID_EBX] & 0xf;
}

bool evcc_has_amd_pmu(const struct evcc_id *id)
{
	return !strcmp(id->name, "AuthenticAMD") || !strcmp(id->name, "HygonGenuine");
}

void evcc_read_cpuid(evcc_cpuid_function *cpuid, struct evcc_machine *machine)
{
	struct evcc_core *core = machine->cores;
	uint64_t *fields = core->id.fields;
	uint32_t vendor[4];
	uint32_t features[4];
	uint32_t signature;

	memset(core, 0, sizeof(*core));
	machine->count = 1;
	core->pmu = "";
	core->id.kind = EVCC_ID_X86;
	cpuid(0, vendor);
	for (unsigned i = 0; i < 4; i++) {
		core->id.name[i] = (char)(vendor[CPUID_EBX] >> 8 * i);
		core->id.name[i + 4] = (char)(vendor[CPUID_EDX] >> 8 * i);
		core->id.name[i + 8] = (char)(vendor[CPUID_ECX] >> 8 * i);
	}
	cpuid(1, features);
	signature = features[CPUID_EAX];
	fields[EVCC_X86_FAMILY] = signature >> 8 & 0xf;
	if (fields[EVCC_X86_FAMILY] == 0xf)
		fields[EVCC_X86_FAMILY] += signature >> 20 & 0xff;
	fields[EVCC_X86_MODEL] = signature >> 4 & 0xf;
	if (fields[EVCC_X86_FAMILY] >= 6)
		fields[EVCC_X86_MODEL] |= signature >> 12 & 0xf0;
	fields[EVCC_X86_STEPPING] = signature & 0xf;
	fields[EVCC_X86_THREADS] = 1;

	if (evcc_has_amd_pmu(&core->id)) {
		if (fields[EVCC_X86_FAMILY] >= 0x10)
			read_amd_pmu(cpuid, core);
	} else if (fields[EVCC_X86_FAMILY] == 0xf) {
		fields[EVCC_X86_THREADS] = threads_per_core(cpuid, vendor[CPUID_EAX], features);
	} else if (vendor[CPUID_EAX] >= 0xa) {
		read_intel_pmu(cpuid, core);
	}
}
