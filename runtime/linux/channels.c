/* Opening every part on the target's threads and, when sampling, on each CPU. */
#include "core/spec.h"
#include "linux/session.h"
#include "linux/threads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

/* Attaching starts afresh at most this often, and stops sooner once it has opened this much. */
#define MOST_TRIES 1000
#define MOST_OPENS 200000

static int list_threads(const struct evcc_session *session, struct evcc_places *threads)
{
	if (session->options.target != EVCC_TARGET_PROCESS)
		evcc_places_add(threads, session->options.pid);
	else if (!evcc_list_threads(session->options.pid, threads))
		return evcc_fail_to(session->error, "list the threads of the process");
	if (threads->out_of_memory)
		return evcc_fail_to(session->error, "allocate memory");
	return threads->count ? 0 : evcc_fail_to_open(session, session->parts, ESRCH);
}

static int list_cpus(const struct evcc_session *session, struct evcc_places *cpus)
{
	char online[4096];
	const char *list = online;
	uint64_t low;
	uint64_t high;

	if (!session->sampling)
		evcc_places_add(cpus, -1);
	else if (!evcc_file_text(&session->options, "/sys/devices/system/cpu/online", online,
				 sizeof(online)))
		return evcc_fail_to(session->error, "read /sys/devices/system/cpu/online");
	while (session->sampling && evcc_range_next(&list, &low, &high)) {
		for (; low <= high && low <= UINT16_MAX; low++)
			evcc_places_add(cpus, (int)low);
	}
	return cpus->out_of_memory ? evcc_fail_to(session->error, "allocate memory") : 0;
}

static bool part_runs_on(const struct evcc_session *session, const struct evcc_part *part, int cpu)
{
	for (size_t i = 0; cpu >= 0 && i < session->pmu_count; i++) {
		if (!strcmp(session->pmus[i].name, part->opened.pmu))
			return evcc_list_has(session->pmus[i].cpus, (uint64_t)cpu);
	}
	return true;
}

static bool may_leave_out_kernel(const struct evcc_part *part)
{
	return !part->attr.exclude_kernel && !part->attr.exclude_user &&
	       !(part->given >> EVCC_SET_KERNEL & 1) && !evcc_part_is_ibs(part) &&
	       !(part->kind && part->kind->cpu.row->flags & EVCC_NO_MODES);
}

/* After a refusal, give up something that the spec did not ask for. False if there is nothing. */
static bool relax_attr(const struct evcc_session *session, struct evcc_part *part, int number)
{
	struct perf_event_attr *attr = &part->attr;

	if (number == EINVAL && attr->read_format & EVCC_FORMAT_LOST && part == session->parts) {
		for (size_t i = 0; i < session->part_count; i++)
			session->parts[i].attr.read_format = 0; /* Linux before 6.0 */
#ifdef PERF_RECORD_MISC_MMAP_BUILD_ID
	} else if (number == EINVAL && attr->build_id) {
		attr->build_id = 0; /* Linux before 5.12 */
#endif
	} else if ((number == EACCES || number == EPERM) && may_leave_out_kernel(part)) {
		attr->exclude_kernel = attr->exclude_hv = 1;
		attr->exclude_callchain_kernel = (attr->sample_type & PERF_SAMPLE_CALLCHAIN) != 0;
		part->opened.user_only = !evcc_ignores_modes(session, part);
	} else if (number == EOPNOTSUPP && !attr->exclude_guest && !evcc_part_is_ibs(part)) {
		attr->exclude_guest = 1; /* Apple's cores cannot count in a guest */
	} else {
		return false;
	}
	return true;
}

static int open_one(const struct evcc_session *session, struct evcc_part *part, int thread, int cpu,
		    int group)
{
	/* A member follows its leader. */
	part->attr.disabled = group < 0;
	part->attr.enable_on_exec = group < 0 && session->options.target == EVCC_TARGET_COMMAND;
	return (int)syscall(SYS_perf_event_open, &part->attr, thread, cpu, group,
			    PERF_FLAG_FD_CLOEXEC);
}

/* *settled says that the attr is in use already, and so may not change. */
static int add_channel(struct evcc_session *session, size_t index, int thread, int cpu,
		       bool *settled)
{
	struct evcc_part *part = &session->parts[index];
	struct evcc_channel *channel = &session->channels[session->channel_count];
	const size_t beside = session->parts[part->leader].first_channel + part->channel_count;
	int group = part->leader == index ? -1 : session->channels[beside].fd;
	int fd;

	while ((fd = open_one(session, part, thread, cpu, group)) < 0 && errno != ESRCH) {
		if (!*settled && relax_attr(session, part, errno))
			continue;
		if (group < 0)
			return evcc_fail_to_open(session, part, errno);
		group = -1; /* the kernel knows of a constraint that the tables do not */
	}
	*settled |= fd >= 0;
	if (fd < 0 && session->sampling)
		return 0;
	channel->fd = fd;
	channel->cpu = cpu;
	channel->part = index;
	channel->leads = fd >= 0 && group < 0;
	part->channel_count++;
	session->channel_count++;
	if (session->sampling &&
	    ioctl(fd, PERF_EVENT_IOC_ID, &session->ids[session->channel_count - 1]))
		return evcc_fail_to(session->error, "get the id of an event");
	return 0;
}

static int open_part(struct evcc_session *session, size_t index, const struct evcc_places *threads,
		     const struct evcc_places *cpus)
{
	struct evcc_part *part = &session->parts[index];
	bool settled = false;
	int status = 0;

	part->first_channel = session->channel_count;
	part->channel_count = 0;
	if (part->source != index)
		return 0;
	for (size_t i = 0; !status && i < cpus->count; i++) {
		if (!part_runs_on(session, part, cpus->items[i]))
			continue;
		for (size_t j = 0; !status && j < threads->count; j++)
			status = add_channel(session, index, threads->items[j], cpus->items[i],
					     &settled);
	}
	return status || settled ? status : evcc_fail_to_open(session, part, ESRCH);
}

static int open_all_parts(struct evcc_session *session, const struct evcc_places *threads,
			  const struct evcc_places *cpus)
{
	const size_t most = session->part_count * threads->count * cpus->count + 1;
	int status = 0;

	session->channels = calloc(most, sizeof(*session->channels));
	session->ids = calloc(most, sizeof(*session->ids));
	if (!session->channels || !session->ids)
		return evcc_fail_to(session->error, "allocate memory");
	for (size_t i = 0; !status && i < session->part_count; i++)
		status = open_part(session, i, threads, cpus);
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
		struct evcc_part twin = session->parts[channel->part];
		int fd;

		if ((twin.attr.type == PERF_TYPE_SOFTWARE) != software)
			continue;
		twin.attr.inherit = 0;
		fd = open_one(session, &twin, 0, channel->cpu, -1);
		if (fd < 0)
			return evcc_fail_to_open(session, &twin, errno);
		session->anchors[session->anchor_count++] = fd;
		break;
	}
	return 0;
}

/*
 * A thread that starts meanwhile may or may not have inherited the events. Opening them on it
 * could count it twice, so the whole is done again.
 */
static int open_on_threads(struct evcc_session *session, struct evcc_places *threads,
			   const struct evcc_places *cpus)
{
	size_t opens = 0;

	for (unsigned try = 0; try < MOST_TRIES && (try < 4 || opens < MOST_OPENS); try++) {
		int status = list_threads(session, threads);
		bool has_more;

		if (!status)
			status = open_all_parts(session, threads, cpus);
		if (session->options.target != EVCC_TARGET_PROCESS ||
		    (status && session->error->cause != EVCC_CAUSE_NO_PROCESS) || !threads->count)
			return status;
		/* If every thread listed has ended, the process may live on in newer ones. */
		if (!evcc_look_for_more_threads(session->options.pid, threads, &has_more))
			return evcc_fail_to(session->error, "list the threads of the process");
		if (!has_more)
			return status;
		opens += session->channel_count;
		evcc_close_channels(session);
	}
	return evcc_fail(session->error, EVCC_CAUSE_BUSY, EAGAIN,
			 "try again, or hold it with kill -STOP while attaching",
			 "the process starts threads too fast for all of them to be counted");
}

int evcc_open_channels(struct evcc_session *session)
{
	struct evcc_places cpus = {NULL, 0, false};
	struct evcc_places threads = {NULL, 0, false};
	int status = list_cpus(session, &cpus);

	if (!status)
		status = open_on_threads(session, &threads, &cpus);
	for (int software = 0; !status && software < 2 && evcc_awaits_commands(session); software++)
		status = add_anchor(session, software);
	free(cpus.items);
	free(threads.items);
	return status;
}

void evcc_close_channels(struct evcc_session *session)
{
	while (session->anchor_count)
		close(session->anchors[--session->anchor_count]);
	/* Members go before their leaders, or the kernel would make each a group for a moment. */
	while (session->channel_count) {
		if (session->channels[--session->channel_count].fd >= 0)
			close(session->channels[session->channel_count].fd);
	}
	free(session->channels);
	free(session->ids);
	session->channels = NULL;
	session->ids = NULL;
}
