#include "review/diff/records/keys.h"
#include "core/number.h"
#include "machines/map_rows.h"
#include "json/records/device_keys.h"
#include "json/records/parser.h"

#include <inttypes.h>
#include <stdlib.h>

#define TERM(name, type)                                                 \
	{                                                                \
		name, TYPE_##type, CHANGE_ENCODING, OF_EVENTS | IN_TERMS \
	}
#define EVENT(name, type, change)                             \
	{                                                     \
		name, TYPE_##type, CHANGE_##change, OF_EVENTS \
	}
#define METRIC(name, type, change)                             \
	{                                                      \
		name, TYPE_##type, CHANGE_##change, OF_METRICS \
	}
#define EITHER(name, type, change)                    \
	{                                             \
		name, TYPE_##type, CHANGE_##change, 0 \
	}

/* In the order of strcmp, for bsearch. Those in lower case are Arm's. */
static const struct key_facts keys[] = {
	METRIC("AggregationMode", WORDS, FORMULA),
	TERM("AnyThread", DECIMAL),
	EITHER("ArchStdEvent", IGNORED, RENAMED),
	METRIC("BaseFormula", PROSE, DESCRIPTION),
	EITHER("BriefDescription", PROSE, DESCRIPTION),
	METRIC("Category", WORDS, CONSTRAINTS),
	EVENT("CollectPEBSRecord", DECIMAL, PRECISION),
	EITHER("Compat", EXACT, ENCODING),
	TERM("ConfigCode", HEX),
	METRIC("Constants", INPUTS, FORMULA),
	METRIC("CountDomain", EXACT, DESCRIPTION),
	EVENT("Counter", COUNTERS, CONSTRAINTS),
	EVENT("CounterHTOff", COUNTERS, CONSTRAINTS),
	TERM("CounterMask", DECIMAL),
	EVENT("CounterType", WORDS, CONSTRAINTS),
	EVENT("CountersNumFixed", DECIMAL, CONSTRAINTS),
	EVENT("CountersNumGeneric", DECIMAL, CONSTRAINTS),
	EITHER("DESCRIPTION", PROSE, DESCRIPTION),
	EVENT("Data_LA", DECIMAL, PRECISION),
	METRIC("DefaultMetricgroupName", EXACT, DEFAULT),
	METRIC("DefaultShowEvents", DECIMAL, DEFAULT),
	EITHER("Deprecated", DECIMAL, DESCRIPTION),
	EVENT("ELLC", DECIMAL, CONSTRAINTS),
	TERM("EdgeDetect", DECIMAL),
	TERM("EnAllCores", DECIMAL),
	TERM("EnAllSlices", DECIMAL),
	TERM("Equal", DECIMAL),
	EVENT("Errata", WORDS, DESCRIPTION),
	TERM("EventCode", HEX),
	EITHER("EventName", IGNORED, RENAMED),
	TERM("EventidCode", HEX),
	METRIC("Events", INPUTS, FORMULA),
	EVENT("Experimental", DECIMAL, DESCRIPTION),
	TERM("ExtSel", DECIMAL),
	TERM("FCMask", HEX),
	TERM("FILTER_VALUE", HEX),
	TERM("Filter", WORDS),
	METRIC("Formula", FORMULA, FORMULA),
	TERM("Invert", DECIMAL),
	EVENT("L1_Hit_Indication", DECIMAL, PRECISION),
	EVENT("LegacyCacheCode", UNKNOWN, ENCODING),
	EVENT("LegacyConfigCode", UNKNOWN, ENCODING),
	METRIC("LegacyName", EXACT, DESCRIPTION),
	METRIC("Level", DECIMAL, CONSTRAINTS),
	METRIC("LocateWith", NAMES, DESCRIPTION),
	EVENT("MAX", REAL, DEFAULT),
	EVENT("MEAN", REAL, DEFAULT),
	EVENT("MIN", REAL, DEFAULT),
	EVENT("MSRIndex", HEX, ENCODING),
	TERM("MSRValue", HEX),
	METRIC("MetricConstraint", WORDS, CONSTRAINTS),
	METRIC("MetricExpr", FORMULA, FORMULA),
	METRIC("MetricGroup", NAMES, CONSTRAINTS),
	EITHER("MetricName", IGNORED, RENAMED),
	METRIC("MetricThreshold", FORMULA, THRESHOLD),
	METRIC("MetricgroupNoGroup", NAMES, CONSTRAINTS),
	TERM("NodeType", HEX),
	EVENT("Offcore", DECIMAL, DESCRIPTION),
	EVENT("Offmodule", DECIMAL, DESCRIPTION),
	EVENT("PDIR_COUNTER", COUNTERS, PRECISION),
	EVENT("PDISTCounter", COUNTERS, PRECISION),
	EVENT("PEBS", DECIMAL, PRECISION),
	EVENT("PEBScounters", COUNTERS, CONSTRAINTS),
	EVENT("PRECISE_STORE", DECIMAL, PRECISION),
	METRIC("ParentCategory", EXACT, CONSTRAINTS),
	EVENT("PerPkg", DECIMAL, ENCODING),
	TERM("PortMask", HEX),
	EVENT("Precise", DECIMAL, PRECISION),
	EVENT("ProgrammingRestriction", WORDS, CONSTRAINTS),
	EITHER("PublicDescription", PROSE, DESCRIPTION),
	TERM("RdWrMask", HEX),
	METRIC("ResolutionLevels", WORDS, CONSTRAINTS),
	EVENT("RetirementLatencyMax", REAL, DEFAULT),
	EVENT("RetirementLatencyMean", REAL, DEFAULT),
	EVENT("RetirementLatencyMin", REAL, DEFAULT),
	EVENT("SampleAfterValue", DECIMAL, DEFAULT),
	EITHER("ScaleUnit", SCALE, ENCODING),
	TERM("SliceId", HEX),
	EVENT("Speculative", DECIMAL, DESCRIPTION),
	EVENT("TakenAlone", DECIMAL, CONSTRAINTS),
	TERM("ThreadMask", HEX),
	METRIC("Threshold", FORMULA, THRESHOLD),
	METRIC("Threshold.BaseFormula", PROSE, DESCRIPTION),
	METRIC("Threshold.ThresholdIssues", NAMES, DESCRIPTION),
	TERM("UMask", HEX),
	TERM("UMask2", HEX),
	TERM("UMaskExt", HEX),
	EITHER("Unit", UNIT, ENCODING),
	METRIC("UnitOfMeasure", EXACT, FORMULA),
	EVENT("accesses", WORDS, CONSTRAINTS),
	EVENT("architectural", DECIMAL, DESCRIPTION),
	EITHER("architecture", EXACT, DESCRIPTION),
	EVENT("architecture_defined", DECIMAL, DESCRIPTION),
	TERM("code", HEX),
	EVENT("common", DECIMAL, DESCRIPTION),
	EVENT("component", EXACT, DESCRIPTION),
	EITHER("description", PROSE, DESCRIPTION),
	EVENT("errevent_lsb", EXACT, DESCRIPTION),
	EVENT("event_bits", EXACT, DESCRIPTION),
	EVENT("event_lsb", EXACT, DESCRIPTION),
	METRIC("events", INPUTS, FORMULA),
	EVENT("for_driver", DECIMAL, DESCRIPTION),
	METRIC("formula", FORMULA, FORMULA),
	METRIC("group", EXACT, CONSTRAINTS),
	EVENT("hdl_path", EXACT, DESCRIPTION),
	EVENT("impdef", DECIMAL, DESCRIPTION),
	EITHER("implementer", IGNORED, CONSTRAINTS),
	EITHER("major_revision", DECIMAL, CONSTRAINTS),
	EVENT("maximum", EXACT, DESCRIPTION),
	METRIC("members", NAMES, CONSTRAINTS),
	METRIC("metrics", NAMES, CONSTRAINTS),
	EITHER("minor_revision", DECIMAL, CONSTRAINTS),
	EITHER("name", IGNORED, RENAMED),
	METRIC("next_items", NAMES, CONSTRAINTS),
	EITHER("num_bus_slots", DECIMAL, CONSTRAINTS),
	EITHER("num_slots", DECIMAL, CONSTRAINTS),
	EITHER("part_num", IGNORED, CONSTRAINTS),
	EITHER("pmu_architecture", EXACT, DESCRIPTION),
	EVENT("product_defined", DECIMAL, DESCRIPTION),
	EVENT("product_defined_attributes", WORDS, DESCRIPTION),
	EITHER("product_name", IGNORED, CONSTRAINTS),
	EVENT("public", DECIMAL, DESCRIPTION),
	EVENT("recommended", DECIMAL, DESCRIPTION),
	EVENT("refs", EXACT, DESCRIPTION),
	EVENT("revisionFrom", EXACT, DESCRIPTION),
	METRIC("sample_events", NAMES, DESCRIPTION),
	EVENT("spe_index", EXACT, DESCRIPTION),
	EVENT("subtype", EXACT, DESCRIPTION),
	EITHER("title", PROSE, DESCRIPTION),
	EVENT("trace_lsb", EXACT, DESCRIPTION),
	EVENT("trm_name", EXACT, DESCRIPTION),
	EVENT("type", EXACT, DESCRIPTION),
	METRIC("units", EXACT, FORMULA),
};

static int by_key(const void *key, const void *facts)
{
	return text_compare(*(const struct text *)key,
			    text_of(((const struct key_facts *)facts)->name));
}

const struct key_facts *key_facts(struct text key)
{
	/* For all that anyone knows, it changes what is counted. */
	static const struct key_facts unknown = {NULL, TYPE_UNKNOWN, CHANGE_ENCODING, 0};
	const struct key_facts *found = bsearch(&key, keys, COUNT_OF(keys), sizeof(*keys), by_key);

	return found ? found : &unknown;
}

/* Some tools write 1 as true, and 17 as 17.0. */
static bool read_value(struct text text, uint64_t *number)
{
	if (text_is(text, "true") || text_is(text, "false")) {
		*number = text_is(text, "true");
		return true;
	}
	text.length -= text_ends_with(text, ".0") ? 2 : 0;
	return evcc_read_number(text.at, text.length, number);
}

static struct text usual_number(struct arena *arena, struct text text, bool is_hex)
{
	char *at;
	uint64_t number;

	if (!read_value(text, &number))
		return text;
	at = arena_take_raw(arena, NUMBER_ROOM);
	return (struct text){
		at, (size_t)((is_hex || number > UINT32_MAX ? write_hex(at, number)
							    : write_decimal(at, (uint32_t)number)) -
			     at)};
}

static struct text usual_item(struct arena *arena, enum value_type type, struct text item)
{
	struct text name = item;
	struct text value = item;

	if (type == TYPE_NAMES || type == TYPE_INPUTS)
		return item;
	if (text_is(item, "NO_NMI_WATCHDOG"))
		return text_of("NO_GROUP_EVENTS_NMI");
	text_split(&value, '=', &name);
	if (!value.at)
		return usual_number(arena, item, type == TYPE_HEX);
	value = usual_number(arena, text_trim(value), true);
	return text_of(
		format_string(arena, "%.*s=%.*s", TEXT_ARGS(text_trim(name)), TEXT_ARGS(value)));
}

static int compare_items(enum value_type type, struct text a, struct text b)
{
	if (type == TYPE_COUNTERS && a.length != b.length)
		return a.length < b.length ? -1 : 1;
	return type == TYPE_NAMES ? text_compare(a, b) : compare_folded(a, b);
}

struct item {
	struct text text;
	enum value_type type;
};

static int by_item(const void *a, const void *b)
{
	const struct item *left = a;

	return compare_items(left->type, left->text, ((const struct item *)b)->text);
}

static struct text take_buffer(struct arena *arena, struct buffer *out)
{
	const struct text text = {out->length ? arena_copy(arena, out->bytes, out->length) : NULL,
				  out->length};

	buffer_release(out);
	return text;
}

static char separator_of(enum value_type type)
{
	return type == TYPE_NAMES || type == TYPE_INPUTS ? ';' : ',';
}

static struct text usual_list(struct arena *arena, enum value_type type, struct text rest)
{
	const bool is_ordered = type == TYPE_HEX || type == TYPE_DECIMAL;
	const char separator = separator_of(type);
	LIST(struct item) items = {0};
	struct buffer out = {0};
	struct text piece;

	if (!text_has(rest, separator))
		return usual_item(arena, type, rest);
	while (text_split(&rest, separator, &piece)) {
		if (text_trim(piece).length)
			*LIST_ADD(arena, &items) =
				(struct item){usual_item(arena, type, text_trim(piece)), type};
	}
	if (!is_ordered)
		sort_items(items.items, items.count, sizeof(struct item), by_item);
	for (size_t i = 0; i < items.count; i++) {
		if (i && !is_ordered && !by_item(&items.items[i - 1], &items.items[i]))
			continue;
		put_bytes(&out, &separator, i > 0);
		put_bytes(&out, items.items[i].text.at, items.items[i].text.length);
	}
	return take_buffer(arena, &out);
}

/* A number that may have a fraction, and whatever follows it. */
static struct text usual_scale(struct arena *arena, struct text text)
{
	struct text digits;
	struct text unit;
	double factor;
	const char *number;

	if (!split_scale(arena, text, &digits, &unit, &factor))
		return usual_number(arena, text, false);
	number = format_string(arena, "%.15g", factor);
	if (strtod(number, NULL) != factor)
		number = format_string(arena, "%.17g", factor);
	return text_of(format_string(arena, "%s%.*s", number, TEXT_ARGS(unit)));
}

static struct text usual_unit(struct arena *arena, struct text unit)
{
	const struct core_kind *kind = core_kind_of_pmu(unit);

	if (text_is(unit, "cpu") || text_is(unit, "core") || text_is(unit, "CPU-M-CF"))
		return (struct text){0};
	if (text_is(unit, "tool") || text_is(unit, "software"))
		return unit;
	return text_of(kind ? kind->pmu : pmu_of_unit(arena, unit));
}

struct text usual_spelling(struct arena *arena, enum value_type type, struct text value)
{
	const bool says_nothing = says_none(value) || text_is(value, "false");
	uint64_t number;

	value = text_trim(value);
	if (type == TYPE_UNKNOWN)
		return value.at ? usual_number(arena, value, text_starts_with(value, "0x")) : value;
	if (!value.length)
		return (struct text){0};
	switch (type) {
	case TYPE_HEX:
	case TYPE_DECIMAL:
	case TYPE_WORDS:
		return says_nothing || (read_value(value, &number) && !number)
			       ? (struct text){0}
			       : usual_list(arena, type, value);
	case TYPE_COUNTERS:
		return says_nothing && !read_value(value, &number) ? (struct text){0}
								   : usual_list(arena, type, value);
	case TYPE_NAMES:
	case TYPE_INPUTS:
		return usual_list(arena, type, value);
	case TYPE_REAL:
	case TYPE_SCALE:
		return usual_scale(arena, value);
	case TYPE_UNIT:
		return usual_unit(arena, value);
	default:
		return value;
	}
}

bool same_value(enum value_type type, struct text a, struct text b)
{
	uint64_t left;
	uint64_t right;

	if (!a.at || !b.at)
		return a.at == b.at;
	if (type == TYPE_UNKNOWN && read_value(a, &left) && read_value(b, &right))
		return left == right;
	if (type == TYPE_WORDS || type == TYPE_COUNTERS || type == TYPE_INPUTS)
		return !compare_folded(a, b);
	return text_equal(a, b);
}

struct text names_only_in(struct arena *arena, enum value_type type, struct text list,
			  struct text other)
{
	struct buffer out = {0};
	struct text name;
	struct text rival = {0};
	bool has_rival = text_split(&other, ';', &rival);

	while (text_split(&list, ';', &name)) {
		while (has_rival && compare_items(type, rival, name) < 0)
			has_rival = text_split(&other, ';', &rival);
		if (has_rival && !compare_items(type, rival, name))
			continue;
		put_bytes(&out, ";", out.length > 0);
		put_bytes(&out, name.at, name.length);
	}
	return take_buffer(arena, &out);
}
