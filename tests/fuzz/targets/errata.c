/* The input takes the place of errata.tsv, and is applied to the fixed server. */
#include "errata/errata.h"
#include "fuzz.h"
#include "ir/uncore.h"
#include "metrics/resolve.h"

#include <evcc/uncore.h>
#include <stdio.h>

/* This keeps the real one out of the link. */
unsigned char errata_text[4096];

static bool same_metric(const struct metric *a, const struct metric *b)
{
	return text_equal(a->formula.text, b->formula.text) && a->factor == b->factor &&
	       text_equal(a->unit, b->unit);
}

/* Only what a line names may change, and the change must be counted. */
static void require_named(struct job *job, struct text name)
{
	REQUIRE(job->errata_applied);
	REQUIRE(strstr((const char *)errata_text, job->database.models.items[0]->name));
	REQUIRE(text_find(text_of((const char *)errata_text), text_string(&job->arena, name)));
}

void fuzz_errata(struct text input)
{
	static const struct model *before;
	static struct job untouched;
	struct job job;
	const struct model *after = borrow_server(&job);
	bool has_new_metric = false;
	struct evcc_cpu cpu;

	if (!before)
		before = borrow_server(&untouched);
	snprintf((char *)errata_text, sizeof(errata_text), "%s", text_string(&job.arena, input));
	errata_apply(&job);
	for (size_t i = 0; i < after->uncore_events.count; i++) {
		const struct entry *entry = &after->uncore_events.items[i];

		if (!uncore_count_alike(entry->uncore, before->uncore_events.items[i].uncore))
			require_named(&job, entry->name);
		REQUIRE(entry->uncore->terms.count <= EVCC_MAX_UNCORE_TERMS);
	}
	for (size_t i = 0; i < after->metrics.metrics.count; i++) {
		const struct metric *metric = after->metrics.metrics.items[i];

		if (same_metric(metric, before->metrics.metrics.items[i]))
			continue;
		require_named(&job, metric->name.text);
		has_new_metric = true;
	}
	if (has_new_metric) {
		metrics_resolve(&job);
		REQUIRE(!evcc_cpu_at(compile_tables(&job), 0, &cpu));
		check_metrics(&job, &after->metrics, cpu.db, &cpu);
		check_findings(&job.findings, 0);
	}
	job_release(&job);
}
