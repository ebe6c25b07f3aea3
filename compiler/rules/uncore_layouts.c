/* Defects: uncore events that do not fit the fields of their PMU's driver. */
#include "ir/uncore.h"
#include "pmus/pmus.h"
#include "rules/rules.h"
#include "rules/uncore_warnings.h"

#include <inttypes.h>

static struct finding *check_term(struct findings *findings, const struct entry *entry,
				  const struct uncore_term *term)
{
	const struct uncore_pmu *pmu = entry->uncore->pmu;
	const struct text where = term->where.at ? term->where : entry->event_at->name;
	uint64_t words[EVCC_CONFIG_WORDS] = {0};
	struct finding *finding;
	struct pmu_field field;

	if (!layout_find(pmu->layout, term->name, &field)) {
		finding = report(findings, RULE_NO_SUCH_FIELD, where, entry->event_at->name,
				 "%s has no field '%s' for %.*s", pmu->name, term->name,
				 TEXT_ARGS(entry->name));
		finding_help(findings, finding, "its fields are %s",
			     layout_names(findings->arena, pmu->layout));
		return finding;
	}
	if (evcc_format_set(&field.format, term->value, words))
		return NULL;
	finding = report(findings, RULE_VALUE_TOO_WIDE, where, entry->event_at->name,
			 "%s 0x%" PRIx64 " of %.*s does not fit in %s's %d bit%s", term->name,
			 term->value, TEXT_ARGS(entry->name), pmu->name, field_width(&field),
			 plural((size_t)field_width(&field)));
	finding_help(findings, finding, "the largest value that fits is 0x%" PRIx64,
		     (UINT64_C(1) << field_width(&field)) - 1);
	return finding;
}

static void check_model(struct job *job, const struct model *model)
{
	for (size_t i = 0; i < model->uncore_events.count; i++) {
		struct entry *entry = &model->uncore_events.items[i];
		const struct uncore_event *event = entry->uncore;

		for (size_t t = 0; event->pmu->layout && !entry->defect && t < event->terms.count;
		     t++) {
			const struct uncore_term *term = &event->terms.items[t];
			struct finding *finding = check_term(&job->findings, entry, term);

			/* A converter's mistake repeats in one field of one PMU. */
			if (finding)
				finding_cause(&job->findings, finding, "%s %s %s", model->name,
					      event->pmu->name, term->name);
			entry_withhold(entry, finding);
		}
	}
}

void check_uncore_layouts(struct job *job)
{
	struct known_pmus known = {.arena = &job->arena};

	for (size_t i = 0; i < uncore_owner_count(&job->database); i++) {
		const struct model *model = uncore_owner(&job->database, i);

		for (size_t p = 0; p < model->uncore_pmus.count; p++)
			pmu_describe(&known, model->name, model->uncore_pmus.items[p]);
		check_model(job, model);
		if (job->wants_warnings && model->uncore_events.count) {
			check_uncore_drivers(job, &known, model);
			check_uncore_twins(job, model);
		}
	}
}
