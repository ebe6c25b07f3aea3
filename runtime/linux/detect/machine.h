/* What a machine says about its cores, and the tables that fit them. */
#ifndef EVCC_LINUX_MACHINE_H
#define EVCC_LINUX_MACHINE_H

#include "linux/cpu_lists.h"
#include "linux/system_files.h"

#define EVCC_MAX_CORES 8

/* A PMU that serves some of the CPUs: Arm's, and those of a hybrid x86. */
struct evcc_core_pmu {
	char name[64];
	char cpus[1024];
};

/* Store up to EVCC_MAX_CORES of them, in the order of their first CPUs, and return how many. */
EVCC_INTERNAL size_t evcc_core_pmus(const struct evcc_options *where, struct evcc_core_pmu *pmus);

/* A kind of core. All kinds of a hybrid x86 share one id, and so one of these. */
struct evcc_core {
	struct evcc_id id;
	const char *pmu;                 /* on Arm, if sysfs has one for it; otherwise empty */
	uint32_t counters, missing, ibs; /* as in struct evcc_cpu; 0 where there is no answer */
};

struct evcc_machine {
	size_t count;
	struct evcc_core cores[EVCC_MAX_CORES];
};

/* Store EAX, EBX, ECX and EDX for subleaf 0. */
typedef void evcc_cpuid_function(uint32_t leaf, uint32_t registers[4]);

/* AMD's own CPUs, and Hygon's. */
EVCC_INTERNAL bool evcc_has_amd_pmu(const struct evcc_id *id);

EVCC_INTERNAL void evcc_read_cpuid(evcc_cpuid_function *cpuid, struct evcc_machine *machine);

/* Any architecture but x86. The platforms are AT_PLATFORM and AT_BASE_PLATFORM, or null. */
EVCC_INTERNAL void evcc_read_cpuinfo(const struct evcc_options *where, const char *platform,
				     const char *base_platform, struct evcc_machine *machine);

/* This machine, or else the one that the options describe. */
EVCC_INTERNAL void evcc_read_machine(const struct evcc_options *where,
				     struct evcc_machine *machine);

/* Complete an id by the name of its core's PMU in sysfs, which may be empty. */
EVCC_INTERNAL void evcc_learn_from_driver(struct evcc_id *id, const char *driver);

/* Fill in cpu->missing_common, if the PMU is Arm's. */
EVCC_INTERNAL void evcc_find_missing_common(const struct evcc_options *where, const char *pmu,
					    struct evcc_cpu *cpu);

/* What detection has learnt of the hardware holds for every table that matches it. */
EVCC_INTERNAL void evcc_share_hardware_facts(const struct evcc_options *where, const char *driver,
					     const struct evcc_cpu *own, struct evcc_cpu *other);

/* As evcc_cpu_detect_all, for that machine. */
EVCC_INTERNAL int evcc_match_machine(const struct evcc_db *db, const struct evcc_options *where,
				     const struct evcc_machine *machine, struct evcc_cpu *cpus,
				     size_t capacity, size_t *count);

/* A copy of a PMU's name that stays valid for ever; empty if too many are kept already. */
EVCC_INTERNAL const char *evcc_keep_pmu_name(const char *name);

#endif
