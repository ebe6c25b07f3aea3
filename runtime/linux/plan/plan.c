#include "linux/plan/plan.h"
#include "linux/plan/steps.h"

#include <inttypes.h>
#include <stdlib.h>

static bool are_pids(const int32_t *pids, size_t count)
{
	while (pids && count && pids[count - 1] > 0)
		count--;
	return !count;
}

static int check_target(const struct evcc_plan *plan)
{
	const struct evcc_options *options = &plan->options;
	const bool is_cgroup = options->target == EVCC_TARGET_CGROUP;
	const bool has_threads =
		options->target == EVCC_TARGET_THREAD || options->target == EVCC_TARGET_PROCESS;
	const char *fault = NULL;

	if ((unsigned)options->target > EVCC_TARGET_CGROUP || options->pid < 0 ||
	    (options->pid && evcc_targets_cpus(plan)))
		fault = "the target or its pid is not valid";
	else if (options->pid_count &&
		 !(has_threads && are_pids(options->pids, options->pid_count)))
		fault = "a list of pids needs threads or processes as its target, each above 0";
	else if (is_cgroup != (options->cgroup != NULL))
		fault = "a cgroup and EVCC_TARGET_CGROUP go together";
	else if (!is_cgroup && (options->target == EVCC_TARGET_CPUS) != (options->cpus != NULL))
		fault = "a list of CPUs and EVCC_TARGET_CPUS go together";
	else if (plan->sampling && (options->split || options->optional))
		fault = "a split and optional specs are for counting, not sampling";
	else if ((unsigned)options->split > EVCC_BY_THREAD)
		fault = "the split is not valid";
	else if (options->split == EVCC_BY_THREAD && !has_threads)
		fault = "a split by thread needs a thread or a process as its target";
	else if (options->split && options->split != EVCC_BY_THREAD && !evcc_targets_cpus(plan))
		fault = "a split by CPU, core or socket needs CPUs or a cgroup as its target";
	return fault ? evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "", "%s", fault) : 0;
}

static int check_arguments(const struct evcc_plan *plan, const char *const *specs, size_t count)
{
	const struct evcc_options *options = &plan->options;

	if (check_target(plan))
		return EVCC_BAD_ARGUMENT;
	if (options->ring_pages & (options->ring_pages - 1))
		return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "give a power of two",
				 "a ring cannot have %" PRIu32 " pages", options->ring_pages);
	if (options->cpu && !options->cpu->row)
		return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "the CPU comes from no table");
	if (count > EVCC_MAX_SPECS)
		return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "one open takes at most %d specs", EVCC_MAX_SPECS);
	for (size_t i = 0; i < count; i++) {
		if (!specs || !specs[i])
			return evcc_fail(plan->error, EVCC_CAUSE_ARGUMENT, 0, "",
					 "spec %zu is null", i);
	}
	return 0;
}

static int take_steps(struct evcc_plan *plan, const char *const *specs, size_t count)
{
	int status;

	evcc_forget_parts(plan);
	status = evcc_choose_target(plan);
	if (!status)
		status = evcc_split_groups(plan, specs, count);
	if (!status)
		status = evcc_make_parts(plan);
	if (!status)
		status = evcc_check_formats(plan);
	if (!status)
		status = evcc_place_in_groups(plan);
	if (!status)
		status = evcc_add_own_parts(plan);
	if (!status && plan->spec_count > 1)
		status = evcc_group_parts(plan);
	if (!status)
		status = evcc_make_attrs(plan);
	return status ? status : evcc_choose_cpus(plan);
}

static bool another_event_may_work(const struct evcc_error *error)
{
	return error->cause == EVCC_CAUSE_SPEC || error->cause == EVCC_CAUSE_NO_PMU ||
	       error->cause == EVCC_CAUSE_UNSUPPORTED || error->cause == EVCC_CAUSE_PARANOID;
}

/* Only here is one event tried in place of another, since the caller named none. */
static int try_defaults(struct evcc_plan *plan, int (*open)(struct evcc_plan *plan))
{
	enum {
		OWN_DEFAULT,
		CYCLES,
		CLOCK
	};
	const char *const choices[] = {plan->kinds->cpu.default_event, "cycles", "cpu-clock"};
	const bool has_own = plan->kinds->known && choices[OWN_DEFAULT][0];
	int status = 0;

	for (size_t i = has_own ? OWN_DEFAULT : CYCLES; i <= CLOCK; i++) {
		status = take_steps(plan, &choices[i], 1);
		if (!status && plan->parts->opened.partial)
			continue;
		/* A plan that is not opened cannot ask the kernel, so it goes by sysfs. */
		if (!status && !open && i != CLOCK && !evcc_machine_has_pmu(plan))
			continue;
		if (!status && open)
			status = open(plan);
		if (!status || !another_event_may_work(plan->error))
			break;
		/* The kernel has just said that it has no PMU, so cycles would fail too. */
		if (i == OWN_DEFAULT && plan->error->cause == EVCC_CAUSE_NO_PMU &&
		    plan->error->number)
			i++;
	}
	return status;
}

static int try_specs(struct evcc_plan *plan, const char *const *specs, size_t count,
		     int (*open)(struct evcc_plan *plan))
{
	const int status = take_steps(plan, specs, count);

	return status || !open ? status : open(plan);
}

/* Try each optional spec alone, and note why those that fail do. */
static int find_refusals(struct evcc_plan *plan, const char *const *specs, size_t count,
			 int (*open)(struct evcc_plan *plan))
{
	struct evcc_error **refusals = calloc(count, sizeof(struct evcc_error *));
	int status = refusals ? 0 : evcc_fail_to(plan->error, "allocate memory");

	for (size_t i = 0; refusals && !status && i < count; i++) {
		status = evcc_is_optional(plan, i) ? try_specs(plan, &specs[i], 1, open) : 0;
		if (!status || !evcc_may_be_one_events_fault(plan->error))
			continue;
		refusals[i] = malloc(sizeof(*refusals[i]));
		if (refusals[i])
			*refusals[i] = *plan->error;
		status = refusals[i] ? 0 : evcc_fail_to(plan->error, "allocate memory");
	}
	plan->refusals = refusals;
	plan->refusal_count = refusals ? count : 0;
	return status;
}

static int try_what_works(struct evcc_plan *plan, const char *const *specs, size_t count,
			  int (*open)(struct evcc_plan *plan))
{
	int status = try_specs(plan, specs, count, open);

	if (!status || !plan->options.optional || !evcc_may_be_one_events_fault(plan->error))
		return status;
	status = find_refusals(plan, specs, count, open);
	return status ? status : try_specs(plan, specs, count, open);
}

int evcc_plan_and_open(struct evcc_plan *plan, const struct evcc_db *db, const char *const *specs,
		       size_t count, const struct evcc_options *options,
		       int (*open)(struct evcc_plan *plan), struct evcc_error *error)
{
	struct evcc_error own;
	int status;

	if (options)
		plan->options = *options;
	plan->db = db;
	plan->error = &own;
	status = check_arguments(plan, specs, count);
	if (!status && plan->options.pid_count) /* so that 0 always means the caller */
		plan->options.pid = plan->options.pids[0];
	if (!status && !plan->kind_count)
		status = evcc_choose_kinds(plan);
	if (!status)
		status =
			count ? try_what_works(plan, specs, count, open) : try_defaults(plan, open);
	plan->error = NULL;
	return evcc_hand_over(error, &own, status);
}

void evcc_plan_release(struct evcc_plan *plan)
{
	evcc_forget_parts(plan);
	evcc_free_pmu_list(&plan->all_pmus);
	while (plan->refusal_count)
		free(plan->refusals[--plan->refusal_count]);
	free((void *)plan->refusals);
}

int evcc_plan_make(const struct evcc_db *db, const char *const *specs, size_t count, unsigned flags,
		   const struct evcc_options *options, struct evcc_plan **plan,
		   struct evcc_error *error)
{
	int status;

	if (!plan)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "there is no place for the handle");
	*plan = NULL;
	if (flags & ~(unsigned)EVCC_COUNTING)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "the flags are EVCC_COUNTING or 0");
	*plan = calloc(1, sizeof(**plan));
	if (!*plan)
		return evcc_fail_to(error, "allocate memory");
	(*plan)->sampling = !(flags & EVCC_COUNTING);
	status = evcc_plan_and_open(*plan, db, specs, count, options, NULL, error);
	if (status) {
		evcc_plan_free(*plan);
		*plan = NULL;
	}
	return status;
}

const struct evcc_opened *evcc_plan_event(const struct evcc_plan *plan, size_t index)
{
	if (!plan || index >= plan->part_count || plan->parts[index].role == EVCC_REFERENCE)
		return NULL;
	return &plan->parts[index].opened;
}

void evcc_plan_free(struct evcc_plan *plan)
{
	if (plan)
		evcc_plan_release(plan);
	free(plan);
}
