/* What formulas ask about the machine: perf's literals, and the CPU's id. */
#include "core/number.h"
#include "linux/metrics/meter.h"

#include <stdio.h>
#include <string.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

#define CPUS_DIRECTORY "/sys/devices/system/cpu/"

/* Each list has a second name, which older kernels have instead. */
static const char core_lists[2][24] = {"core_cpus_list", "thread_siblings_list"};
static const char die_lists[2][24] = {"die_cpus_list", "core_siblings_list"};
static const char package_lists[2][24] = {"package_cpus_list", "core_siblings_list"};

static bool read_siblings(const struct evcc_plan *plan, uint64_t cpu, const char names[2][24],
			  char list[EVCC_FILE_SIZE])
{
	for (size_t i = 0; i < 2; i++) {
		char file[40];

		snprintf(file, sizeof(file), "topology/%.23s", names[i]);
		if (evcc_cpu_text(&plan->options, cpu, file, list, EVCC_FILE_SIZE) && list[0])
			return evcc_is_cpu_list(list);
	}
	return false;
}

static bool read_cpu_list(const struct evcc_plan *plan, const char *path, char list[EVCC_FILE_SIZE])
{
	return evcc_file_text(&plan->options, path, list, EVCC_FILE_SIZE) && list[0] &&
	       evcc_is_cpu_list(list);
}

/* How many different lists of siblings the online CPUs have; with no names, how many CPUs. */
static bool count_units(const struct evcc_plan *plan, const char names[2][24], double *value)
{
	char online[EVCC_FILE_SIZE];
	char list[EVCC_FILE_SIZE];

	*value = 0;
	if (!read_cpu_list(plan, CPUS_DIRECTORY "online", online))
		return false;
	for (struct evcc_cpu_walk walk = {.rest = online}; evcc_next_cpu(&walk);) {
		if (names && !read_siblings(plan, walk.cpu, names, list))
			return false;
		*value += !names || evcc_first_cpu_where(list, online, true) == (int64_t)walk.cpu;
	}
	return true;
}

static bool count_present(const struct evcc_plan *plan, double *value)
{
	char present[EVCC_FILE_SIZE];

	if (!read_cpu_list(plan, CPUS_DIRECTORY "present", present))
		return false;
	for (struct evcc_cpu_walk walk = {.rest = present}; evcc_next_cpu(&walk);)
		*value = (double)walk.cpu + 1;
	return true;
}

static bool is_smt_on(const struct evcc_plan *plan, double *value)
{
	char active[8];
	double cores;
	double cpus;

	if (evcc_file_text(&plan->options, CPUS_DIRECTORY "smt/active", active, sizeof(active))) {
		*value = active[0] == '1';
		return true;
	}
	if (!count_units(plan, core_lists, &cores) || !count_units(plan, NULL, &cpus))
		return false;
	*value = cpus > cores;
	return true;
}

/* Whether all that runs on the measured cores is counted. */
static bool is_core_wide(const struct evcc_plan *plan, double *value)
{
	const char *chosen = plan->options.cpus ? plan->chosen : "";
	char list[EVCC_FILE_SIZE];

	*value = evcc_targets_cpus(plan) && !plan->cgroup;
	if (*value > 0 && plan->options.split == EVCC_BY_CPU) {
		const bool is_known = is_smt_on(plan, value);

		*value = 1 - *value;
		return is_known;
	}
	for (struct evcc_cpu_walk walk = {.rest = chosen}; evcc_next_cpu(&walk);) {
		if (!read_siblings(plan, walk.cpu, core_lists, list))
			return false;
		if (evcc_first_cpu_where(list, plan->chosen, false) >= 0)
			*value = 0;
	}
	return true;
}

static bool read_slots(const struct evcc_plan *plan, const struct evcc_kind *kind, double *value)
{
	char text[32];
	uint64_t slots;

	if (!evcc_pmu_text(&plan->options, evcc_pmu_of_kind(plan, kind), "caps/slots", text,
			   sizeof(text)) ||
	    !evcc_read_number(text, strlen(text), &slots))
		return false;
	*value = (double)slots;
	return slots;
}

/* Only root may read the table, but anyone may see that it is there. */
static void take_acpi_table(void *context, const char *name)
{
	if (!strcmp(name, "NFIT"))
		*(double *)context = 1;
}

/* model name	: Intel(R) Xeon(R) Gold 6130 CPU @ 2.10GHz */
static bool take_nominal_frequency(void *context, char *line)
{
	char *at = strstr(line, "@ ");
	char *unit = at ? strstr(at, "GHz") : NULL;
	double gigahertz;

	if (strncmp(line, "model name", 10) != 0)
		return true;
	if (unit)
		*unit = '\0';
	if (unit && unit > at + 2 && evcc_parse_scale(at + 2, &gigahertz))
		*(double *)context = gigahertz * 1e9;
	return false;
}

static bool read_tsc_frequency(const struct evcc_plan *plan, double *value)
{
	*value = 0;
	if (!evcc_is_intel(plan))
		return false;
#if defined(__x86_64__) || defined(__i386__)
	if (!plan->options.id && !plan->options.root) {
		unsigned denominator;
		unsigned numerator;
		unsigned crystal;
		unsigned unused;

		if (__get_cpuid(0x15, &denominator, &numerator, &crystal, &unused) && denominator)
			*value = (double)crystal * numerator / denominator;
	}
#endif
	if (*value <= 0)
		evcc_file_lines(&plan->options, "/proc/cpuinfo", take_nominal_frequency, value);
	return *value > 0;
}

bool evcc_literal_of(const struct evcc_plan *plan, const struct evcc_kind *kind, const char *name,
		     double *value)
{
	*value = 0;
	if (!strcmp(name, "#smt_on"))
		return is_smt_on(plan, value);
	if (!strcmp(name, "#core_wide"))
		return is_core_wide(plan, value);
	if (!strcmp(name, "#num_cpus"))
		return count_present(plan, value);
	if (!strcmp(name, "#num_cpus_online"))
		return count_units(plan, NULL, value);
	if (!strcmp(name, "#num_cores"))
		return count_units(plan, core_lists, value);
	if (!strcmp(name, "#num_dies"))
		return count_units(plan, die_lists, value);
	if (!strcmp(name, "#num_packages"))
		return count_units(plan, package_lists, value);
	if (!strcmp(name, "#slots"))
		return read_slots(plan, kind, value);
	if (!strcmp(name, "#system_tsc_freq"))
		return read_tsc_frequency(plan, value);
	if (!strcmp(name, "#has_pmem")) {
		evcc_directory_names(&plan->options, "/sys/firmware/acpi/tables", take_acpi_table,
				     value);
		return true;
	}
	*value = evcc_targets_cpus(plan);
	return !strcmp(name, "#target_cpu");
}

/* An id holds no revision, so this is the MIDR of the kind's first CPU. */
static bool read_midr(const struct evcc_plan *plan, const struct evcc_kind *kind, uint64_t *midr)
{
	const char *served = evcc_cpus_of_pmu(plan, evcc_pmu_of_kind(plan, kind));
	char text[EVCC_FILE_SIZE];

	if (!read_cpu_list(plan, CPUS_DIRECTORY "online", text))
		return false;
	return evcc_cpu_text(&plan->options,
			     (uint64_t)evcc_first_cpu_where(text, served ? served : text, true),
			     "regs/identification/midr_el1", text, sizeof(text)) &&
	       evcc_read_number(text, strlen(text), midr);
}

bool evcc_cpu_has_id(const struct evcc_plan *plan, const struct evcc_kind *kind, const char *text,
		     double *value)
{
	const uint64_t revision = 0xf0000f; /* the variant, then the revision */
	const uint64_t *own = kind->id.fields;
	struct evcc_id id;
	uint64_t wanted;
	uint64_t midr;

	*value = 0;
	if (evcc_id_parse(text, &id))
		return false;
	/* The first two fields are the family and model, or the implementer and part. */
	if (id.kind != kind->id.kind || id.fields[0] != own[0] || id.fields[1] != own[1])
		return true;
	if (id.kind == EVCC_ID_X86) {
		const uint64_t stepping = id.fields[EVCC_X86_STEPPING];

		*value = !strcmp(id.name, kind->id.name) &&
			 (stepping == UINT64_MAX || stepping == own[EVCC_X86_STEPPING]);
		return stepping == UINT64_MAX || own[EVCC_X86_STEPPING] != UINT64_MAX;
	}
	if (id.kind != EVCC_ID_ARM || !evcc_read_number(text, strlen(text), &wanted) ||
	    !read_midr(plan, kind, &midr) || (midr ^ wanted) & 0xff00fff0)
		return false;
	*value = (midr & revision) >= (wanted & revision);
	return true;
}
