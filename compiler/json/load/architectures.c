/* What Linux's directories leave unsaid about their CPUs. */
#include "base/path.h"
#include "json/load/vendor.h"

#include <ctype.h>

static const struct pmu_facts intel = {EVCC_SCHEME_INTEL, 2, EVCC_ASK_COUNTERS, LAYOUT_PLAIN};
static const struct pmu_facts amd = {EVCC_SCHEME_AMD, 6, EVCC_ZEN, LAYOUT_PLAIN};

/* On s390 every event has a counter to itself. */
static const struct architecture architectures[] = {
	{"x86", {.scheme = EVCC_SCHEME_INTEL}, true, EVCC_ID_X86, "GenuineIntel-"},
	{"x86", {.scheme = EVCC_SCHEME_INTEL}, true, EVCC_ID_X86, "AuthenticAMD-"},
	{"arm64",
	 {EVCC_SCHEME_ARMV8, 6, EVCC_ASK_COUNTERS, LAYOUT_PLAIN},
	 true,
	 EVCC_ID_ARM,
	 "0x00000000"},
	{"s390", {EVCC_SCHEME_S390_COUNTERS, 32, 0, LAYOUT_PLAIN}, true, EVCC_ID_S390, "IBM"},
	{"riscv",
	 {EVCC_SCHEME_PLAIN, 2, EVCC_ASK_COUNTERS, LAYOUT_RISCV},
	 true,
	 EVCC_ID_RISCV,
	 "-0x"},
	{"powerpc", {EVCC_SCHEME_PLAIN, 6, 0, LAYOUT_POWER}, true, EVCC_ID_POWER, ",power"},
	{"nds32", {EVCC_SCHEME_PLAIN, 3, 0, LAYOUT_PLAIN}, false, EVCC_ID_MODEL, ",n13,"},
};

static const struct architecture unknown = {
	"json",
	{EVCC_SCHEME_PLAIN, 2, EVCC_ASK_COUNTERS, LAYOUT_UNKNOWN},
	false,
	EVCC_ID_MODEL,
	""};

const struct architecture *architecture_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(architectures); i++) {
		if (!strcmp(name, architectures[i].name))
			return &architectures[i];
	}
	return NULL;
}

const struct architecture *architecture_of_map(const struct source *map)
{
	for (size_t i = 0; i < COUNT_OF(architectures); i++) {
		if (source_has(map, architectures[i].signature))
			return &architectures[i];
	}
	return NULL;
}

static bool any_has(struct source *const *sources, size_t count, const char *text)
{
	for (size_t i = 0; i < count; i++) {
		if (source_has(sources[i], text))
			return true;
	}
	return false;
}

/* AMD's files have none of these keys. */
static bool looks_intel(struct source *const *sources, size_t count)
{
	static const char *const keys[] = {
		"\"SampleAfterValue\"", "\"Counter\"",  "\"MSRIndex\"", "\"PEBS\"",
		"\"AnyThread\"",        "\"UMaskExt\"", "\"UMask2\"",   "\"Equal\"",
		"\"cpu_core\"",         "\"cpu_atom\""};

	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		if (any_has(sources, count, keys[i]))
			return true;
	}
	return false;
}

const struct architecture *architecture_of_files(struct source *const *sources, size_t count)
{
	if (any_has(sources, count, "\"UMask\"") || any_has(sources, count, "\"CounterMask\"") ||
	    looks_intel(sources, count))
		return architecture_named("x86");
	if (any_has(sources, count, "\"CPU-M-CF\""))
		return architecture_named("s390");
	return &unknown;
}

/* Intel writes names in upper case, and AMD in lower case. */
static bool has_lower_case_names(struct source *const *sources, size_t count)
{
	static const char key[] = "\"EventName\"";

	for (size_t i = 0; i < count; i++) {
		const char *at = strstr(sources[i]->bytes, key);

		if (at) {
			at += sizeof(key) - 1;
			return islower((unsigned char)at[strspn(at, " \t\r\n:\"")]);
		}
	}
	return false;
}

static bool starts_with(struct text text, const char *start)
{
	const size_t length = strlen(start);

	return text.length >= length && text_is((struct text){text.at, length}, start);
}

struct pmu_facts pmu_of_model(const struct architecture *architecture, const char *directory,
			      struct text vendor, struct source *const *sources, size_t count)
{
	const struct text name = text_of(path_name(directory));
	struct pmu_facts pmu = architecture->pmu;

	if (architecture->id_kind == EVCC_ID_POWER && text_is(name, "power8"))
		pmu.scheme = EVCC_SCHEME_POWER8;
	if (architecture->id_kind == EVCC_ID_POWER && text_is(name, "power9"))
		pmu.scheme = EVCC_SCHEME_POWER9;
	if (architecture->id_kind != EVCC_ID_X86)
		return pmu;
	if (text_is(vendor, "GenuineIntel"))
		return intel;
	if (text_is(vendor, "AuthenticAMD") || text_is(vendor, "HygonGenuine") ||
	    starts_with(name, "amd"))
		return amd;
	return !looks_intel(sources, count) && has_lower_case_names(sources, count) ? amd : intel;
}

struct text title_of_model(struct arena *arena, const struct pmu_facts *pmu, const char *name)
{
	const char *slash = strchr(name, '/');
	const char *model = slash ? slash + 1 : name;
	const char *vendor = "";
	char *title;

	if (pmu->scheme == EVCC_SCHEME_INTEL) {
		vendor = "Intel ";
	} else if (pmu->scheme == EVCC_SCHEME_AMD) {
		vendor = "AMD ";
		model += starts_with(text_of(model), "amd") ? 3 : 0;
	} else if (starts_with(text_of(name), "s390/") || starts_with(text_of(model), "power")) {
		vendor = "IBM ";
		model += starts_with(text_of(model), "cf_") ? 3 : 0;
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
