/* Keeping a plan's parts, and the questions that every step asks about them. */
#include "linux/plan/parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct evcc_kept {
	struct evcc_kept *next;
	uint64_t bytes[];
};

void *evcc_keep(struct evcc_plan *plan, size_t size)
{
	struct evcc_kept *kept = calloc(1, sizeof(*kept) + size);

	if (!kept) {
		evcc_fail_to(plan->error, "allocate memory");
		return NULL;
	}
	kept->next = plan->kept;
	plan->kept = kept;
	return kept->bytes;
}

const char *evcc_keep_text(struct evcc_plan *plan, const char *text, size_t length)
{
	char *copy;

	if (!length)
		return "";
	copy = evcc_keep(plan, length + 1);
	return copy ? memcpy(copy, text, length) : NULL;
}

struct evcc_part *evcc_add_part(struct evcc_plan *plan, size_t spec,
				const struct evcc_encoding *encoding)
{
	struct evcc_part *part;

	if (plan->part_count == plan->part_capacity) {
		const size_t capacity = 2 * plan->part_count + plan->spec_count;

		part = realloc(plan->parts, capacity * sizeof(*part));
		if (!part) {
			evcc_fail_to(plan->error, "allocate memory");
			return NULL;
		}
		plan->parts = part;
		plan->part_capacity = capacity;
	}
	part = memset(&plan->parts[plan->part_count], 0, offsetof(struct evcc_part, label));
	part->encoding = *encoding;
	part->role = spec < plan->spec_count ? EVCC_ASKED_FOR : EVCC_SUPPORTING;
	part->opened.spec = spec;
	part->opened.pmu = evcc_part_is_ibs(part) ? "" : encoding->pmu;
	part->opened.unit = evcc_part_is_tool(part) ? "ns" : "";
	part->opened.scale = 1;
	part->opened.leader = part->source = plan->part_count++;
	return part;
}

void evcc_forget_parts(struct evcc_plan *plan)
{
	while (plan->kept) {
		struct evcc_kept *next = plan->kept->next;

		free(plan->kept);
		plan->kept = next;
	}
	free(plan->parts);
	plan->parts = NULL;
	plan->wanted = NULL;
	plan->online = plan->chosen = plan->cgroup = NULL;
	plan->part_count = plan->part_capacity = plan->spec_count = 0;
}

int evcc_refuse_event(const struct evcc_plan *plan, size_t spec, int status, const char *remedy,
		      const char *format, ...)
{
	char why[sizeof(plan->error->message) - 256];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(why, sizeof(why), format, arguments);
	va_end(arguments);
	evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, remedy, "%.200s: %s", plan->wanted[spec].text,
		  why);
	return status;
}

const char *evcc_pmu_of_kind(const struct evcc_plan *plan, const struct evcc_kind *kind)
{
	if (kind->cpu.pmu[0])
		return kind->cpu.pmu;
	if (plan->pmu_count)
		return plan->pmus->name;
	return plan->core.id.kind == EVCC_ID_S390 ? "cpum_cf" : "cpu";
}

bool evcc_machine_has_pmu(const struct evcc_plan *plan)
{
	char type[16];

	return plan->pmu_count || evcc_pmu_text(&plan->options, evcc_pmu_of_kind(plan, plan->kinds),
						"type", type, sizeof(type));
}

const char *evcc_cpus_of_pmu(const struct evcc_plan *plan, const char *pmu)
{
	for (size_t i = 0; i < plan->pmu_count; i++) {
		if (!strcmp(plan->pmus[i].name, pmu))
			return plan->pmus[i].cpus;
	}
	return NULL;
}

bool evcc_is_core_pmu(const struct evcc_plan *plan, const char *pmu)
{
	return evcc_cpus_of_pmu(plan, pmu) || !strcmp(pmu, evcc_pmu_of_kind(plan, plan->kinds));
}

const struct evcc_part *evcc_reference_on(const struct evcc_plan *plan, const char *pmu)
{
	for (size_t i = plan->part_count; i && plan->parts[i - 1].role == EVCC_REFERENCE; i--) {
		if (!strcmp(plan->parts[i - 1].opened.pmu, pmu))
			return &plan->parts[i - 1];
	}
	return NULL;
}
