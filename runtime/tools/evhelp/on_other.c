/* Off Linux there is no detection, and the kernel has no events of its own. */
#include "tools/evhelp/evhelp.h"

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
