#include "json/metrics/metric_entry.h"
#include "base/limits.h"
#include "json/core/draft.h"
#include "json/records/device_keys.h"

#include <yajl/yajl_parse.h>

struct keyword {
	const char *word;
	int value;
};

static const struct keyword constraints[] = {
	{"NO_GROUP_EVENTS", EVCC_GROUP_NEVER},
	{"NO_GROUP_EVENTS_NMI", EVCC_GROUP_UNLESS_WATCHDOG},
	{"NO_NMI_WATCHDOG", EVCC_GROUP_UNLESS_WATCHDOG},
	{"NO_GROUP_EVENTS_SMT", EVCC_GROUP_UNLESS_SMT},
	{"NO_THRESHOLD_AND_NMI", EVCC_GROUP_UNLESS_THRESHOLD_AND_WATCHDOG},
	{NULL, 0},
};

static const struct keyword aggregations[] = {
	{"PerChip", EVCC_EACH_CHIP},
	{"PerCore", EVCC_EACH_CORE},
	{NULL, 0},
};

static struct quoted quoted_field(const struct json_record *record, enum key_id id)
{
	if (!record_has(record, id))
		return (struct quoted){0};
	return (struct quoted){record->fields[id].value, record->fields[id].where};
}

static void refuse(struct metric *metric, const struct json_record *record, enum key_id id,
		   const char *problem, const char *help)
{
	const struct json_field *field = &record->fields[id];
	const struct finding *finding =
		advise(&record->job->findings, RULE_BAD_METRIC_FIELD, field->where,
		       record_subject(record), help, "%.*s '%.*s' %s", TEXT_ARGS(field->key->name),
		       TEXT_ARGS(field->where), problem);

	if (!metric->defect)
		metric->defect = finding;
}

static int read_keyword(struct metric *metric, const struct json_record *record, enum key_id id,
			const struct keyword *keywords, const char *help)
{
	const struct text word = text_trim(record_text(record, id));

	for (; word.length && keywords->word; keywords++) {
		if (text_is(word, keywords->word))
			return keywords->value;
	}
	if (word.length)
		refuse(metric, record, id, "is not one that evcc knows", help);
	return 0;
}

/* Linux's have blanks and percent signs in a few. */
bool is_metric_name(struct text name)
{
	for (size_t i = 0; i < name.length; i++) {
		if (name.at[i] < ' ' || name.at[i] > '~')
			return false;
	}
	return name.length && name.length <= LIMIT_NAME_BYTES;
}

/* A list of groups, without blanks around its names, or empty ones. */
static struct text read_groups(struct metric *metric, const struct json_record *record,
			       enum key_id id)
{
	struct text rest = record_text(record, id);
	char *tidy = rest.length ? arena_take_raw(&record->job->arena, rest.length) : NULL;
	size_t length = 0;
	struct text name;

	while (tidy && text_split(&rest, ';', &name)) {
		name = text_trim(name);
		if (is_metric_name(name)) {
			if (length)
				tidy[length++] = ';';
			memcpy(tidy + length, name.at, name.length);
			length += name.length;
		} else if (name.length) {
			refuse(metric, record, id, "has a name that cannot be typed",
			       "use up to 255 printable ASCII characters for each");
		}
	}
	return (struct text){tidy, length};
}

static void read_scale(struct metric *metric, const struct json_record *record)
{
	const struct text text = text_trim(record_text(record, KEY_SCALE_UNIT));

	metric->factor = 1;
	if (text.length &&
	    !split_scale(&record->job->arena, text, &metric->scale, &metric->unit, &metric->factor))
		refuse(metric, record, KEY_SCALE_UNIT, "does not start with a usable factor",
		       "write a positive decimal number and then the unit, as in \"100%\"");
}

static void read_device(struct metric *metric, const struct json_record *record)
{
	const struct text compat = record_text(record, KEY_COMPAT);

	if (compat.length && !is_compat_pattern(&record->job->arena, compat))
		refuse(metric, record, KEY_COMPAT, "is no pattern that evcc can read",
		       "write an extended regular expression with no braces or backslashes");
	else
		metric->compat = compat;
	if (metric->pmu && !is_metric_name(text_of(metric->pmu))) {
		refuse(metric, record, KEY_UNIT, "cannot be the name of a PMU",
		       "use letters, digits and underscores");
		metric->pmu = NULL;
	}
}

static void read_texts(struct metric *metric, const struct json_record *record)
{
	struct entry described = {0};

	read_description(record, &described);
	metric->description = described.description;
	metric->long_description = described.long_description;
	metric->groups = read_groups(metric, record, KEY_GROUPS);
	metric->ungrouped_in = read_groups(metric, record, KEY_UNGROUPED_IN);
	metric->default_group = read_groups(metric, record, KEY_DEFAULT_GROUP);
}

struct metric *read_metric(struct metric_set *set, struct json_record *record, const char *pmu)
{
	struct arena *arena = &record->job->arena;
	struct metric *metric = NEW(arena, struct metric);

	if (!record_has(record, KEY_METRIC)) {
		refuse(metric, record, KEY_FORMULA, "is in a record with no 'MetricName'",
		       "name the metric");
		return NULL;
	}
	metric->name = quoted_field(record, KEY_METRIC);
	metric->name.text = text_trim(metric->name.text);
	if (!is_metric_name(metric->name.text)) {
		refuse(metric, record, KEY_METRIC, "cannot be typed",
		       "use 1 to 255 printable ASCII characters");
		return NULL;
	}
	metric->pmu = pmu;
	metric->formula = quoted_field(record, KEY_FORMULA);
	metric->threshold = quoted_field(record, KEY_THRESHOLD);
	if (!metric->formula.text.at)
		refuse(metric, record, KEY_METRIC, "has no formula", "add 'MetricExpr'");
	metric->constraint = read_keyword(metric, record, KEY_CONSTRAINT, constraints,
					  "write NO_GROUP_EVENTS, alone or with _NMI or _SMT");
	metric->repeat = read_keyword(metric, record, KEY_AGGREGATION, aggregations,
				      "write PerChip or PerCore");
	read_scale(metric, record);
	read_device(metric, record);
	read_texts(metric, record);
	return *LIST_ADD(arena, &set->metrics) = metric;
}

/* metricgroups.json while it is being read. */
struct group_reading {
	struct arena *arena;
	struct metric_set *set;
	struct text name;
	bool is_open;
};

static struct text keep(struct group_reading *reading, const unsigned char *bytes, size_t length)
{
	return (struct text){
		text_string(reading->arena, (struct text){(const char *)bytes, length}), length};
}

/* Only the outermost object may open. */
static int on_open(void *context)
{
	struct group_reading *reading = context;

	return !reading->is_open && (reading->is_open = true);
}

static int on_list(void *context)
{
	(void)context;
	return false;
}

static int on_name(void *context, const unsigned char *bytes, size_t length)
{
	struct group_reading *reading = context;

	reading->name = keep(reading, bytes, length);
	return true;
}

static int on_description(void *context, const unsigned char *bytes, size_t length)
{
	struct group_reading *reading = context;

	if (reading->name.length)
		*LIST_ADD(reading->arena, &reading->set->described) = (struct metric_group){
			reading->name, text_tidy(reading->arena, keep(reading, bytes, length))};
	return reading->is_open;
}

void read_metric_groups(struct job *job, struct metric_set *set, const struct source *source)
{
	static const yajl_callbacks callbacks = {.yajl_string = on_description,
						 .yajl_start_map = on_open,
						 .yajl_map_key = on_name,
						 .yajl_start_array = on_list};
	struct group_reading reading = {.arena = &job->arena, .set = set};
	yajl_handle yajl = must(yajl_alloc(&callbacks, NULL, &reading));
	const char *start = source->bytes + source->start;
	struct text where = source_start(source);

	yajl_config(yajl, yajl_dont_validate_strings, 1);
	if (yajl_parse(yajl, (const unsigned char *)start, source->size - source->start))
		where.at = start + yajl_get_bytes_consumed(yajl);
	else if (!yajl_complete_parse(yajl) && reading.is_open)
		where.at = NULL;
	if (where.at)
		advise(&job->findings, RULE_BAD_METRIC_GROUPS, where, NO_SUBJECT,
		       "write it as in: {\"Frontend\": \"Fetching and decoding\"}",
		       "this is not a JSON object of groups and their descriptions");
	yajl_free(yajl);
}
