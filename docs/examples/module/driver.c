/* A Linux module that logs an event's registers: insmod event_demo.ko event=NAME */
#include <linux/module.h>

#include "pmu.h"

static char *event = "CPU_CLK_UNHALTED";
module_param(event, charp, 0444);

static int __init start(void)
{
	const unsigned int flags = EVCC_COUNTING | EVCC_REGISTERS;
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;
	char why[128];
	int i;

	if (evcc_cpu_at(evcc_tables(), 0, &cpu))
		return -ENODEV;
	if (evcc_encode(&cpu, event, flags, &encoding)) {
		evcc_explain(&cpu, event, flags, why, sizeof(why));
		pr_err("%s\n", why);
		return -EINVAL;
	}
	for (i = 0; i < encoding.register_count; i++)
		pr_info("%s: %s = %#llx\n", encoding.name, encoding.registers[i].name,
			encoding.registers[i].value);
	return 0;
}

static void __exit stop(void)
{
}

module_init(start);
module_exit(stop);
MODULE_DESCRIPTION("Log the registers of a performance event");
MODULE_LICENSE("Dual BSD/GPL");
