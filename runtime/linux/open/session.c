/* Opening every part of a plan on the target's threads and on its CPUs. */
#include "linux/open/session.h"
#include "core/request.h"
#include "linux/open/refusal.h"
#include "linux/open/threads.h"
#include "linux/plan/plan.h"
#include "linux/plan/steps.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

/* Attaching starts afresh at most this often, and stops sooner once it has opened this much. */
#define MOST_TRIES 1000
#define MOST_OPENS 200000

static bool may_leave_out_kernel(const struct evcc_part *part)
{
	return !part->attr.exclude_kernel && !part->attr.exclude_user &&
	       !evcc_is_given(part->encoding.given, EVCC_SET_KERNEL) && !evcc_part_is_ibs(part) &&
	       !part->lacks_modes && !part->watches_cpus &&
	       !(part->encoding.options & EVCC_OPTION_HYPERVISOR);
}

static bool happens_only_in_kernel(const struct perf_event_attr *attr)
{
	return attr->type == PERF_TYPE_SOFTWARE &&
	       (attr->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
		attr->config == PERF_COUNT_SW_CPU_MIGRATIONS);
}

/* After a refusal, give up something that the spec did not ask for. False if there is nothing. */
static bool relax_attr(const struct evcc_session *session, struct evcc_part *part, int number)
{
	const struct evcc_plan *plan = &session->plan;
	struct perf_event_attr *attr = &part->attr;

	if (number == EINVAL && attr->read_format & EVCC_FORMAT_LOST && !session->channel_count) {
		for (size_t i = 0; i < plan->part_count; i++)
			plan->parts[i].attr.read_format = 0; /* Linux before 6.0 */
#ifdef PERF_RECORD_MISC_MMAP_BUILD_ID
	} else if (number == EINVAL && attr->build_id) {
		attr->build_id = 0; /* Linux before 5.12 */
#endif
	} else if ((number == EACCES || number == EPERM) && may_leave_out_kernel(part)) {
		attr->exclude_kernel = attr->exclude_hv = 1;
		attr->exclude_callchain_kernel = (attr->sample_type & PERF_SAMPLE_CALLCHAIN) != 0;
		part->opened.user_only = !evcc_ignores_modes(plan, part);
		part->opened.sees_nothing = happens_only_in_kernel(attr);
		evcc_write_label(plan, part);
	} else if ((number == EOPNOTSUPP || number == EINVAL || number == ENOENT) &&
		   part->encoding.options & EVCC_OPTION_MOST_PRECISE &&
		   attr->precise_ip > part->encoding.precise) {
		attr->precise_ip--;
	} else if (number == EOPNOTSUPP && !attr->exclude_guest && !evcc_part_is_ibs(part) &&
		   !part->is_outside_cores && !(part->encoding.options & EVCC_OPTION_GUEST)) {
		attr->exclude_guest = 1; /* Apple's cores cannot count in a guest */
	} else {
		return false;
	}
	return true;
}

/* To keep the mappings of a task that joins the cgroup later, those of all tasks are recorded. */
static bool is_kept_to_cgroup(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return plan->cgroup && !part->cpumask &&
	       !(part->role == EVCC_SUPPORTING && part->attr.type == PERF_TYPE_SOFTWARE);
}

static int open_one(const struct evcc_session *session, struct evcc_part *part, int thread, int cpu,
		    int group)
{
	const struct evcc_plan *plan = &session->plan;
	const bool in_cgroup = is_kept_to_cgroup(plan, part);

	/* A member follows its leader. */
	part->attr.disabled = group < 0;
	part->attr.enable_on_exec =
		group < 0 && plan->options.target == EVCC_TARGET_COMMAND && !part->watches_cpus;
	return (int)syscall(SYS_perf_event_open, &part->attr,
			    in_cgroup ? session->cgroup_fd : thread, cpu, group,
			    PERF_FLAG_FD_CLOEXEC | (in_cgroup ? PERF_FLAG_PID_CGROUP : 0));
}

static struct perf_event_attr attr_of_dummy(void)
{
	struct perf_event_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.size = sizeof(attr);
	attr.type = PERF_TYPE_SOFTWARE;
	attr.config = PERF_COUNT_SW_DUMMY;
	return attr;
}

int evcc_open_group_reader(const struct evcc_channel *leader)
{
	struct perf_event_attr attr = attr_of_dummy();

	attr.read_format = EVCC_COUNTING_FORMAT | PERF_FORMAT_GROUP;
	attr.inherit = attr.exclude_kernel = attr.exclude_hv = 1;
	return (int)syscall(SYS_perf_event_open, &attr, leader->thread, leader->cpu, leader->fd,
			    PERF_FLAG_FD_CLOEXEC);
}

/* The channel that is to lead a part's next one; null if the part leads. */
static const struct evcc_channel *leader_of(const struct evcc_session *session, size_t index,
					    int thread, int cpu)
{
	const size_t leader = session->plan.parts[index].opened.leader;
	const struct evcc_channels *led = &session->of_part[leader];

	/* It is usually at the same place among the leader's channels. */
	for (size_t i = 0; leader != index && i < led->count; i++) {
		const struct evcc_channel *channel =
			&session->channels[led->first +
					   (session->of_part[index].count + i) % led->count];

		if (channel->thread == thread && channel->cpu == cpu)
			return channel;
	}
	return NULL;
}

/* *settled says that the attr is in use already, and so may not change. */
static int add_channel(struct evcc_session *session, size_t index, int thread, int cpu,
		       bool *settled)
{
	struct evcc_plan *plan = &session->plan;
	struct evcc_part *part = &plan->parts[index];
	const struct evcc_channel *leader = leader_of(session, index, thread, cpu);
	const size_t own = session->channel_count;
	int group = leader ? leader->fd : -1;
	int refusal_in_group = 0;
	int fd;

	while ((fd = open_one(session, part, thread, cpu, group)) < 0 && errno != ESRCH) {
		if (!*settled && relax_attr(session, part, errno))
			continue;
		if (group < 0)
			return evcc_fail_to_open(plan, part, errno);
		/* The kernel knows of a constraint that the tables do not. */
		refusal_in_group = errno;
		group = -1;
	}
	if (fd >= 0 && refusal_in_group && part->must_join) {
		close(fd);
		return evcc_fail_to_join(plan, part, refusal_in_group);
	}
	*settled |= fd >= 0;
	if (fd < 0 && plan->sampling)
		return 0;
	session->channels[session->channel_count++] = (struct evcc_channel){
		fd, cpu, thread, index,
		fd < 0 || group < 0 ? own : (size_t)(leader - session->channels)};
	session->of_part[index].count++;
	if (plan->sampling && ioctl(fd, PERF_EVENT_IOC_ID, &session->ids[own]))
		return evcc_fail_to(plan->error, "get the id of an event");
	return 0;
}

static size_t opens_per_thread(const struct evcc_part *part)
{
	return part->opened.cpu_count ? part->opened.cpu_count : 1;
}

static int open_part(struct evcc_session *session, size_t index, const struct evcc_threads *threads)
{
	struct evcc_part *part = &session->plan.parts[index];
	struct evcc_channels *own = &session->of_part[index];
	int any_task = -1;
	const struct evcc_threads all = {&any_task, 1, false};
	bool settled = false;
	int status = 0;

	if (own->is_open)
		return 0;
	own->is_open = true;
	own->first = session->channel_count;
	threads = part->watches_cpus ? &all : threads;
	if (evcc_part_is_tool(part)) {
		session->channels[session->channel_count++] =
			(struct evcc_channel){-1, -1, 0, index, own->first};
		own->count = 1;
		return 0;
	}
	if (part->source != index) {
		/* The kernel counts its ids from 1, and will not get this far. */
		own->derived_id = UINT64_C(1) << 62 | index;
		part->opened.ids = &own->derived_id;
		part->opened.id_count = 1;
		return 0;
	}
	for (size_t i = 0; !status && i < opens_per_thread(part); i++) {
		for (size_t j = 0; !status && j < threads->count; j++)
			status = add_channel(session, index, threads->ids[j],
					     part->opened.cpus ? part->opened.cpus[i] : -1,
					     &settled);
	}
	if (session->plan.sampling) {
		part->opened.ids = session->ids + own->first;
		part->opened.id_count = own->count;
	}
	return status || settled ? status : evcc_fail_to_open(&session->plan, part, ESRCH);
}

static void close_channels(struct evcc_session *session)
{
	while (session->anchor_count)
		close(session->anchors[--session->anchor_count]);
	while (session->keeper_count) {
		if (session->keepers[--session->keeper_count] >= 0)
			close(session->keepers[session->keeper_count]);
	}
	free(session->keepers);
	session->keepers = NULL;
	/* Members go before their leaders, or the kernel would make each a group for a moment. */
	while (session->channel_count) {
		if (session->channels[--session->channel_count].fd >= 0)
			close(session->channels[session->channel_count].fd);
	}
	free(session->of_part);
	free(session->channels);
	free(session->ids);
	session->of_part = NULL;
	session->channels = NULL;
	session->ids = NULL;
}

static int open_parts(struct evcc_session *session, const struct evcc_threads *threads)
{
	const struct evcc_plan *plan = &session->plan;
	size_t most = 1;
	int status = 0;

	for (size_t i = 0; i < plan->part_count; i++)
		most += opens_per_thread(&plan->parts[i]) *
			(plan->parts[i].watches_cpus || !threads->count ? 1 : threads->count);
	close_channels(session);
	session->of_part = calloc(plan->part_count + 1, sizeof(*session->of_part));
	session->channels = calloc(most, sizeof(*session->channels));
	session->ids = calloc(most, sizeof(*session->ids));
	if (!session->of_part || !session->channels || !session->ids)
		return evcc_fail_to(plan->error, "allocate memory");
	for (size_t i = 0; !status && i < plan->part_count; i++) {
		status = open_part(session, plan->parts[i].opened.leader, threads);
		if (!status)
			status = open_part(session, i, threads);
	}
	return status;
}

/*
 * If a child inherits all of its parent's events, the kernel may swap the two sets when it switches
 * from one to the other. The first command would then use up the caller's enable_on_exec. An event
 * that is not inherited prevents that. Before Linux 6.2, software events were a set of their own.
 */
static int add_anchor(struct evcc_session *session, bool software)
{
	for (size_t i = 0; i < session->channel_count; i++) {
		const struct evcc_channel *channel = &session->channels[i];
		struct evcc_part twin = session->plan.parts[channel->part];
		int fd;

		if (channel->fd < 0 || twin.watches_cpus ||
		    (twin.attr.type == PERF_TYPE_SOFTWARE) != software)
			continue;
		twin.attr.inherit = 0;
		fd = open_one(session, &twin, 0, channel->cpu, -1);
		if (fd < 0)
			return evcc_fail_to_open(&session->plan, &twin, errno);
		session->anchors[session->anchor_count++] = fd;
		break;
	}
	return 0;
}

/*
 * A thread that starts meanwhile may or may not have inherited the events. Opening them on it
 * could count it twice, so the whole is done again.
 */
static int attach(struct evcc_session *session, struct evcc_threads *threads)
{
	const struct evcc_plan *plan = &session->plan;
	size_t opens = 0;

	for (unsigned try = 0; try < MOST_TRIES && (try < 4 || opens < MOST_OPENS); try++) {
		bool has_more;
		int status;

		if (!evcc_list_threads(&session->tasks, threads))
			return evcc_fail_to(plan->error, "list the threads of the process");
		status = open_parts(session, threads);
		/* If every thread listed has ended, the process may live on in newer ones. */
		if (status && (plan->error->cause != EVCC_CAUSE_NO_PROCESS || !threads->count))
			return status;
		if (!evcc_look_for_more_threads(&session->tasks, threads, &has_more))
			return evcc_fail_to(plan->error, "list the threads of the process");
		if (!has_more)
			return status;
		opens += session->channel_count;
	}
	return evcc_fail(plan->error, EVCC_CAUSE_BUSY, EAGAIN,
			 "try again, or hold it with kill -STOP while attaching",
			 "the process starts threads too fast for all of them to be counted");
}

static int add_keeper(struct evcc_session *session, size_t cpu)
{
	const struct perf_event_attr attr = attr_of_dummy();

	if (cpu >= session->keeper_count) {
		int *more = realloc(session->keepers, 2 * (cpu + 1) * sizeof(*more));

		if (!more)
			return evcc_fail_to(session->plan.error, "allocate memory");
		session->keepers = more;
		while (session->keeper_count < 2 * (cpu + 1))
			more[session->keeper_count++] = -1;
	}
	if (session->keepers[cpu] < 0)
		session->keepers[cpu] =
			(int)syscall(SYS_perf_event_open, &attr, session->cgroup_fd, (int)cpu, -1,
				     PERF_FLAG_FD_CLOEXEC | PERF_FLAG_PID_CGROUP);
	return session->keepers[cpu] < 0 ? evcc_fail_to(session->plan.error, "time the cgroup") : 0;
}

/*
 * The first event to be enabled on a CPU that is running the cgroup's task finds the cgroup's clock
 * with an old timestamp (perf_cgroup_event_enable in kernel/events/core.c sets none). Both its
 * times then gain all that has passed since, which undoes its scaling. An event that is always on
 * takes that jump in its place.
 */
static int keep_cgroup_clocks(struct evcc_session *session)
{
	int status = 0;

	for (size_t i = 0; !status && i < session->channel_count; i++) {
		const struct evcc_channel *channel = &session->channels[i];

		if (channel->fd >= 0 &&
		    is_kept_to_cgroup(&session->plan, &session->plan.parts[channel->part]))
			status = add_keeper(session, (size_t)channel->cpu);
	}
	return status;
}

static int open_in_cgroup(struct evcc_session *session)
{
	const struct evcc_threads none = {NULL, 0, false};
	int status;

	session->cgroup_fd = open(session->plan.cgroup, O_RDONLY | O_CLOEXEC);
	if (session->cgroup_fd < 0)
		return evcc_fail_to(session->plan.error, "open the cgroup");
	status = open_parts(session, &none);
	if (!status && !session->plan.sampling)
		status = keep_cgroup_clocks(session);
	close(session->cgroup_fd);
	return status;
}

static int open_plan(struct evcc_plan *plan)
{
	struct evcc_session *session = (struct evcc_session *)plan;
	struct evcc_threads threads = {NULL, 0, false};
	int status;

	if (!evcc_list_tasks(&plan->options, &session->tasks))
		return evcc_fail_to(plan->error, "allocate memory");
	if (session->adjust)
		session->adjust(plan);
	if (plan->options.target == EVCC_TARGET_PROCESS)
		status = attach(session, &threads);
	else
		status = plan->cgroup ? open_in_cgroup(session)
				      : open_parts(session, &session->tasks);
	for (int software = 0; !status && software < 2 && evcc_awaits_commands(session); software++)
		status = add_anchor(session, software);
	free(threads.ids);
	if (status)
		close_channels(session);
	return status;
}

int evcc_session_open(struct evcc_session *session, const struct evcc_db *db,
		      const char *const *specs, size_t count, const struct evcc_options *options,
		      struct evcc_error *error)
{
	return evcc_plan_and_open(&session->plan, db, specs, count, options, open_plan, error);
}

void evcc_session_close(struct evcc_session *session)
{
	close_channels(session);
	free(session->tasks.ids);
	evcc_plan_release(&session->plan);
}

int evcc_session_switch(const struct evcc_session *session, bool on, bool only_cpus)
{
	int status = 0;

	/* References come last, so this order keeps their time within that of the events. */
	for (size_t i = 0; i < session->channel_count; i++) {
		const size_t index = on ? i : session->channel_count - 1 - i;
		const struct evcc_channel *channel = &session->channels[index];

		if (channel->leader == index && channel->fd >= 0 &&
		    (!only_cpus || channel->thread < 0) &&
		    ioctl(channel->fd, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0))
			status = EVCC_SYSTEM;
	}
	return status;
}
