/* A plan as data: what is to be opened, in which groups and on which CPUs. plan.c has the steps. */
#ifndef EVCC_LINUX_PARTS_H
#define EVCC_LINUX_PARTS_H

#include "linux/detect/machine.h"
#include "linux/error.h"

#include <linux/perf_event.h>
#include <unistd.h>

/* PERF_FORMAT_LOST, which headers before Linux 6.0 lack. */
#define EVCC_FORMAT_LOST (UINT64_C(1) << 4)

/* A kind of core. If no table describes it, `cpu` is the kernel's. */
struct evcc_kind {
	struct evcc_cpu cpu;
	bool known;
};

/* One spec on one kind of core. The parts of a spec are next to each other. */
struct evcc_part {
	struct evcc_opened opened;
	struct perf_event_attr attr;
	struct evcc_encoding encoding;
	const struct evcc_kind *kind; /* the table that encoded it; null for the library's own */
	size_t source; /* the part whose open serves it: itself, unless they share an IBS unit */
	int *cpus;     /* opened.cpus, which the part owns */
	char label[640];
};

struct evcc_plan {
	bool sampling;
	struct evcc_options options; /* its pointers, and these three, last only for the call */
	const struct evcc_db *db;
	const char *const *specs;
	struct evcc_error *error;
	size_t spec_count;

	struct evcc_core core; /* the first that the machine reported */
	struct evcc_kind kinds[2 * EVCC_MAX_CORES];
	size_t kind_count;
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
	size_t pmu_count;

	/* Those of the specs, and then the library's own, whose spec is spec_count. */
	struct evcc_part *parts;
	size_t part_count;
};

/* Find what each spec means on each kind of core. */
EVCC_INTERNAL int evcc_make_parts(struct evcc_plan *plan);

/* The size of the data in each ring. */
static inline uint64_t evcc_ring_bytes(const struct evcc_options *options)
{
	return (uint64_t)options->ring_pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static inline unsigned evcc_spec_form(const struct evcc_plan *plan)
{
	return plan->sampling ? 0 : EVCC_COUNTING;
}

/*
 * A reference is a part of the library's own. It is pinned to one kind of core, so its running time
 * is the time that the target spent on that kind.
 */
static inline bool evcc_is_reference(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return !plan->sampling && part->opened.spec == plan->spec_count;
}

/* The reference on a PMU, or null. */
EVCC_INTERNAL const struct evcc_part *evcc_reference_on(const struct evcc_plan *plan,
							const char *pmu);

/* What a message calls a part. */
static inline const char *evcc_spec_text(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return part->opened.spec < plan->spec_count ? plan->specs[part->opened.spec]
						    : part->encoding.name;
}

static inline bool evcc_part_is_ibs(const struct evcc_part *part)
{
	return part->encoding.marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
}

#endif
