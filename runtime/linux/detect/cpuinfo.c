/* Identifying everything but x86. The keys in /proc/cpuinfo tell the architectures apart. */
#include "core/tables.h"
#include "linux/detect/machine.h"

#include <string.h>

struct cpuinfo {
	const struct evcc_options *where;
	struct evcc_machine *machine;
	struct evcc_id id;
	bool complete; /* `id` describes the whole machine */

	/* Arm describes each CPU. */
	uint64_t variant, processor; /* of the one that is being read */
	size_t pmu_count;
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
};

/* The value in "key : value", if the line has that key. */
static const char *cpuinfo_value(const char *line, const char *key)
{
	if (strncmp(line, key, strlen(key)) != 0)
		return NULL;
	line += strlen(key);
	line += strspn(line, " \t");
	return *line == ':' ? line + 1 + strspn(line + 1, " \t") : NULL;
}

static bool cpuinfo_number(const char *line, const char *key, uint64_t *number)
{
	const char *value = cpuinfo_value(line, key);

	if (!value || strncmp(value, "0x", 2) != 0)
		return value && evcc_take_digits(&value, 10, number);
	value += 2;
	return evcc_take_digits(&value, 16, number);
}

/* What follows a word anywhere in a line, or null. */
static const char *text_after(const char *line, const char *word)
{
	const char *found = strstr(line, word);

	return found ? found + strlen(word) : NULL;
}

static void add_core_once(struct evcc_machine *machine, const struct evcc_id *id, const char *pmu)
{
	struct evcc_core *core = machine->cores;

	for (; core < machine->cores + machine->count; core++) {
		if (!strcmp(core->pmu, pmu) &&
		    !memcmp(core->id.fields, id->fields, EVCC_ARM_REVISION * sizeof(id->fields[0])))
			return;
	}
	if (machine->count == EVCC_MAX_CORES)
		return;
	memset(core, 0, sizeof(*core));
	core->id = *id;
	core->pmu = evcc_keep_pmu_name(pmu);
	machine->count++;
}

/* "CPU part" comes first, and has added the core. A kind has the revision of its first CPU. */
static void take_arm_revision(struct cpuinfo *info, const char *line)
{
	struct evcc_machine *machine = info->machine;
	uint64_t revision;
	uint64_t *field;

	cpuinfo_number(line, "CPU variant", &info->variant);
	if (!machine->count || !cpuinfo_number(line, "CPU revision", &revision))
		return;
	field = &machine->cores[machine->count - 1].id.fields[EVCC_ARM_REVISION];
	if (!*field)
		*field = 1 + ((info->variant & 0xf) << 4 | (revision & 0xf));
}

static void take_arm_line(struct cpuinfo *info, const char *line)
{
	const char *architecture = cpuinfo_value(line, "CPU architecture");
	uint64_t *fields = info->id.fields;
	const char *pmu = "";

	take_arm_revision(info, line);
	cpuinfo_number(line, "processor", &info->processor);
	cpuinfo_number(line, "CPU implementer", &fields[EVCC_ARM_IMPLEMENTER]);
	/* A 32-bit kernel says 7 even on a later core. Early 64-bit kernels said AArch64. */
	if (architecture)
		fields[EVCC_ARM_BITS] = architecture[0] >= '8' ? 64 : 32;
	if (!cpuinfo_number(line, "CPU part", &fields[EVCC_ARM_PART]))
		return;
	if (!info->machine->count)
		info->pmu_count = evcc_core_pmus(info->where, info->pmus);
	for (size_t i = 0; i < info->pmu_count; i++) {
		if (evcc_list_has(info->pmus[i].cpus, info->processor))
			pmu = info->pmus[i].name;
	}
	info->id.kind = EVCC_ID_ARM;
	fields[EVCC_ARM_OWN_PMU] = fields[EVCC_ARM_IMPLEMENTER] == EVCC_APPLE;
	add_core_once(info->machine, &info->id, pmu);
}

/* revision : 2.2 (pvr 004e 1202) */
static bool take_power_line(struct evcc_id *id, const char *line)
{
	const char *pvr = text_after(line, "(pvr ");

	if (!pvr || !evcc_take_digits(&pvr, 16, &id->fields[EVCC_POWER_VERSION]) || *pvr++ != ' ')
		return false;
	id->kind = EVCC_ID_POWER;
	return evcc_take_digits(&pvr, 16, &id->fields[EVCC_POWER_REVISION]);
}

/* processor 0: version = FF,  identification = 0133E8,  machine = 2964 */
static bool take_s390_line(struct evcc_id *id, const char *line)
{
	const char *type = text_after(line, " machine = ");

	return type && !evcc_id_parse(type, id);
}

/* CPU-MF: Counter facility: version=3.7 authorization=002f */
static bool take_service_level(void *context, char *line)
{
	const char *version = text_after(line, "CPU-MF: Counter facility: version=");
	struct evcc_id *id = context;

	if (version && evcc_take_digits(&version, 10, &id->fields[EVCC_S390_FIRST_VERSION]) &&
	    *version++ == '.')
		evcc_take_digits(&version, 10, &id->fields[EVCC_S390_SECOND_VERSION]);
	return !version;
}

static bool take_riscv_line(struct evcc_id *id, const char *line)
{
	cpuinfo_number(line, "mvendorid", &id->fields[EVCC_RISCV_VENDOR]);
	cpuinfo_number(line, "marchid", &id->fields[EVCC_RISCV_ARCHITECTURE]);
	if (!cpuinfo_number(line, "mimpid", &id->fields[EVCC_RISCV_IMPLEMENTATION]))
		return false;
	id->kind = EVCC_ID_RISCV;
	return true;
}

static bool take_model_line(struct evcc_id *id, const char *line)
{
	const char *name = cpuinfo_value(line, "model name");
	const char *model =
		name && !strncmp(name, "tile", 4) ? name : cpuinfo_value(line, "cpu model");

	if (!model)
		return false;
	id->kind = EVCC_ID_MODEL;
	memcpy(id->name, model, strnlen(model, sizeof(id->name) - 1));
	return true;
}

static bool take_cpuinfo_line(void *context, char *line)
{
	struct cpuinfo *info = context;

	take_arm_line(info, line);
	info->complete = take_power_line(&info->id, line) || take_s390_line(&info->id, line) ||
			 take_riscv_line(&info->id, line) || take_model_line(&info->id, line);
	return !info->complete && !cpuinfo_value(line, "cpu family"); /* an x86's says nothing */
}

static bool same_platform(const char *a, const char *b)
{
	const size_t length = strcspn(a, "+");

	return length == strcspn(b, "+") && !strncmp(a, b, length);
}

/*
 * Whether only the architected events can be counted. In compatibility mode the kernel still runs
 * the real CPU's driver if it has one (init_ppc64_pmu in core-book3s.c), and from Linux 6.0 it says
 * which. Before that, two pairs of platforms are known to keep the real PMU.
 */
static bool is_compatibility_mode(const struct evcc_options *where, const char *platform,
				  const char *base)
{
	char driver[32];

	if (evcc_pmu_text(where, "cpu", "caps/pmu_name", driver, sizeof(driver)))
		return !strncmp(driver, "ISA", 3) || !strcmp(driver, "GENERIC_COMPAT");
	return platform && base && !same_platform(platform, base) &&
	       !(same_platform(platform, "power7") && same_platform(base, "power8")) &&
	       !(same_platform(platform, "power8") && same_platform(base, "power9"));
}

void evcc_read_cpuinfo(const struct evcc_options *where, const char *platform,
		       const char *base_platform, struct evcc_machine *machine)
{
	struct cpuinfo info;

	memset(&info, 0, offsetof(struct cpuinfo, pmus));
	info.where = where;
	info.machine = machine;
	machine->count = 0;
	evcc_file_lines(where, "/proc/cpuinfo", take_cpuinfo_line, &info);
	if (!info.complete)
		return;
	if (info.id.kind == EVCC_ID_POWER && is_compatibility_mode(where, platform, base_platform))
		evcc_id_parse("compat", &info.id);
	if (info.id.kind == EVCC_ID_S390)
		evcc_file_lines(where, "/proc/service_levels", take_service_level, &info.id);
	add_core_once(machine, &info.id, "");
}
