/* On Linux, the library detects the CPU and has the kernel's events whatever the tables hold. */
#include "tools/evhelp/evhelp.h"

#ifdef __linux__
#include "tools/common/fallback.h"

#include <evcc/linux.h>
#include <string.h>

bool detect_cpu(struct evcc_cpu *cpu)
{
	struct evcc_cpu kinds[2];
	size_t count;
	const int status = evcc_cpu_detect_all(evcc_tables(), kinds, 2, &count);

	if (status == EVCC_HYBRID || (!status && count > 1))
		return fail("this machine has several kinds of core: choose with -c %s or -c %s",
			    kinds[0].name, kinds[1].name);
	if (status) {
		fail("no events are built in for this CPU (%s): name one with -c, such as "
		     "linux/generic",
		     evcc_strerror(status));
		advise_on_tables();
		return false;
	}
	if (find_fallback(kinds, 1))
		explain_fallback("evhelp", kinds);
	*cpu = kinds[0];
	return true;
}

bool find_kernel_events(const char *name, struct evcc_cpu *cpu)
{
	/* The library's other tables are only parts of CPUs. */
	return !evcc_cpu_find(evcc_kernel_tables(), name, cpu) &&
	       !strcmp(cpu->name, "linux/generic");
}
#else
bool detect_cpu(struct evcc_cpu *cpu)
{
	(void)cpu;
	return fail("the CPU can be detected only on Linux: name it with -c");
}

bool find_kernel_events(const char *name, struct evcc_cpu *cpu)
{
	(void)name;
	(void)cpu;
	return false;
}
#endif
