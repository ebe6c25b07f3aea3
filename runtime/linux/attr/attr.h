/*
 * evcc_attr. The planner has the last word on every spec, and makes every refusal. It takes
 * microseconds, so there are two ways round it: an event of the CPU's own table is encoded
 * directly, and other answers are remembered.
 */
#ifndef EVCC_LINUX_ATTR_H
#define EVCC_LINUX_ATTR_H

#include "linux/plan/driver_limits.h"

/* What a spec comes to on this machine. */
struct evcc_answer {
	/* Its type and config are those of the attr. Its pointers may no longer be valid. */
	struct evcc_encoding encoding;
	uint64_t config3;
};

/* A kind of core whose own table may answer without the planner. */
struct evcc_direct_kind {
	const struct evcc_cpu *cpu;
	const struct evcc_coverage *coverage;
	uint32_t type;
	bool has_plain_modes; /* on it, a last :u or :k is sure to choose a mode and do no more */
};

#define EVCC_MEMO_SLOTS 1024

/* This machine, as one set of tables sees it. Once it is shared, only `memos` changes. */
struct evcc_host {
	struct evcc_host *next;
	const struct evcc_db *db;
	size_t direct_count;
	struct evcc_direct_kind direct[EVCC_MAX_CORES];
	struct evcc_plan plan; /* with its kinds chosen and no parts, to be copied */
	struct evcc_memo *memos[EVCC_MEMO_SLOTS];
};

/* hosts.c. The first call for a db detects the machine, and the result is never freed. */
EVCC_INTERNAL int evcc_find_host(const struct evcc_db *db, struct evcc_host **host,
				 struct evcc_error *error);

/* direct.c. Each returns false for a spec that it cannot be sure of. */

/* [PREFIX::]NAME[:MASK][:u][:k], which needs no parsing. */
EVCC_INTERNAL bool evcc_answer_plainly(const struct evcc_host *host, const char *spec,
				       size_t length, unsigned form, struct evcc_answer *answer);

/* Any other spec that the table takes. */
EVCC_INTERNAL bool evcc_answer_from_table(const struct evcc_host *host, const char *spec,
					  unsigned form, struct evcc_answer *answer);

/* memos.c. An answer is remembered only if there is room and memory for it. */
EVCC_INTERNAL const struct evcc_answer *evcc_recall(const struct evcc_host *host, const char *spec,
						    size_t length, unsigned form);
EVCC_INTERNAL void evcc_remember(struct evcc_host *host, const char *spec, size_t length,
				 unsigned form, const struct evcc_answer *answer);

/* planned.c. *lasts says whether the answer holds until the machine restarts. */
EVCC_INTERNAL int evcc_answer_by_plan(const struct evcc_host *host, const char *spec, unsigned form,
				      struct evcc_answer *answer, bool *lasts,
				      struct evcc_error *error);

#endif
