/* A plan as data: what is to be opened, in which groups and on which CPUs. plan.c has the steps. */
#ifndef EVCC_LINUX_PARTS_H
#define EVCC_LINUX_PARTS_H

#include "core/dialects/dialects.h"
#include "core/schemes/scheme.h"
#include "linux/detect/machine.h"
#include "linux/error.h"
#include "linux/pmus/pmus.h"

#include <linux/perf_event.h>
#include <string.h>
#include <unistd.h>

/* PERF_FORMAT_LOST, which headers before Linux 6.0 lack. */
#define EVCC_FORMAT_LOST (UINT64_C(1) << 4)

#define EVCC_COUNTING_FORMAT (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)

/* The options that change what is counted. */
#define EVCC_FILTER_OPTIONS \
	(EVCC_OPTION_HYPERVISOR | EVCC_OPTION_GUEST | EVCC_OPTION_HOST | EVCC_OPTION_NOT_IDLE)

/* The bits of config and of config1 that a PMU's fields cover. */
struct evcc_coverage {
	const char *pmu;
	uint64_t bits[2];
};

/* A kind of core. If no table describes it, `cpu` is the kernel's. */
struct evcc_kind {
	struct evcc_cpu cpu;
	struct evcc_id id;
	bool known;
	bool has_others;               /* other tables match it too, and may be searched */
	struct evcc_coverage coverage; /* only in a plan that is used many times; otherwise zeros */
};

/* One event that the caller asked for. A group gives several. */
struct evcc_wanted {
	const char *text; /* as it was typed */
	const char *spec; /* the same, with its group's modifiers */
	size_t group;     /* the index of the first event in its braces, or EVCC_NO_GROUP */
	size_t first_part;
	const struct evcc_error *refusal; /* if its spec was optional, and is skipped */
};

#define EVCC_NO_GROUP SIZE_MAX

enum evcc_role {
	EVCC_ASKED_FOR,

	/* The leader of top-down events, or the carrier of a recording's mappings. */
	EVCC_SUPPORTING,

	/* Pinned to one kind of core, so that its running time is the target's time there. */
	EVCC_REFERENCE
};

/* One event on one kind of core or one box. The parts of an event are next to each other. */
struct evcc_part {
	struct evcc_opened opened;
	struct perf_event_attr attr;
	struct evcc_encoding encoding;
	uint64_t config3;
	const struct evcc_kind *kind; /* if its own table encoded it; otherwise null */
	size_t source; /* the part whose open serves it: itself, unless they share an IBS unit */
	enum evcc_role role;
	const char *cpumask; /* of a PMU that cannot follow a task; otherwise null */
	const char *kept_to; /* the CPUs of the kind of core that cpu=KIND names; otherwise null */
	const char *stem;    /* its label's start, if not its name; empty until stems.c knows it */
	bool has_own_label;  /* from name= */
	bool is_outside_cores; /* its PMU is neither a core's nor the kernel's software */
	bool lacks_modes;      /* it counts user and kernel mode together or not at all */
	bool is_per_package;
	bool is_level;  /* a read gives a level, not a running total */
	bool is_placed; /* its group is not for the planner to choose */
	bool must_join; /* it may not be opened outside that group */
	bool is_in_braces;
	bool is_only_read;     /* another event of its group samples, with :S */
	bool has_sampler;      /* of a leader with :S: that event has been chosen */
	uint8_t shares;        /* of slots: a bit for each top-down event that it leads */
	bool has_typed_config; /* the spec gave the whole word */
	bool watches_cpus;     /* it is opened on CPUs for all tasks, not on the target's */
	char label[640];
};

struct evcc_plan {
	bool sampling;
	struct evcc_options options; /* its pointers, and these two, last only for the call */
	const struct evcc_db *db;
	struct evcc_error *error;
	struct evcc_kept *kept; /* see evcc_keep */

	struct evcc_wanted *wanted;
	size_t spec_count;            /* of `wanted` */
	struct evcc_error **refusals; /* by the caller's specs; null unless one has been skipped */
	size_t refusal_count;

	const char *online; /* lists of CPUs; null until they are needed */
	const char *chosen; /* of the target */
	const char *cgroup; /* the target's directory; otherwise null */
	struct evcc_pmu_list all_pmus;

	struct evcc_core core; /* the first that the machine reported */
	struct evcc_kind kinds[2 * EVCC_MAX_CORES];
	size_t kind_count;
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
	size_t pmu_count;

	/* Those of the specs, and then the library's own, whose spec is spec_count. */
	struct evcc_part *parts;
	size_t part_count, part_capacity;
};

/* Zeroed memory that lasts until evcc_forget_parts. On failure it is null, with the error set. */
EVCC_INTERNAL void *evcc_keep(struct evcc_plan *plan, size_t size);
EVCC_INTERNAL const char *evcc_keep_text(struct evcc_plan *plan, const char *text, size_t length);

/* Add a part for the event at an index, which may move the others. It fails as evcc_keep does. */
EVCC_INTERNAL struct evcc_part *evcc_add_part(struct evcc_plan *plan, size_t spec,
					      const struct evcc_encoding *encoding);

static inline struct evcc_part *evcc_newest_part(const struct evcc_plan *plan)
{
	return &plan->parts[plan->part_count - 1];
}

static inline void evcc_set_config_words(struct evcc_part *part,
					 const uint64_t words[EVCC_CONFIG_WORDS])
{
	part->encoding.config = words[0];
	part->encoding.config1 = words[1];
	part->encoding.config2 = words[2];
	part->config3 = words[3];
}

EVCC_INTERNAL void evcc_forget_parts(struct evcc_plan *plan);

/* Refuse the event at an index, naming it, as a fault of the spec. Returns `status`. */
EVCC_INTERNAL __attribute__((format(printf, 5, 6))) int
evcc_refuse_event(const struct evcc_plan *plan, size_t spec, int status, const char *remedy,
		  const char *format, ...);

/* A kind's PMU, as sysfs names it. */
EVCC_INTERNAL const char *evcc_pmu_of_kind(const struct evcc_plan *plan,
					   const struct evcc_kind *kind);

EVCC_INTERNAL bool evcc_is_core_pmu(const struct evcc_plan *plan, const char *pmu);
EVCC_INTERNAL bool evcc_machine_has_pmu(const struct evcc_plan *plan);

/* The CPUs that a core PMU serves, as a list; null for all. */
EVCC_INTERNAL const char *evcc_cpus_of_pmu(const struct evcc_plan *plan, const char *pmu);

static inline bool evcc_is_intel(const struct evcc_plan *plan)
{
	return !strcmp(plan->core.id.name, "GenuineIntel");
}

static inline bool evcc_targets_cpus(const struct evcc_plan *plan)
{
	return plan->options.target == EVCC_TARGET_SYSTEM ||
	       plan->options.target == EVCC_TARGET_CPUS ||
	       plan->options.target == EVCC_TARGET_CGROUP;
}

/* Whether the caller's spec or metric at this index may be skipped if it is refused. */
static inline bool evcc_is_optional(const struct evcc_plan *plan, size_t index)
{
	return plan->options.optional && plan->options.optional[index];
}

/* Whether a recording's mappings and task names need an event of their own, on every CPU. */
static inline bool evcc_needs_tracker(const struct evcc_plan *plan)
{
	return plan->parts->opened.partial || plan->cgroup;
}

/* The size of the data in each ring. */
static inline uint64_t evcc_ring_bytes(const struct evcc_options *options)
{
	return (uint64_t)options->ring_pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static inline unsigned evcc_spec_form(const struct evcc_plan *plan)
{
	return plan->sampling ? 0 : EVCC_COUNTING;
}

/* The part with the role EVCC_REFERENCE on a PMU, or null. */
EVCC_INTERNAL const struct evcc_part *evcc_reference_on(const struct evcc_plan *plan,
							const char *pmu);

/* What a message calls a part. */
static inline const char *evcc_spec_text(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return part->opened.spec < plan->spec_count ? plan->wanted[part->opened.spec].text
						    : part->encoding.name;
}

/* Whether its config is a code of a core PMU, and not one of the kernel's generic events. */
static inline bool evcc_is_raw_on_core(const struct evcc_part *part)
{
	return !part->is_outside_cores &&
	       (part->encoding.type == PERF_TYPE_RAW || part->encoding.type == EVCC_NO_TYPE);
}

/* Not a software event, nor one of a PMU outside the cores. */
static inline bool evcc_needs_core_counter(const struct evcc_part *part)
{
	return evcc_is_raw_on_core(part) ||
	       (!part->is_outside_cores && evcc_is_hardware_type(part->encoding.type));
}

/* It has nothing to open: it is a time that the library measures, or stands for a skipped event. */
static inline bool evcc_part_is_tool(const struct evcc_part *part)
{
	return part->encoding.type == EVCC_TYPE_TOOL;
}

static inline bool evcc_part_is_ibs(const struct evcc_part *part)
{
	return part->encoding.marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
}

#endif
