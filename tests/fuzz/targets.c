#include "fuzz.h"

#include <stdio.h>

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

/* An input goes on from its target's preamble. Those with none differ in their seeds. */
static const struct {
	const char *name, *preamble;
} tree_targets[] = {
	{"oprofile", ""},
	{"json", ""},
	{"mapfile", ""},
	{"descriptor", EXAMPLE HEAD("cpu")},
	{"waivers", EXAMPLE HEAD("waivers")},
};

void fail(const char *file, int line, const char *condition)
{
	fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
	abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *target = getenv("EVCC_FUZZ_TARGET");
	const struct text input = {(const char *)data, size};
	size_t i = 0;

	REQUIRE(target);
	if (!strcmp(target, "specs")) {
		fuzz_specs(input);
	} else if (!strcmp(target, "ring")) {
		fuzz_ring(input);
	} else {
		while (strcmp(target, tree_targets[i].name) != 0)
			REQUIRE(++i < COUNT_OF(tree_targets));
		fuzz_tree(tree_targets[i].preamble, input);
	}
	return 0;
}
