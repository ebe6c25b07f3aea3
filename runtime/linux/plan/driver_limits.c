/*
 * Refusing what a driver would silently drop. It masks a config by the fields that it knows
 * (x86_pmu_hw_config in arch/x86/events/core.c), and lists the same fields in format/.
 */
#include "linux/plan/driver_limits.h"
#include "core/formats.h"
#include "core/schemes/scheme.h"
#include "linux/plan/steps.h"

#include <inttypes.h>
#include <string.h>

/* "config:0-7,32-35" or "config1:0-63" */
static void take_format(void *context, const char *text)
{
	struct evcc_coverage *coverage = context;
	struct evcc_format format;

	if (evcc_format_parse(text, strlen(text), &format) && format.word < 2)
		coverage->bits[format.word] |= format.bits;
}

void evcc_read_coverage(const struct evcc_plan *plan, const char *pmu,
			struct evcc_coverage *coverage)
{
	for (size_t i = 0; i < plan->kind_count; i++) {
		if (plan->kinds[i].coverage.pmu && !strcmp(plan->kinds[i].coverage.pmu, pmu)) {
			*coverage = plan->kinds[i].coverage;
			return;
		}
	}
	coverage->pmu = pmu;
	coverage->bits[0] = plan->core.id.kind == EVCC_ID_X86 ? EVCC_X86_CONTROL_BITS : 0;
	coverage->bits[1] = 0;
	if (!evcc_pmu_texts(&plan->options, pmu, "format", take_format, coverage))
		coverage->bits[0] = coverage->bits[1] = UINT64_MAX;
}

const char *evcc_raw_core_pmu(const struct evcc_plan *plan, const char *pmu)
{
	return pmu[0] ? pmu : plan->pmu_count ? plan->pmus->name : "cpu";
}

/* The PMU that reads the part's config as fields; null for the kernel's generic events. */
static const char *raw_pmu_of(const struct evcc_plan *plan, const struct evcc_part *part)
{
	const struct evcc_encoding *encoding = &part->encoding;

	/* Intel's uncore driver also drops bits of a typed config= (uncore_pmu_event_init). */
	if (part->has_typed_config && !strncmp(encoding->pmu, "uncore_", 7))
		return encoding->pmu;
	return evcc_is_raw_on_core(part) ? evcc_raw_core_pmu(plan, encoding->pmu) : NULL;
}

int evcc_check_formats(const struct evcc_plan *plan)
{
	struct evcc_coverage coverage = {"", {0, 0}};

	for (size_t i = 0; i < plan->part_count; i++) {
		const struct evcc_part *part = &plan->parts[i];
		const char *pmu = raw_pmu_of(plan, part);
		uint64_t dropped;

		if (!pmu)
			continue;
		if (strcmp(pmu, coverage.pmu) != 0)
			evcc_read_coverage(plan, pmu, &coverage);
		dropped = part->encoding.config & ~coverage.bits[0];
		if (part->is_outside_cores ? !dropped : evcc_is_covered(&coverage, &part->encoding))
			continue;
		evcc_fail(plan->error, EVCC_CAUSE_UNSUPPORTED, 0,
			  "use a kernel that knows this CPU, or choose another event",
			  "cannot open %.200s: the kernel's %s PMU has no field for the bits "
			  "%#" PRIx64 " of %s, and would count something else without them",
			  evcc_spec_text(plan, part), pmu,
			  dropped ? dropped : part->encoding.config1 & ~coverage.bits[1],
			  dropped ? "config" : "config1");
		return EVCC_UNAVAILABLE;
	}
	return 0;
}
