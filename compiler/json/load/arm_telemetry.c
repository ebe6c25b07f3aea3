/* The files of Arm's telemetry solution: one revision of one core, with its events and metrics. */
#include "core/number.h"
#include "machines/sets.h"
#include "json/load/loaders.h"
#include "json/metrics/arm_metrics.h"

#define LAST_REVISION 0x100

static bool only_describes(struct text key)
{
	static const char *const keys[] = {
		"accesses",        "architecture_defined",      "architectural", "common", "impdef",
		"product_defined", "product_defined_attributes"};

	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		if (text_is(key, keys[i]))
			return true;
	}
	return false;
}

/* Some events reach only the trace unit. */
static bool can_be_counted(const struct json_value *event)
{
	EACH_VALUE (access, member(event, "accesses")) {
		if (text_is(text_trim(access->string.text), "PMU"))
			return true;
	}
	return !member(event, "accesses")->first;
}

static struct json_field field_of(struct json_reader *reader, struct text key, struct quoted value)
{
	return (struct json_field){
		key_find(reader->keys, &reader->job->arena, VOCABULARY_ARM_EVENT, key), value.text,
		value.where};
}

static void take_field(struct json_reader *reader, struct json_record *record,
		       const struct json_value *value)
{
	const struct text key = value->key.text;
	const struct json_field field = field_of(reader, key, value->string);
	const enum key_id id = text_is(key, "code")          ? KEY_CODE
			       : text_is(key, "title")       ? KEY_BRIEF
			       : text_is(key, "description") ? KEY_LONG
							     : KEY_UNKNOWN;

	if (id != KEY_UNKNOWN && value->kind == VALUE_SCALAR)
		record_set(record, id, &field);
	else if (id == KEY_UNKNOWN && field.key->id == KEY_UNKNOWN && !only_describes(key))
		*LIST_ADD(&reader->job->arena, &record->extra_keys) =
			(struct extra_key){field, value->key.where, value->kind != VALUE_SCALAR};
}

static void take_telemetry_event(struct json_reader *reader, struct draft *draft,
				 const struct json_value *event)
{
	struct json_record record = {.job = reader->job, .where = event->string.where};
	const struct json_field name = field_of(reader, text_of("name"), event->key);

	record_set(&record, KEY_NAME, &name);
	for (const struct json_value *value = event->first; value && value->key.text.at;
	     value = value->next)
		take_field(reader, &record, value);
	check_extra_keys(VOCABULARY_ARM_EVENT, &record, true);
	draft_add_event(draft, &record);
}

/* Returns false if it is absent, or after reporting that it is no such number. */
static bool read_id_part(struct job *job, const struct json_value *product, const char *key,
			 uint64_t most, uint64_t *number)
{
	const struct quoted value =
		member_of_kind(&job->findings, product, key, VALUE_SCALAR)->string;
	const struct text digits = text_trim(value.text);

	if (!value.text.at)
		return false;
	if (evcc_read_number(digits.at, digits.length, number) && *number <= most)
		return true;
	advise(&job->findings, RULE_BAD_VALUE, value.where, NO_SUBJECT,
	       "copy it from the core's MIDR", "%s '%.*s' is not a number up to %#x", key,
	       TEXT_ARGS(value.where), (unsigned)most);
	return false;
}

static void start_at(struct job *job, struct machines *set, uint64_t first)
{
	if (!set->fields[EVCC_ARM_REVISION].count)
		ranges_add(&job->arena, &set->fields[EVCC_ARM_REVISION], first, LAST_REVISION);
}

/* Of two files for one part, the earlier revision's serves until the later one's starts. */
static void share_part(struct job *job, struct machines *a, struct machines *b)
{
	struct range *early;
	struct range *late;

	if (!a->cpu || !a->cpu->revision ||
	    !ranges_equal(&a->fields[EVCC_ARM_IMPLEMENTER], &b->fields[EVCC_ARM_IMPLEMENTER]) ||
	    !ranges_equal(&a->fields[EVCC_ARM_PART], &b->fields[EVCC_ARM_PART]) ||
	    a->cpu->revision == b->cpu->revision)
		return;
	if (a->cpu->revision > b->cpu->revision) {
		struct machines *const other = a;

		a = b;
		b = other;
	}
	start_at(job, a, 1);
	start_at(job, b, 1);
	early = a->fields[EVCC_ARM_REVISION].items;
	late = b->fields[EVCC_ARM_REVISION].items;
	late->low = b->cpu->revision;
	if (early->high >= late->low)
		early->high = late->low - 1;
}

static void take_product(struct job *job, const struct json_value *product, struct cpu *cpu)
{
	uint64_t implementer;
	uint64_t part;
	uint64_t major = 0;
	uint64_t minor = 0;
	struct machines *set;

	if (member_text(product, "product_name").length)
		cpu->title = text_tidy(&job->arena, member_text(product, "product_name"));
	if (!read_id_part(job, product, "implementer", 0xff, &implementer) ||
	    !read_id_part(job, product, "part_num", 0xfff, &part))
		return;
	if (read_id_part(job, product, "major_revision", 0xf, &major) &&
	    read_id_part(job, product, "minor_revision", 0xf, &minor))
		cpu->revision = (uint16_t)(1 + (major << 4 | minor));
	set = LIST_ADD(&job->arena, &job->database.machines);
	*set = machines_of_arm_part(&job->arena, implementer, part);
	set->cpu = cpu;
	/* A file that is named for its revision is not for earlier ones, even when it is alone. */
	if (cpu->revision && strstr(cpu->name, format_string(&job->arena, "-r%up%u",
							     (unsigned)major, (unsigned)minor)))
		start_at(job, set, cpu->revision);
	for (struct machines *other = job->database.machines.items; cpu->revision && other < set;
	     other++)
		share_part(job, other, set);
}

bool is_arm_telemetry(const struct source *source)
{
	return strstr(source->bytes, "\"product_configuration\"");
}

void load_arm_telemetry(struct json_reader *reader, const struct source *source, const char *name)
{
	struct job *job = reader->job;
	struct arena scratch = {0};
	const struct json_value *root = source_document(&job->findings, &scratch, source);
	struct draft draft = {.pmu = pmu_of_arm(text_of("armv8"))};
	struct cpu *cpu =
		job_add_cpu(job, NULL, name, source_start(source), FORMAT_ARM, draft.pmu->scheme);

	EACH_VALUE (event, member_of_kind(&job->findings, root, "events", VALUE_OBJECT)) {
		if (can_be_counted(event) && !findings_flooded(&job->findings))
			take_telemetry_event(reader, &draft, event);
	}
	draft_finish(job, &draft, cpu);
	take_product(job,
		     member_of_kind(&job->findings, root, "product_configuration", VALUE_OBJECT),
		     cpu);
	job_keep_file(job, name, source, KEPT_TELEMETRY);
	read_arm_metrics(job, cpu->model, root);
	buffer_release(&draft.events);
	arena_release(&scratch);
}
