/*
 * perf's and libpfm4's ways to name an event, beyond those of a table. resolve.c and encode.c call
 * these only if EVCC_DIALECTS is set. Each returns 0, or refuses the request.
 */
#ifndef EVCC_CORE_DIALECTS_H
#define EVCC_CORE_DIALECTS_H

#include "core/libc.h"
#include "core/request.h"
#include "core/wording.h"

/* perf's type for what it measures by itself, such as duration_time. The kernel has no such PMU. */
#define EVCC_TYPE_TOOL UINT32_C(0xfffffffe)

enum evcc_tool_event {
	EVCC_DURATION_TIME,
	EVCC_USER_TIME,
	EVCC_SYSTEM_TIME
};

/* Intel's slots, and the first of the eight shares of them that it leads (intel/core.c). */
#define EVCC_SLOTS_CONFIG 0x400
#define EVCC_TOPDOWN_CONFIG 0x8000

/* Whether what stands before the slash is the PMU's name in the tables. */
static inline bool evcc_is_own_pmu(const struct evcc_cpu *cpu, const struct evcc_spec *spec)
{
	return evcc_is_text(spec->pmu, spec->pmu_length, cpu->pmu[0] ? cpu->pmu : "cpu");
}

/* Whether an event of OProfile's has masks to choose from. */
static inline bool evcc_has_several_masks(const struct evcc_cpu *cpu, uint32_t event)
{
	unsigned masks = 0;

	for (uint32_t row = event + 1;
	     masks < 2 && row < cpu->row->row_count && cpu->rows[row].kind != EVCC_EVENT; row++)
		masks += cpu->rows[row].kind == EVCC_MASK;
	return masks > 1;
}

/* perf_terms.c: PMU/TERMS/ and NAME/TERMS/ */

/* Whether a PMU's name is that of some Arm core. A table of Arm's takes any such for its own. */
EVCC_INTERNAL bool evcc_is_arm_core_pmu(const char *name, size_t length);

/* EVCC_IBS_FETCH or EVCC_IBS_OP, if that unit's PMU stands before the slash; otherwise 0. */
EVCC_INTERNAL uint32_t evcc_ibs_unit_of(const struct evcc_spec *spec);

/* Set the request's name, which is empty if terms alone make up the event. */
EVCC_INTERNAL int evcc_find_perf_name(struct evcc_request *request, const struct evcc_spec *spec,
				      struct evcc_naming *naming);

/* Judge the terms together, once all are taken. */
EVCC_INTERNAL int evcc_settle_terms(struct evcc_request *request, const struct evcc_spec *spec);

/* models.c: libpfm4's MODEL::NAME */

/* Whether the spec has a prefix, and that is libpfm4's name for this CPU. */
EVCC_INTERNAL bool evcc_is_own_model(const struct evcc_cpu *cpu, const struct evcc_spec *spec);

EVCC_INTERNAL int evcc_take_model(struct evcc_request *request, const struct evcc_spec *spec);

/* Say which CPU the refused prefix stands for, and what this one is called. */
EVCC_INTERNAL void evcc_say_whose_prefix(struct evcc_wording *out,
					 const struct evcc_request *request);

/* thresholds.c: libpfm4's ldlat= and fe_thres=, and the masks that take them */

/* EVCC_UNKNOWN_EVENT leaves the request as it was. */
EVCC_INTERNAL int evcc_take_threshold_mask(struct evcc_request *request, const char *mask,
					   size_t length);
EVCC_INTERNAL int evcc_settle_thresholds(struct evcc_request *request);

/* zeros.c: modifiers given as =0 */

/* Forget those that ask for nothing. */
EVCC_INTERNAL int evcc_settle_zeros(struct evcc_request *request);

/* generic.c: the kernel's own events, by name or as TYPE:CONFIG */

/* EVCC_UNKNOWN_EVENT leaves the request as it was. Terms that are part of the name are taken. */
EVCC_INTERNAL int evcc_take_generic_name(struct evcc_request *request, const struct evcc_spec *spec,
					 struct evcc_naming *naming);

/* perf's name for one of them, or an empty text. */
EVCC_INTERNAL const char *evcc_generic_name(uint32_t type, uint64_t config);

/* These stand in for a table's row and for the scheme. */
EVCC_INTERNAL void evcc_start_generic(const struct evcc_request *request,
				      struct evcc_encoding *encoding);
EVCC_INTERNAL int evcc_encode_generic(const struct evcc_request *request,
				      struct evcc_encoding *encoding);

/* architectural.c: events that all of a vendor's x86 CPUs have */

/* EVCC_UNKNOWN_EVENT leaves the request as it was. */
EVCC_INTERNAL int evcc_take_architectural_name(struct evcc_request *request);

/* The same for INST_RETIRED:ANY_P and its like, where OProfile's event has no such mask. */
EVCC_INTERNAL int evcc_take_architectural_mask(struct evcc_request *request, const char *mask,
					       size_t length);

/* Whether the name is that of reference cycles, which a table may give another meaning. */
EVCC_INTERNAL bool evcc_names_reference_cycles(const struct evcc_request *request);

EVCC_INTERNAL bool evcc_has_architectural_events(const struct evcc_cpu *cpu);

/* The kernel's name for one of the eight shares of slots. */
EVCC_INTERNAL const char *evcc_topdown_name(unsigned share);

/* Turn a request for a generic hardware event into one for the CPU's own code, if that is known. */
EVCC_INTERNAL int evcc_make_architectural(struct evcc_request *request);

/* foreign.c: what perf takes and evcc does not */

/* Whether the spec is for one of the PMUs that make tracepoints and breakpoints. */
EVCC_INTERNAL bool evcc_is_probe_pmu(const struct evcc_spec *spec);

/* Give a refusal a better reason, if the spec is a tracepoint, say. Returns its status. */
EVCC_INTERNAL int evcc_name_foreign_syntax(struct evcc_request *request,
					   const struct evcc_spec *spec, int status);

/* words.c */

/*
 * Find a word in a list such as "a b|c", in any case. Returns how many bars come before it, or -1.
 * With `taken`, the text may go on after a dash, and *taken is the length of the longest match.
 */
EVCC_INTERNAL int evcc_find_word(const char *list, const char *text, size_t length, size_t *taken);

#endif
