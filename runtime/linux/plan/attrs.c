/* From encodings to each perf_event_attr. */
#include "linux/plan/steps.h"

#include <string.h>

/* An IBS unit has one setting, so its events share the open of the first. */
static int share_ibs_unit(struct evcc_plan *plan, struct evcc_part *part)
{
	struct evcc_encoding *own = &part->encoding;
	struct evcc_part *first = plan->parts;

	while (strcmp(first->encoding.pmu, own->pmu) != 0)
		first++;
	if (first->encoding.config != own->config ||
	    (first->encoding.period_given && own->period_given &&
	     first->encoding.period != own->period)) {
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0,
			  "give them the same count, mask and modifiers",
			  "%.200s and %.200s need different settings of the one %s unit",
			  plan->specs[first->opened.spec], plan->specs[part->opened.spec],
			  own->pmu);
		return EVCC_CONFLICT;
	}
	if (own->period_given ||
	    (!first->encoding.period_given && own->period > first->encoding.period))
		first->encoding.period = own->period;
	first->encoding.period_given |= own->period_given;
	part->source = first->source;
	return 0;
}

static int set_type(const struct evcc_plan *plan, struct evcc_part *part)
{
	const struct evcc_encoding *encoding = &part->encoding;
	char text[16];
	const char *digits = text;
	uint64_t type;

	part->attr.type = encoding->type;
	if (!encoding->pmu[0])
		return 0;
	if (!evcc_pmu_text(&plan->options, encoding->pmu, "type", text, sizeof(text)) ||
	    !evcc_take_digits(&digits, 10, &type)) {
		evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, 0,
			  "a virtual machine often hides it; cpu-clock works everywhere",
			  "cannot open %.200s: the kernel has no PMU named %s",
			  evcc_spec_text(plan, part), encoding->pmu);
		return EVCC_SYSTEM;
	}
	/* The kernel's generic events name their PMU in the top half of config. */
	if (encoding->type == PERF_TYPE_HARDWARE || encoding->type == PERF_TYPE_HW_CACHE)
		part->attr.config |= type << 32;
	else
		part->attr.type = (uint32_t)type;
	return 0;
}

static void set_sampling(const struct evcc_plan *plan, struct evcc_part *part)
{
	const struct evcc_encoding *timing = &plan->parts[part->source].encoding;
	const size_t tracker = plan->parts->opened.partial ? plan->spec_count : 0;
	struct perf_event_attr *attr = &part->attr;

	attr->freq = plan->options.frequency && !timing->period_given;
	attr->sample_period = attr->freq ? plan->options.frequency : timing->period;
	attr->precise_ip = part->encoding.precise & 3;
	attr->read_format = EVCC_FORMAT_LOST;
	attr->sample_id_all = 1;
	attr->sample_type =
		PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
	/* Asked for the period, a software event with a fixed one samples every occurrence. */
	if (attr->freq || evcc_part_is_ibs(part))
		attr->sample_type |= PERF_SAMPLE_PERIOD;
	if (evcc_part_is_ibs(part))
		attr->sample_type |= PERF_SAMPLE_RAW;
	if (plan->options.call_chains) {
		attr->sample_type |= PERF_SAMPLE_CALLCHAIN;
		attr->exclude_callchain_kernel = attr->exclude_kernel;
	}
	attr->mmap = attr->mmap2 = attr->comm = attr->comm_exec = attr->task =
		part->opened.spec == tracker;
#ifdef PERF_RECORD_MISC_MMAP_BUILD_ID
	attr->build_id = attr->mmap2 && plan->options.build_ids;
#endif
	attr->watermark = 1;
	attr->wakeup_watermark = (uint32_t)(evcc_ring_bytes(&plan->options) / 4);
}

static int set_attr(const struct evcc_plan *plan, struct evcc_part *part)
{
	const struct evcc_options *options = &plan->options;
	struct perf_event_attr *attr = &part->attr;
	int status;

	attr->size = sizeof(*attr);
	attr->config = part->encoding.config;
	attr->config1 = part->encoding.config1;
	attr->config2 = part->encoding.config2;
	attr->exclude_kernel = part->encoding.exclude_kernel;
	attr->exclude_user = part->encoding.exclude_user;
	attr->exclude_hv = attr->exclude_kernel || attr->exclude_user;
	attr->pinned = evcc_is_reference(plan, part);
	attr->inherit = options->target != EVCC_TARGET_THREAD || options->follow;
	if (plan->sampling)
		set_sampling(plan, part);
	else
		attr->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	status = set_type(plan, part);
	part->opened.attr = attr;
	evcc_write_label(plan, part);
	return status;
}

int evcc_make_attrs(struct evcc_plan *plan)
{
	int status = 0;

	for (size_t i = 0; !status && i < plan->part_count; i++) {
		if (evcc_part_is_ibs(&plan->parts[i]))
			status = share_ibs_unit(plan, &plan->parts[i]);
	}
	for (size_t i = 0; !status && i < plan->part_count; i++)
		status = set_attr(plan, &plan->parts[i]);
	return status;
}
