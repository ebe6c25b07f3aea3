/* Warnings: uncore events that perf cannot open, or whose filter the driver drops. */
#include "ir/uncore.h"
#include "pmus/drivers.h"
#include "rules/uncore_warnings.h"
#include "json/records/vocabulary.h"

#include <inttypes.h>

/* The events of one model on one family of PMUs. */
struct unit {
	struct job *job;
	const struct model *model;
	const struct uncore_pmu *pmu;
	const struct driver *driver;
	const char *meant; /* the family that its name misspells, or null */
	bool is_for_perf;  /* Intel's own files describe the hardware, whatever Linux has */
};

/* Even where a unit may be new, a slip of one letter from a known one is the likelier cause. */
static const char *family_meant(const struct model *model, const struct uncore_pmu *pmu)
{
	for (size_t i = 0; i < model->uncore_pmus.count; i++) {
		const struct uncore_pmu *other = model->uncore_pmus.items[i];

		if (other->layout && is_within(text_of(pmu->name), text_of(other->name), 1))
			return other->name;
	}
	return NULL;
}

static void report_no_driver(const struct unit *unit, const struct entry *entry)
{
	struct findings *findings = &unit->job->findings;
	const struct text place = entry->event_at->name;
	const char *right = unit->pmu->driver_name ? unit->pmu->driver_name : unit->meant;
	struct finding *finding =
		advise(findings, RULE_NO_DRIVER, place, place,
		       "remove the unit's events, or waive this until a driver has the unit",
		       "%.*s is on %s, which Linux does not have for %s", TEXT_ARGS(entry->name),
		       unit->pmu->name, unit->model->name);

	finding_cause(findings, finding, "%s %s", unit->model->name, unit->pmu->name);
	if (right)
		finding_help(findings, finding, "the driver's PMU is %s; make 'Unit' agree", right);
}

/* evcc takes cmask, thresh and threshold for one field, but perf only the driver's name. */
static void check_field_name(const struct unit *unit, const struct entry *entry,
			     const struct uncore_term *term)
{
	struct findings *findings = &unit->job->findings;
	struct finding *finding;
	struct pmu_field field;

	if (!evcc_format_synonym(term->name, strlen(term->name), 0) ||
	    !layout_find(unit->pmu->layout, term->name, &field) || !strcmp(field.name, term->name))
		return;
	finding = report(findings, RULE_BAD_TERM, term->where, entry->event_at->name,
			 "%s has no field '%s' for %.*s", unit->pmu->name, term->name,
			 TEXT_ARGS(entry->name));
	finding_help(findings, finding, "write \"Filter\": \"%s=%" PRIu64 "\"", field.name,
		     term->value);
	finding_cause(findings, finding, "%s %s %s", unit->model->name, unit->pmu->name,
		      term->name);
}

static void check_filter(const struct unit *unit, const struct entry *entry,
			 const struct uncore_term *term)
{
	struct findings *findings = &unit->job->findings;
	uint64_t words[EVCC_CONFIG_WORDS] = {0};
	struct finding *finding;
	struct pmu_field field;
	const char *help;
	uint64_t dropped;

	if (!layout_find(unit->pmu->layout, term->name, &field) || !field.format.word)
		return;
	layout_pack(unit->pmu->layout, entry->uncore, words);
	dropped = driver_drops(unit->driver, words, field.format.word) & field.format.bits;
	if (!dropped)
		return;
	help = dropped_filter_help(unit->driver, words, field.format.word);
	finding = advise(findings, RULE_MASKED_FILTER, term->where, entry->event_at->name, help,
			 "%s's driver drops bits 0x%" PRIx64 " of config%u from %.*s",
			 unit->pmu->name, dropped, field.format.word, TEXT_ARGS(entry->name));
	finding_cause(findings, finding, "%s %s %s", unit->model->name, unit->pmu->name, help);
}

static void check_event(const struct unit *unit, const struct entry *entry)
{
	const struct uncore_event *event = entry->uncore;

	if (unit->is_for_perf && (unit->driver->presence == PMU_ABSENT || unit->meant))
		report_no_driver(unit, entry);
	for (size_t i = 0; unit->pmu->layout && !entry->defect && i < event->terms.count; i++) {
		const struct uncore_term *term = &event->terms.items[i];

		if (!strcmp(term->name, "event") || !strcmp(term->name, "umask"))
			continue;
		if (unit->is_for_perf)
			check_field_name(unit, entry, term);
		check_filter(unit, entry, term);
	}
	if (event->scale.length && !event->unit.length)
		finding_cause(&unit->job->findings,
			      advise(&unit->job->findings, RULE_SCALE_WITHOUT_UNIT,
				     entry->event_at->name, entry->event_at->name,
				     "write the unit after the factor, as in \"64Bytes\"",
				     "%.*s has the scale %.*s and no unit", TEXT_ARGS(entry->name),
				     TEXT_ARGS(event->scale)),
			      "%s", unit->model->name);
}

static struct unit unit_of(struct job *job, struct drivers *drivers, const struct model *model,
			   const struct uncore_pmu *pmu)
{
	struct unit unit = {
		job,  model,
		pmu,  driver_named(drivers, text_of(pmu->name)),
		NULL, !model->cpus.count || model->cpus.items[0]->format == FORMAT_LINUX};

	if (!pmu->layout && !pmu->lacks_driver)
		unit.meant = family_meant(model, pmu);
	if (!pmu->layout &&
	    !(unit.is_for_perf && (unit.driver->presence == PMU_ABSENT || unit.meant)))
		job_not_examined(job,
				 "the fields of units that Linux 6.12's drivers do not describe",
				 format_string(&job->arena, "%s %s", model->name, pmu->name));
	return unit;
}

void check_uncore_drivers(struct job *job, struct known_pmus *known, const struct model *model)
{
	struct drivers drivers = {known, model->name, {&job->arena, NULL}};
	struct map units = {&job->arena, NULL};
	const struct unit *unit = NULL;

	for (size_t i = 0; i < model->uncore_events.count; i++) {
		const struct entry *entry = &model->uncore_events.items[i];
		const struct uncore_pmu *pmu = entry->uncore->pmu;

		/* The reader has reported a unit that it could not read. */
		if (entry->defect && !strcmp(pmu->name, "unknown"))
			continue;
		if (!unit || unit->pmu != pmu) {
			union map_value *slot = map_slot(&units, text_of(pmu->name));

			if (!slot->constant) {
				const struct unit made = unit_of(job, &drivers, model, pmu);

				slot->constant = arena_copy(&job->arena, &made, sizeof(made));
			}
			unit = slot->constant;
		}
		check_event(unit, entry);
	}
}
