#include "json/load/architectures.h"

#include <ctype.h>

/* Where Linux can be asked, the counters are the fewest that a core of that kind has. */
const struct pmu_facts intel_pmu = {.scheme = EVCC_SCHEME_INTEL,
				    .counters = 2,
				    .flags = EVCC_ASK_COUNTERS,
				    .has_second_mask = true};
static const struct pmu_facts amd = {.scheme = EVCC_SCHEME_AMD, .counters = 6, .flags = EVCC_ZEN};
static const struct pmu_facts armv6 = {.scheme = EVCC_SCHEME_ARMV6,
				       .counters = 2,
				       .flags = EVCC_ASK_COUNTERS | EVCC_NO_MODES,
				       .cycles_code = 0xff};
static const struct pmu_facts armv7 = {.scheme = EVCC_SCHEME_ARMV7,
				       .counters = 2,
				       .flags = EVCC_ASK_COUNTERS | EVCC_NO_MODES,
				       .required_events = 1,
				       .cycles_code = 0x11};
static const struct pmu_facts armv8 = {.scheme = EVCC_SCHEME_ARMV8,
				       .counters = 6,
				       .flags = EVCC_ASK_COUNTERS,
				       .required_events = PMUV3_REQUIRED_EVENTS,
				       .cycles_code = 0x11};
static const struct pmu_facts power = {
	.scheme = EVCC_SCHEME_PLAIN, .counters = 6, .layout = LAYOUT_POWER};
static const struct pmu_facts power8 = {
	.scheme = EVCC_SCHEME_POWER8, .counters = 6, .layout = LAYOUT_POWER};
static const struct pmu_facts power9 = {
	.scheme = EVCC_SCHEME_POWER9, .counters = 6, .layout = LAYOUT_POWER};
/* On s390 every event has a counter to itself. */
static const struct pmu_facts s390 = {.scheme = EVCC_SCHEME_S390_COUNTERS, .counters = 32};
static const struct pmu_facts riscv = {.scheme = EVCC_SCHEME_PLAIN,
				       .counters = 2,
				       .flags = EVCC_ASK_COUNTERS,
				       .layout = LAYOUT_RISCV};
static const struct pmu_facts nds32 = {.scheme = EVCC_SCHEME_PLAIN, .counters = 3};
static const struct pmu_facts unknown = {.scheme = EVCC_SCHEME_PLAIN,
					 .counters = 2,
					 .flags = EVCC_ASK_COUNTERS,
					 .layout = LAYOUT_UNKNOWN};

const struct architecture architectures[] = {
	{"x86", &intel_pmu, EVCC_ID_X86, {"GenuineIntel-", "AuthenticAMD-"}},
	{"arm64", &armv8, EVCC_ID_ARM, {"0x00000000"}},
	{"s390", &s390, EVCC_ID_S390, {"IBM"}},
	{"riscv", &riscv, EVCC_ID_RISCV, {"-0x"}},
	{"powerpc", &power, EVCC_ID_POWER, {",power"}},
	{"nds32", &nds32, EVCC_ID_MODEL, {",n13,"}},
	{0},
};

const struct architecture unknown_architecture = {"json", &unknown, EVCC_ID_MODEL, {0}};

const struct architecture *architecture_named(const char *name)
{
	for (const struct architecture *known = architectures; known->name; known++) {
		if (!strcmp(name, known->name))
			return known;
	}
	return NULL;
}

const struct architecture *architecture_of_map(const struct source *map)
{
	for (const struct architecture *known = architectures; known->name; known++) {
		for (size_t i = 0; i < COUNT_OF(known->signatures) && known->signatures[i]; i++) {
			if (strstr(map->bytes, known->signatures[i]))
				return known;
		}
	}
	return NULL;
}

const struct architecture *architecture_of_files(struct topics topics)
{
	if (topics_show(topics, SIGN_X86) || topics_show(topics, SIGN_INTEL))
		return architecture_named("x86");
	return topics_show(topics, SIGN_S390) ? architecture_named("s390") : &unknown_architecture;
}

const struct pmu_facts *pmu_of_model(const struct architecture *architecture, const char *directory,
				     struct text vendor, struct topics topics)
{
	const struct text name = text_of(path_name(directory));

	if (architecture->pmu == &power && text_is(name, "power8"))
		return &power8;
	if (architecture->pmu == &power && text_is(name, "power9"))
		return &power9;
	if (architecture->pmu != &intel_pmu || text_is(vendor, "GenuineIntel"))
		return architecture->pmu;
	if (text_is(vendor, "AuthenticAMD") || text_is(vendor, "HygonGenuine") ||
	    text_starts_with(name, "amd"))
		return &amd;
	/* Intel writes names in upper case, and AMD in lower case. */
	return !topics_show(topics, SIGN_INTEL) && first_name_is_lower_case(topics) ? &amd
										    : &intel_pmu;
}

const struct pmu_facts *pmu_of_arm(struct text version)
{
	if (text_starts_with(version, "armv6"))
		return &armv6;
	return text_starts_with(version, "armv7") ? &armv7 : &armv8;
}

struct text title_of_model(struct arena *arena, const struct pmu_facts *pmu, const char *name)
{
	const char *slash = strchr(name, '/');
	const char *model = slash ? slash + 1 : name;
	const char *vendor = "";
	char *title;

	if (pmu == &intel_pmu) {
		vendor = "Intel ";
	} else if (pmu == &amd) {
		vendor = "AMD ";
		model += text_starts_with(text_of(model), "amd") ? 3 : 0;
	} else if (text_starts_with(text_of(name), "s390/") ||
		   text_starts_with(text_of(model), "power")) {
		vendor = "IBM ";
		model += text_starts_with(text_of(model), "cf_") ? 3 : 0;
	}
	title = format_string(arena, "%s%s", vendor, model);
	for (char *at = title; *at; at++) {
		if (*at == '/')
			*at = ' ';
		if (at == title || (at[-1] == ' ' && name[0] != 's'))
			*at = (char)toupper((unsigned char)*at);
	}
	return text_tidy(arena, text_of(title));
}
