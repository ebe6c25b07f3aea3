/* From names of metrics and groups to the metrics that they mean on this machine. */
#include "core/match.h"
#include "linux/metrics/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#ifndef EVCC_WITHOUT_METRICS

#define MOST_REPEATS 4096

static void add_source(struct evcc_meter *meter, const struct evcc_db *db,
		       const struct evcc_cpu *cpu, const struct evcc_kind *kind)
{
	struct evcc_source *source = &meter->sources[meter->source_count];

	if (meter->source_count == EVCC_MAX_SOURCES || evcc_metrics_of(db, cpu, &source->set) ||
	    !source->set.metric_count)
		return;
	/* A hybrid x86 is one model, whose metrics name their kinds. Arm's clusters are several. */
	source->pmu = kind && kind->id.kind != EVCC_ID_X86 ? kind->cpu.pmu : "";
	source->kind = kind;
	for (const struct evcc_source *other = meter->sources; other < source; other++) {
		if (other->set.row == source->set.row && !strcmp(other->pmu, source->pmu))
			return;
	}
	meter->source_count++;
}

/* In the order in which the names of events are looked for. */
static void find_sources(struct evcc_meter *meter)
{
	const struct evcc_plan *plan = &meter->probe;
	const struct evcc_db *db = plan->options.cpu ? plan->options.cpu->db : plan->db;

	for (const struct evcc_kind *kind = plan->kinds; kind < plan->kinds + plan->kind_count;
	     kind++) {
		struct evcc_cpu other;
		uint32_t cursor = 0;

		if (!kind->known)
			continue;
		add_source(meter, db, &kind->cpu, kind);
		while (kind->has_others && evcc_next_match(&kind->cpu, &kind->id, &cursor, &other))
			add_source(meter, db, &other, kind);
	}
	if (db)
		add_source(meter, db, NULL, NULL);
}

/* A device's metric is for one make of it. On another, its events would mean other things. */
static bool is_for_this_system(const struct evcc_meter *meter, const struct evcc_metric *metric)
{
	const struct evcc_uncore like = {
		.pmu = metric->pmu, .driver_pmu = "", .compat = metric->compat};

	return !metric->compat[0] || evcc_uncore_boxes(&meter->probe.options, &like);
}

static int add_chosen(struct evcc_meter *meter, const struct evcc_chosen *chosen)
{
	for (size_t i = 0; i < meter->chosen_count; i++) {
		const struct evcc_chosen *other = &meter->chosen[i];

		if (other->source == chosen->source && other->index == chosen->index &&
		    other->instance == chosen->instance)
			return 0;
	}
	meter->chosen = evcc_meter_grow(meter, meter->chosen, meter->chosen_count,
					&meter->chosen_capacity, sizeof(*chosen));
	if (!meter->chosen)
		return EVCC_SYSTEM;
	meter->chosen[meter->chosen_count++] = *chosen;
	return 0;
}

static int add_repeats(struct evcc_meter *meter, struct evcc_chosen *chosen)
{
	const bool by_chip = chosen->metric.repeat == EVCC_EACH_CHIP;
	char text[24];
	long count;
	int status = 0;

	evcc_pmu_text(&meter->probe.options, "hv_24x7",
		      by_chip ? "interface/sockets" : "interface/coresperchip", text, sizeof(text));
	count = strtol(text, NULL, 10);
	if (count < 1 || count > MOST_REPEATS) {
		chosen->reason = "the PMU hv_24x7 does not say how many chips and cores there are";
		return add_chosen(meter, chosen);
	}
	for (chosen->instance = 0; !status && chosen->instance < count; chosen->instance++)
		status = add_chosen(meter, chosen);
	return status;
}

/* Returns EVCC_ABSENT for another system's metric, unless it `is_wanted_anyway`. */
static int add_metric(struct evcc_meter *meter, struct evcc_source *source, size_t index,
		      bool is_wanted_anyway)
{
	struct evcc_chosen chosen = {.source = source, .index = index, .instance = -1};
	const struct evcc_metric *metric = &chosen.metric;

	evcc_metric_at(&source->set, index, &chosen.metric);
	if (!is_for_this_system(meter, metric)) {
		if (!is_wanted_anyway)
			return EVCC_ABSENT;
		chosen.reason = evcc_meter_text(
			meter, "the kernel has no PMU named %s with the identifier %s", metric->pmu,
			metric->compat);
	} else if (metric->withheld[0]) {
		chosen.reason =
			evcc_meter_text(meter, "it is withheld by the rule %s", metric->withheld);
	} else {
		return metric->repeat == EVCC_ONCE ? add_chosen(meter, &chosen)
						   : add_repeats(meter, &chosen);
	}
	return chosen.reason ? add_chosen(meter, &chosen) : EVCC_SYSTEM;
}

/* Of two results: a failure wins, and then a success. */
static int either_result(int a, int b)
{
	return a < b ? a : b;
}

static int add_from_source(struct evcc_meter *meter, struct evcc_source *source, const char *name,
			   bool is_wanted_anyway)
{
	const int first = evcc_metric_find(&source->set, name, strlen(name));
	const int group = evcc_metric_group_find(&source->set, name, strlen(name));
	struct evcc_metric metric;
	int status = EVCC_ABSENT;
	int member;

	if (first >= 0 && evcc_metric_at(&source->set, (size_t)first, &metric)) {
		for (size_t i = 0; status >= 0 && i <= metric.namesakes; i++)
			status = either_result(status, add_metric(meter, source, (size_t)first + i,
								  is_wanted_anyway));
	}
	for (size_t i = 0; status >= 0 && group >= 0 &&
			   (member = evcc_metric_group_member(&source->set, (size_t)group, i)) >= 0;
	     i++)
		status = either_result(status,
				       add_metric(meter, source, (size_t)member, is_wanted_anyway));
	return status;
}

/* For each kind of core, the first table that has the name. The system's metrics add to those. */
static int add_from_sources(struct evcc_meter *meter, const char *name, bool is_wanted_anyway)
{
	const struct evcc_source *served = NULL;
	int status = EVCC_ABSENT;

	for (size_t i = 0; status >= 0 && i < meter->source_count; i++) {
		struct evcc_source *source = &meter->sources[i];
		int own;

		if (served && source->kind && !strcmp(source->pmu, served->pmu))
			continue;
		own = add_from_source(meter, source, name, is_wanted_anyway);
		served = own ? served : source;
		status = either_result(status, own);
	}
	return status;
}

/* TopdownL1 and the rest also stand for AMD's and Arm's names for those groups. */
static int add_by_name(struct evcc_meter *meter, const char *name)
{
	static const char synonyms[][12] = {"PipelineL", "Topdown_L"};
	const bool is_level = strlen(name) == 9 && !strncasecmp(name, "TopdownL", 8);
	int status = add_from_sources(meter, name, false);

	for (size_t i = 0; status == EVCC_ABSENT && is_level && i < 2; i++) {
		char synonym[16];

		snprintf(synonym, sizeof(synonym), "%.11s%c", synonyms[i], name[8]);
		status = add_from_sources(meter, synonym, false);
	}
	return status == EVCC_ABSENT ? add_from_sources(meter, name, true) : status;
}

static int refuse_metric_name(struct evcc_meter *meter, const char *name)
{
	const struct evcc_kind *kind = meter->probe.kinds;

	if (meter->source_count && meter->sources->kind)
		evcc_fail(&meter->error, EVCC_CAUSE_SPEC, 0,
			  "evprof list --metrics shows them, as does evcc list INPUT --metrics",
			  "%s has no metric or group named '%.200s'", kind->cpu.name, name);
	else
		evcc_fail(&meter->error, EVCC_CAUSE_OTHER_CPU, 0,
			  "compile tables from files that have metrics, such as Linux's",
			  "cannot count '%.200s': the tables have no metrics for this CPU", name);
	return EVCC_UNKNOWN_EVENT;
}

/* An optional name that no table has stands among the metrics, with the refusal as its reason. */
static int add_unknown(struct evcc_meter *meter, const char *name, size_t index)
{
	struct evcc_chosen chosen = {.index = index, .instance = -1};
	struct evcc_metric *metric = &chosen.metric;

	metric->pmu = metric->compat = metric->groups = metric->ungrouped_in = "";
	metric->default_group = metric->scale = metric->unit = metric->withheld = "";
	metric->threshold_withheld = metric->description = metric->long_description = "";
	metric->formula = metric->threshold = "";
	metric->name = evcc_meter_text(meter, "%s", name);
	chosen.reason = evcc_meter_text(meter, "%s", meter->error.message);
	return metric->name && chosen.reason ? add_chosen(meter, &chosen) : EVCC_SYSTEM;
}

int evcc_choose_metrics(struct evcc_meter *meter, const char *const *names, size_t count)
{
	int status = 0;

	find_sources(meter);
	for (size_t i = 0; !status && i < count; i++) {
		status = add_by_name(meter, names[i]);
		if (status != EVCC_ABSENT)
			continue;
		status = refuse_metric_name(meter, names[i]);
		if (evcc_is_optional(&meter->probe, i))
			status = add_unknown(meter, names[i], i);
	}
	return status;
}

#endif
