#include "cli/native.h"
#include "base/terminal.h"
#include "tools/common/environment.h"

/* The evcc that runs during a cross build is linked with the runtime's core alone. */
#if defined(__linux__) && !defined(EVCC_FOR_BUILD)
#define CAN_DETECT true
#include <evcc/linux.h>
#else
#define CAN_DETECT false
#endif

bool machine_start(struct machine *machine, const char *cpuid, struct arena *arena)
{
	const char *id = cpuid ? cpuid : read_machine_variables().cpuid;

	*machine = (struct machine){.shown = cpuid, .is_native = !cpuid, .has_id = id};
	if (!cpuid)
		machine->shown = id ? format_string(arena, "PERF_CPUID=%s", id) : "this machine";
	if (id && evcc_id_parse(id, &machine->id)) {
		complain("'%s' is not a CPU id; write one as in GenuineIntel-6-5E-3 or 0x410fd070",
			 machine->shown);
		return false;
	}
	if (!id && !CAN_DETECT) {
		complain("this evcc cannot detect a CPU, which needs Linux: use --cpuid");
		return false;
	}
	return true;
}

size_t machine_cpus(const struct machine *machine, const struct evcc_db *db,
		    struct evcc_cpu cpus[MOST_KINDS])
{
	size_t count = 0;

#if CAN_DETECT
	if (machine->is_native) {
		const struct machine_variables variables = read_machine_variables();
		const struct evcc_options where = {.id = machine->has_id ? &machine->id : NULL,
						   .sysfs = variables.sysfs,
						   .procfs = variables.procfs};

		return evcc_cpu_detect_with(db, &where, cpus, MOST_KINDS, &count) ? 0 : count;
	}
#endif
	return evcc_cpu_match(db, &machine->id, cpus, MOST_KINDS, &count) ? 0 : count;
}
