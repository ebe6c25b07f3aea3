#include "json/records/vocabulary.h"
#include "tools/common/spelling.h"

/* Keys that encode come first, so that they win a tie for the nearest. */
static const struct known_key event_keys[] = {
	{"EventCode", KEY_CODE},
	{"ConfigCode", KEY_CONFIG},
	{"UMask", KEY_MASK},
	{"UMaskExt", KEY_MASK_EXT},
	{"UMask2", KEY_MASK2},
	{"CounterMask", KEY_CMASK},
	{"EdgeDetect", KEY_EDGE},
	{"Invert", KEY_INVERT},
	{"AnyThread", KEY_ANY_THREAD},
	{"Equal", KEY_EQUAL},
	{"MSRIndex", KEY_MSR},
	{"MSRValue", KEY_MSR_VALUE},
	{"EventName", KEY_NAME},
	{"ArchStdEvent", KEY_STANDARD},
	{"Unit", KEY_UNIT},
	{"Compat", KEY_COMPAT},
	{"LegacyConfigCode", KEY_LEGACY_CODE},
	{"LegacyCacheCode", KEY_LEGACY_CODE},
	{"Counter", KEY_COUNTERS},
	{"ProgrammingRestriction", KEY_RESTRICTION},
	{"PEBS", KEY_PEBS},
	{"CollectPEBSRecord", KEY_COLLECT_PEBS},
	{"EnAllCores", KEY_UNCORE},
	{"EnAllSlices", KEY_UNCORE},
	{"EventidCode", KEY_UNCORE},
	{"ExtSel", KEY_UNCORE},
	{"FCMask", KEY_UNCORE},
	{"FILTER_VALUE", KEY_UNCORE},
	{"Filter", KEY_UNCORE},
	{"NodeType", KEY_UNCORE},
	{"PortMask", KEY_UNCORE},
	{"RdWrMask", KEY_UNCORE},
	{"SliceId", KEY_UNCORE},
	{"ThreadMask", KEY_UNCORE},
	{"BriefDescription", KEY_BRIEF},
	{"PublicDescription", KEY_LONG},
	{"SampleAfterValue", KEY_PERIOD},
	{"Precise", KEY_PRECISE},
	{"Deprecated", KEY_DEPRECATED},
	{"Errata", KEY_ERRATA},
	{"TakenAlone", KEY_TAKEN_ALONE},
	{"MetricName", KEY_METRIC},
	{"CountersNumGeneric", KEY_GENERIC_COUNT},
	{"CountersNumFixed", KEY_FIXED_COUNT},
	{"AggregationMode", KEY_AGGREGATION},
	{"CounterHTOff", KEY_UNUSED},
	{"CounterType", KEY_COUNTER_TYPE},
	{"Data_LA", KEY_UNUSED},
	{"DefaultMetricgroupName", KEY_DEFAULT_GROUP},
	{"DefaultShowEvents", KEY_UNUSED},
	{"ELLC", KEY_UNUSED},
	{"Experimental", KEY_UNUSED},
	{"L1_Hit_Indication", KEY_UNUSED},
	{"MetricConstraint", KEY_CONSTRAINT},
	{"MetricExpr", KEY_FORMULA},
	{"MetricGroup", KEY_GROUPS},
	{"MetricThreshold", KEY_THRESHOLD},
	{"MetricgroupNoGroup", KEY_UNGROUPED_IN},
	{"Offcore", KEY_UNUSED},
	{"Offmodule", KEY_UNUSED},
	{"PDIR_COUNTER", KEY_UNUSED},
	{"PDISTCounter", KEY_UNUSED},
	{"PEBScounters", KEY_UNUSED},
	{"PRECISE_STORE", KEY_UNUSED},
	{"PerPkg", KEY_PER_PACKAGE},
	{"RetirementLatencyMax", KEY_UNUSED},
	{"RetirementLatencyMean", KEY_UNUSED},
	{"RetirementLatencyMin", KEY_UNUSED},
	{"ScaleUnit", KEY_SCALE_UNIT},
	{"Speculative", KEY_UNUSED},
	{NULL, KEY_UNKNOWN},
};

/* From Arm's pmu-schema.json, and two that its files add. */
static const struct known_key arm_event_keys[] = {
	{"code", KEY_CODE},         {"name", KEY_NAME},
	{"description", KEY_BRIEF}, {"architectural", KEY_UNUSED},
	{"component", KEY_UNUSED},  {"errevent_lsb", KEY_UNUSED},
	{"event_bits", KEY_UNUSED}, {"event_lsb", KEY_UNUSED},
	{"for_driver", KEY_UNUSED}, {"hdl_path", KEY_UNUSED},
	{"impdef", KEY_UNUSED},     {"maximum", KEY_UNUSED},
	{"public", KEY_UNUSED},     {"recommended", KEY_UNUSED},
	{"refs", KEY_UNUSED},       {"revisionFrom", KEY_UNUSED},
	{"spe_index", KEY_UNUSED},  {"subtype", KEY_UNUSED},
	{"trace_lsb", KEY_UNUSED},  {"trm_name", KEY_UNUSED},
	{"type", KEY_UNUSED},       {NULL, KEY_UNKNOWN},
};

static const struct known_key header_keys[] = {
	{"Info", KEY_TITLE},
	{"cpu", KEY_TITLE},
	{"cpuid", KEY_CPUID},
	{"architecture", KEY_ARCHITECTURE},
	{"counters", KEY_COUNTER_COUNT},
	{NULL, KEY_UNKNOWN},
};

static const struct known_key *const vocabularies[VOCABULARY_COUNT] = {event_keys, arm_event_keys,
								       header_keys};

static struct json_key *add_key(struct map *map, struct text name, enum key_id id)
{
	struct json_key *key = NEW(map->arena, struct json_key);

	key->name = name;
	key->id = id;
	map_slot(map, name)->pointer = key;
	return key;
}

struct json_key *key_find(struct map *keys, struct arena *arena, enum vocabulary vocabulary,
			  struct text name)
{
	struct map *map = &keys[vocabulary];
	const union map_value *found;

	if (!map->arena) {
		map->arena = arena;
		for (const struct known_key *key = vocabularies[vocabulary]; key->name; key++)
			add_key(map, text_of(key->name), key->id);
	}
	found = map_find(map, name);
	if (found)
		return found->pointer;
	name.at = text_string(arena, name);
	return add_key(map, name, KEY_UNKNOWN);
}

bool is_within(struct text a, struct text b, int edits)
{
	return within_edits(a.at, a.length, b.at, b.length, edits);
}

const struct known_key *key_nearest(enum vocabulary vocabulary, struct text name)
{
	/* Two edits would turn a short key into another word. */
	const int most = name.length < 9 ? 1 : 2;

	for (int edits = 0; edits <= most; edits++) {
		for (const struct known_key *key = vocabularies[vocabulary]; key->name; key++) {
			if (is_within(name, text_of(key->name), edits))
				return key;
		}
	}
	return NULL;
}
