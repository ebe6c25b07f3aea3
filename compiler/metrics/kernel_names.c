#include "metrics/kernel_names.h"
#include "core/dialects/dialects.h"

#include <ctype.h>

static const struct kernel_name kernel_names[] = {
	{.name = "duration_time", .pmu = "tool"},
	{.name = "user_time", .pmu = "tool"},
	{.name = "system_time", .pmu = "tool"},
	{.name = "tsc", .pmu = "msr", .shows_pmu = true},
	{.name = "aperf", .pmu = "msr", .shows_pmu = true},
	{.name = "mperf", .pmu = "msr", .shows_pmu = true},
	{.name = "pperf", .pmu = "msr", .shows_pmu = true},
	{.name = "irperf", .pmu = "msr", .shows_pmu = true},
	{.name = "smi", .pmu = "msr", .shows_pmu = true},
	{.name = "cycles"},
	{.name = "cpu-cycles", .usual = "cycles"},
	{.name = "instructions"},
	{.name = "branches"},
	{.name = "branch-instructions", .usual = "branches"},
	{.name = "slots"},
	/* Arm's driver has these two in sysfs, and Linux's files use them without defining them. */
	{.name = "l2i_cache"},
	{.name = "l2i_cache_refill"},
	{.name = "cpu-clock", .pmu = "software"},
	{.name = "task-clock", .pmu = "software"},
	{.name = "page-faults", .pmu = "software"},
	{.name = "faults", .usual = "page-faults", .pmu = "software"},
	{.name = "minor-faults", .pmu = "software"},
	{.name = "major-faults", .pmu = "software"},
	{.name = "alignment-faults", .pmu = "software"},
	{.name = "emulation-faults", .pmu = "software"},
	{.name = "context-switches", .pmu = "software"},
	{.name = "cs", .usual = "context-switches", .pmu = "software"},
	{.name = "cgroup-switches", .pmu = "software"},
	{.name = "cpu-migrations", .pmu = "software"},
	{.name = "migrations", .usual = "cpu-migrations", .pmu = "software"},
};

static const char *const core_prefixes[] = {
	"topdown-", "cycles-", "tx-",      "el-", "mem-", "ref-",  "bus-",  "branch-",
	"cache-",   "idle-",   "stalled-", "L1-", "LLC-", "dTLB-", "iTLB-", "node-",
};

static const char *const literals[] = {
	"core_wide", "has_pmem",     "num_cores", "num_cpus",        "num_cpus_online", "num_dies",
	"slots",     "num_packages", "smt_on",    "system_tsc_freq", "target_cpu",
};

const struct kernel_name *kernel_name_find(struct text name)
{
	for (size_t i = 0; name.length && i < COUNT_OF(kernel_names); i++) {
		if (kernel_names[i].name[0] == (name.at[0] | 0x20) &&
		    text_is(name, kernel_names[i].name))
			return &kernel_names[i];
	}
	return NULL;
}

static const char *core_prefix_of(struct text name)
{
	for (size_t i = 0; i < COUNT_OF(core_prefixes); i++) {
		if (text_starts_with(name, core_prefixes[i]))
			return core_prefixes[i];
	}
	return NULL;
}

bool is_core_alias(struct text name)
{
	return core_prefix_of(name);
}

void spell_as_kernel(char *name, size_t length)
{
	const char *prefix = core_prefix_of((struct text){name, length});

	for (size_t i = 0; i < length; i++)
		name[i] = (char)(prefix && *prefix ? *prefix++ : tolower((unsigned char)name[i]));
}

bool is_literal(struct text name)
{
	for (size_t i = 0; i < COUNT_OF(literals); i++) {
		if (text_is(name, literals[i]))
			return true;
	}
	return false;
}

bool is_generic_name(struct text name)
{
	struct evcc_request request = {.name = name.at, .length = name.length};
	const struct evcc_spec no_terms = {0};
	struct evcc_naming naming = {0};

	return !evcc_take_generic_name(&request, &no_terms, &naming);
}
