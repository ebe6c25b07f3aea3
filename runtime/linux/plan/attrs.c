/* From encodings to each perf_event_attr. */
#include "linux/plan/event_fields.h"
#include "linux/plan/steps.h"

#include <errno.h>
#include <string.h>

/* Whether both specs say how often to sample, and disagree. */
static bool rates_conflict(const struct evcc_encoding *a, const struct evcc_encoding *b)
{
	if (a->period_given && b->period_given)
		return a->period != b->period;
	return (a->period_given || a->frequency) && (b->period_given || b->frequency) &&
	       a->frequency != b->frequency;
}

/* An IBS unit has one setting, so its events share the open of the first. */
static int share_ibs_unit(struct evcc_plan *plan, struct evcc_part *part)
{
	struct evcc_encoding *own = &part->encoding;
	struct evcc_part *first = plan->parts;

	while (!evcc_part_is_ibs(first) || strcmp(first->encoding.pmu, own->pmu) != 0)
		first++;
	if (first->encoding.config != own->config || rates_conflict(&first->encoding, own)) {
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0,
			  "give them the same count, mask and modifiers",
			  "%.200s and %.200s need different settings of the one %s unit",
			  evcc_spec_text(plan, first), evcc_spec_text(plan, part), own->pmu);
		return EVCC_CONFLICT;
	}
	if (own->period_given ||
	    (!first->encoding.period_given && own->period > first->encoding.period))
		first->encoding.period = own->period;
	first->encoding.period_given |= own->period_given;
	if (own->frequency)
		first->encoding.frequency = own->frequency;
	part->source = first->source;
	return 0;
}

static int set_type(const struct evcc_plan *plan, struct evcc_part *part)
{
	const struct evcc_encoding *encoding = &part->encoding;
	uint32_t type;
	int status;

	part->attr.type = encoding->type;
	if (!encoding->pmu[0])
		return 0;
	status = evcc_read_pmu_type(&plan->options, encoding->pmu, &type, plan->error);
	if (status && plan->error->number == ENOENT)
		evcc_fail(plan->error, EVCC_CAUSE_NO_PMU, 0,
			  "a virtual machine often hides it; cpu-clock works everywhere",
			  "cannot open %.200s: the kernel has no PMU named %s",
			  evcc_spec_text(plan, part), encoding->pmu);
	if (status)
		return status;
	/* The kernel's generic events name their PMU in the top half of config. */
	if (evcc_is_hardware_type(encoding->type))
		part->attr.config |= (uint64_t)type << 32;
	else
		part->attr.type = type;
	return 0;
}

/* Whether a part's group has :S, so that one event samples for all. */
static bool reads_group(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return plan->parts[part->opened.leader].encoding.options & EVCC_OPTION_GROUP_READ;
}

/* Whether a part carries a recording's mappings and task names. */
static bool is_tracker(const struct evcc_plan *plan, const struct evcc_part *part)
{
	if (evcc_needs_tracker(plan))
		return part->role == EVCC_SUPPORTING && part->encoding.type == PERF_TYPE_SOFTWARE;
	return part->opened.spec == 0;
}

static void set_sampling(const struct evcc_plan *plan, struct evcc_part *part, uint64_t read_format)
{
	const uint32_t options = part->encoding.options;
	struct perf_event_attr *attr = &part->attr;

	evcc_set_period(attr, &plan->parts[part->source].encoding, plan->options.frequency);
	evcc_set_precision(attr, &part->encoding);
	attr->read_format = read_format;
	attr->sample_id_all = 1;
	attr->sample_type =
		PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
	/* Asked for the period, a software event with a fixed one samples every occurrence. */
	if (attr->freq || evcc_part_is_ibs(part))
		attr->sample_type |= PERF_SAMPLE_PERIOD;
	if (evcc_part_is_ibs(part))
		attr->sample_type |= PERF_SAMPLE_RAW;
	if (evcc_targets_cpus(plan))
		attr->sample_type |= PERF_SAMPLE_CPU;
	if (reads_group(plan, part))
		attr->sample_type |= PERF_SAMPLE_READ;
	if (part->is_only_read)
		attr->sample_period = attr->freq = attr->precise_ip = 0;
	if (options & EVCC_OPTION_CALL_CHAINS ||
	    (plan->options.call_chains && !(options & EVCC_OPTION_NO_CALL_CHAINS))) {
		attr->sample_type |= PERF_SAMPLE_CALLCHAIN;
		attr->exclude_callchain_kernel = attr->exclude_kernel;
	}
	attr->mmap = attr->mmap2 = attr->comm = attr->comm_exec = attr->task =
		is_tracker(plan, part);
#ifdef PERF_RECORD_MISC_MMAP_BUILD_ID
	attr->build_id = attr->mmap2 && plan->options.build_ids;
#endif
	attr->watermark = 1;
	attr->wakeup_watermark = (uint32_t)(evcc_ring_bytes(&plan->options) / 4);
}

/* perf_event_attr.config3, which headers before Linux 6.3 lack. */
static int set_config3(const struct evcc_plan *plan, struct evcc_part *part)
{
#ifdef PERF_ATTR_SIZE_VER8
	(void)plan;
	part->attr.config3 = part->config3;
#else
	if (part->config3)
		return evcc_refuse_event(plan, part->opened.spec, EVCC_UNAVAILABLE,
					 "build the library with the headers of Linux 6.3 or later",
					 "it needs config3");
#endif
	return 0;
}

/* What perf's letters and terms ask for. Only a leader may be pinned or exclusive. */
static int set_options(const struct evcc_plan *plan, struct evcc_part *part)
{
	const struct evcc_options *target = &plan->options;
	const uint32_t options = part->encoding.options;
	const bool leads = part == &plan->parts[part->opened.leader];
	struct perf_event_attr *attr = &part->attr;

	attr->inherit = !part->cpumask && !evcc_targets_cpus(plan) &&
			!(options & EVCC_OPTION_NO_INHERIT) &&
			(target->target != EVCC_TARGET_THREAD || target->follow ||
			 options & EVCC_OPTION_INHERIT);
	attr->pinned = leads && (part->role == EVCC_REFERENCE || options & EVCC_OPTION_PINNED);
	attr->exclusive = leads && options & EVCC_OPTION_EXCLUSIVE;
	if (options & EVCC_OPTION_NO_INHERIT && target->target == EVCC_TARGET_COMMAND &&
	    !target->pid)
		return evcc_refuse_event(
			plan, part->opened.spec, EVCC_BAD_SPEC, "attach to the process instead",
			"no-inherit would count nothing, since the command inherits its events");
	return set_config3(plan, part);
}

static int set_attr(const struct evcc_plan *plan, struct evcc_part *part, uint64_t read_format)
{
	struct perf_event_attr *attr = &part->attr;
	int status = set_options(plan, part);

	attr->size = sizeof(*attr);
	evcc_set_selection(attr, &part->encoding);
	if (plan->sampling)
		set_sampling(plan, part, read_format);
	else
		attr->read_format = EVCC_COUNTING_FORMAT;
	if (!status)
		status = set_type(plan, part);
	part->opened.attr = attr;
	evcc_write_label(plan, part);
	return status;
}

int evcc_make_attrs(struct evcc_plan *plan)
{
	/* perf reads no recording whose events differ in this. */
	uint64_t read_format = EVCC_FORMAT_LOST;
	int status = 0;

	for (size_t i = 0; !status && i < plan->part_count; i++) {
		if (reads_group(plan, &plan->parts[i]))
			read_format = PERF_FORMAT_GROUP | PERF_FORMAT_ID;
		if (evcc_part_is_ibs(&plan->parts[i]))
			status = share_ibs_unit(plan, &plan->parts[i]);
	}
	for (size_t i = 0; !status && i < plan->part_count; i++)
		status = set_attr(plan, &plan->parts[i], read_format);
	/* One read of a leader gives its group. For inherited ones, see read/groups.c. */
	for (size_t i = 0; !plan->sampling && i < plan->part_count; i++) {
		struct perf_event_attr *leader = &plan->parts[plan->parts[i].opened.leader].attr;

		if (plan->parts[i].opened.leader != i && !leader->inherit)
			leader->read_format |= PERF_FORMAT_GROUP;
	}
	return status;
}
