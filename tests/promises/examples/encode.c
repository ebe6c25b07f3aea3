/* From names to encodings, with nothing parsed at start-up. `make demo` builds and runs this. */
#include <evcc.h>

#include <inttypes.h>
#include <stdio.h>

static void show(const char *cpu_name, const char *spec)
{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;
	char why[256];

	printf("%-16s %-34s ", cpu_name, spec);
	if (evcc_cpu_find(evcc_tables(), cpu_name, &cpu)) {
		puts("no such CPU");
	} else if (evcc_encode(&cpu, spec, 0, &encoding)) {
		evcc_explain(&cpu, spec, 0, why, sizeof(why));
		puts(why);
	} else {
		printf("type %" PRIu32 ", config 0x%" PRIx64 ", period %" PRIu64 "\n",
		       encoding.type, encoding.config, encoding.period);
	}
}

int main(void)
{
	show("i386/silvermont", "CPU_CLK_UNHALTED");
	show("i386/silvermont", "page_walks.d_side_walks");
	show("i386/silvermont", "uops_retired.all:cmask=1:inv");
	show("x86-64/hammer", "DATA_CACHE_MISSES:50000");
	show("arm/armv8-ca57", "inst_retired:u");
	show("i386/silvermont", "icache.mises");
	return 0;
}
