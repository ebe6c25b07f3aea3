#include "machines/sets.h"

/* From get_cpuid in Linux's tools/perf/arch/ARCH/util/header.c. */
static const struct numeral decimal = {"0123456789", 1, 4, 1};
static const struct numeral upper_hex = {"0123456789ABCDEF", 1, 4, 1};
static const struct numeral lower_hex = {"0123456789abcdef", 1, 16, 1};
static const struct numeral half_pvr = {"0123456789abcdef", 4, 4, 4};

const struct id_kind id_kinds[ID_KIND_COUNT] = {
	[EVCC_ID_X86] = {"x86",
			 {{"family", &decimal, 0xf + 0xff},
			  {"model", &upper_hex, 0xff},
			  {"stepping", &upper_hex, 0xf},
			  {.name = "perfmon"},
			  {.name = "threads"},
			  {.name = "core-type"},
			  {.name = "native-model"}},
			 "write it as in: x86 GenuineIntel family=6 model=0x37,0x4c-0x4d",
			 "an id is like GenuineIntel-6-5E-3: a decimal family, then upper-case "
			 "hex with no leading zeros"},
	[EVCC_ID_ARM] = {"arm",
			 {{.name = "implementer"}, {.name = "part"}, {.name = "bits"}},
			 "write it as in: arm implementer=0x41 part=0xd07",
			 "write one MIDR, such as 0x00000000410fd0c0, with variant and revision 0"},
	[EVCC_ID_POWER] = {"power",
			   {{"version", &half_pvr, 0xffff}, {"revision", &half_pvr, 0xffff}},
			   "write it as in: power version=0x3f,0x4a",
			   "an id is like 0x004e0100: eight lower-case hex digits"},
	[EVCC_ID_S390] = {"s390",
			  {{"type", &decimal, 0},
			   {"first-version", &decimal, 0},
			   {"second-version", &decimal, 0}},
			  "write it as in: s390 type=2964",
			  "write it as in ^IBM.856[12].*3\\.6.[[:xdigit:]]+$ or ^IBM.393[12].*$"},
	[EVCC_ID_RISCV] = {"riscv",
			   {{"vendor", &lower_hex, 0},
			    {"architecture", &lower_hex, 0},
			    {"implementation", &lower_hex, 0}},
			   "write it as in: riscv vendor=0x489 architecture=0x7",
			   "an id is like 0x489-0x8000000000000007-0x0: lower-case hex with no "
			   "leading zeros"},
	[EVCC_ID_MODEL] = {.name = "model", .descriptor_help = "write it as in: model MIPS 24K"},
};

bool is_x86_vendor(struct text name)
{
	/* Each c_ident in Linux's arch/x86/kernel/cpu. */
	static const char *const vendors[] = {"GenuineIntel", "AuthenticAMD", "HygonGenuine",
					      "CentaurHauls", "  Shanghai  ", "CyrixInstead",
					      "Geode by NSC", "GenuineTMx86", "TransmetaCPU",
					      "UMC UMC UMC",  "Vortex86 SoC"};

	for (size_t i = 0; i < COUNT_OF(vendors); i++) {
		if (text_is(name, vendors[i]))
			return true;
	}
	return false;
}
