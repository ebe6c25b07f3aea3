#include "fuzz.h"

#include <stdio.h>
#include <unistd.h>

#define HEAD(name) "-- i386/example/" name " --\n"

/* A CPU with a defect and some warnings, for the files that speak of one. */
#define EXAMPLE                                                         \
	"-- i386/example/events --\n"                                   \
	"event:0x3c counters:0,1 um:zero minimum:500 name:CYCLES : a\n" \
	"event:0x1b7 counters:3 um:zero minimum:0 name:WIDE : b\n"      \
	"event:0x24 counters:cpuid um:l2 minimum:500 name:L2 : c\n"     \
	"-- i386/example/unit_masks --\n"                               \
	"name:zero type:mandatory default:0x0\n\t0x0 none\n"            \
	"name:l2 type:exclusive default:0x1\n\t0x1 extra: hit a\n"      \
	"\t0x1 extra:inv miss b\n\t0x100 extra: all c\n"                \
	"name:spare type:mandatory default:0x0\n\t0x0 none\n"

/* Events for Intel's metrics to use, and the map file that ties them together. */
#define INTEL                                                                                   \
	"-- mapfile.csv --\nFamily-model,Version,Filename,EventType\n"                          \
	"GenuineIntel-6-3F,V1,/haswellx_core.json,core\n"                                       \
	"GenuineIntel-6-3F,V1,/haswellx_uncore.json,uncore\n"                                   \
	"GenuineIntel-6-3F,V1,/haswellx_metrics.json,metrics\n"                                 \
	"-- haswellx_core.json --\n"                                                            \
	"{\"Events\":[{\"EventName\":\"A.B\",\"EventCode\":\"0x10\",\"Counter\":\"0,1\"}]}\n"   \
	"-- haswellx_uncore.json --\n"                                                          \
	"{\"Events\":[{\"EventName\":\"UNC_C_CLOCKTICKS\",\"Unit\":\"CBO\",\"EventCode\":0},"   \
	"{\"EventName\":\"UNC_C_F\",\"Unit\":\"CBO\",\"EventCode\":\"0x35\",\"UMask\":\"0x3\"," \
	"\"Filter\":\"CBoFilter1[28:20]\"}]}\n"                                                 \
	"-- haswellx_metrics.json --\n"

/* A tree's input goes on from its target's preamble. Those with none differ in their seeds. */
static const struct target {
	const char *name;
	void (*run)(struct text input);
	const char *preamble;
} targets[] = {
	{"oprofile", NULL, ""},
	{"json", NULL, ""},
	{"mapfile", NULL, ""},
	{"descriptor", NULL, EXAMPLE HEAD("cpu")},
	{"waivers", NULL, EXAMPLE HEAD("waivers")},
	{"intel-metrics", NULL, INTEL},
	{"arm-metrics", NULL, "-- core.json --\n"},
	{"specs", fuzz_specs, NULL},
	{"ring", fuzz_ring, NULL},
	{"formulas", fuzz_formulas, NULL},
	{"evaluator", fuzz_evaluator, NULL},
	{"errata", fuzz_errata, NULL},
	{"counts", fuzz_counts, NULL},
	{"sysfs", fuzz_sysfs, NULL},
};

void fail(const char *file, int line, const char *condition)
{
	dprintf(STDERR_FILENO, "%s:%d: not true: %s\n", file, line, condition);
	abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct target *target;
	const struct text input = {(const char *)data, size};

	if (!target) {
		const char *name = getenv("EVCC_FUZZ_TARGET");

		REQUIRE(name);
		for (target = targets; strcmp(target->name, name) != 0;)
			REQUIRE(++target < targets + COUNT_OF(targets));
	}
	if (target->run)
		target->run(input);
	else
		fuzz_tree(target->preamble, input);
	return 0;
}
