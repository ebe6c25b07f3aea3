/* Opening a sampler, with a ring for each CPU. */
#include "linux/sample/sampler.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

/* With its control page, this is what kernel.perf_event_mlock_kb lets any user lock on each CPU. */
#define DEFAULT_RING_BYTES (512 * 1024)

static int map_ring(struct evcc_sampler *sampler, const struct evcc_channel *channel,
		    struct evcc_error *error)
{
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);
	const uint64_t size = evcc_ring_bytes(&sampler->session.plan.options);
	struct evcc_ring *ring = &sampler->rings[sampler->ring_count];
	void *memory = MAP_FAILED;

	/* Writable, or the kernel would overwrite what has not been read. */
	errno = ENOMEM;
	if (size <= UINT32_MAX / 2)
		memory = mmap(NULL, page + (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED,
			      channel->fd, 0);
	if (memory == MAP_FAILED && (errno == EPERM || errno == ENOMEM))
		return evcc_fail(
			error, EVCC_CAUSE_LOCKED_MEMORY, errno,
			"use smaller rings, or raise ulimit -l or kernel.perf_event_mlock_kb",
			"cannot lock %" PRIu64 " KiB of memory for each CPU's ring", size / 1024);
	if (memory == MAP_FAILED)
		return evcc_fail_to(error, "map a ring");
	ring->control = memory;
	ring->unread.data = (const unsigned char *)memory + page;
	ring->unread.size = (size_t)size;
	ring->cpu = channel->cpu;
	ring->fd = channel->fd;
	sampler->ring_count++;
	return 0;
}

static int join_ring(struct evcc_sampler *sampler, const struct evcc_channel *channel,
		     struct evcc_error *error)
{
	for (size_t i = 0; i < sampler->ring_count; i++) {
		if (sampler->rings[i].cpu != channel->cpu)
			continue;
		if (ioctl(channel->fd, PERF_EVENT_IOC_SET_OUTPUT, sampler->rings[i].fd))
			return evcc_fail_to(error, "share a ring between events");
		return 0;
	}
	return map_ring(sampler, channel, error);
}

static int make_rings(struct evcc_sampler *sampler, struct evcc_error *error)
{
	const struct evcc_session *session = &sampler->session;
	int status = 0;

	sampler->rings = calloc(session->channel_count, sizeof(*sampler->rings));
	if (!sampler->rings || !evcc_guard_start(&sampler->guard))
		return evcc_fail_to(error, "allocate memory");
	sampler->epoll = epoll_create1(EPOLL_CLOEXEC);
	if (sampler->epoll < 0)
		return evcc_fail_to(error, "watch the rings");
	for (size_t i = 0; !status && i < session->channel_count; i++) {
		/* An ended thread's event is hung up for good, so watch all, and for edges only. */
		struct epoll_event edge = {EPOLLIN | EPOLLET, {0}};

		status = join_ring(sampler, &session->channels[i], error);
		if (!status &&
		    epoll_ctl(sampler->epoll, EPOLL_CTL_ADD, session->channels[i].fd, &edge))
			status = evcc_fail_to(error, "watch the rings");
	}
	return status;
}

static int open_sampler(const struct evcc_db *db, const char *const *specs, size_t count,
			const struct evcc_options *options, struct evcc_sampler **result,
			struct evcc_error *error)
{
	struct evcc_sampler *sampler = calloc(1, sizeof(*sampler));
	int status;

	*result = NULL;
	if (!sampler)
		return evcc_fail_to(error, "allocate memory");
	sampler->epoll = -1;
	sampler->session.plan.sampling = true;
	status = evcc_session_open(&sampler->session, db, specs, count, options, error);
	if (!status)
		status = make_rings(sampler, error);
	sampler->ibs_next = sampler->session.plan.part_count;
	if (status)
		evcc_sampler_close(sampler);
	else
		*result = sampler;
	return status;
}

int evcc_sampler_open(const struct evcc_db *db, const char *const *specs, size_t count,
		      const struct evcc_options *options, struct evcc_sampler **sampler,
		      struct evcc_error *error)
{
	struct evcc_options chosen;
	struct evcc_error own;
	int status;

	if (!sampler)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "there is no place for the handle");
	if (options && options->ring_pages)
		return open_sampler(db, specs, count, options, sampler, error);
	memset(&chosen, 0, sizeof(chosen));
	if (options)
		chosen = *options;
	if (!error)
		error = &own;
	/* The user's other profilers draw on the same allowance, so make do with what is left. */
	chosen.ring_pages = (uint32_t)(DEFAULT_RING_BYTES / sysconf(_SC_PAGESIZE));
	do {
		status = open_sampler(db, specs, count, &chosen, sampler, error);
		chosen.ring_pages /= 2;
	} while (status && error->cause == EVCC_CAUSE_LOCKED_MEMORY && chosen.ring_pages);
	return status;
}

int evcc_sampler_start(struct evcc_sampler *sampler)
{
	if (!sampler)
		return EVCC_BAD_ARGUMENT;
	if (!evcc_awaits_commands(&sampler->session))
		return evcc_session_switch(&sampler->session, true, false);
	errno = ENOTSUP;
	return sampler->is_ended ? EVCC_SYSTEM : 0;
}

int evcc_sampler_stop(struct evcc_sampler *sampler)
{
	int status =
		sampler ? evcc_session_switch(&sampler->session, false, false) : EVCC_BAD_ARGUMENT;

	if (status || !evcc_awaits_commands(&sampler->session))
		return status;
	/* Later commands would start by themselves. Shut them out, and do not call that loss. */
	evcc_sampler_totals(sampler, &sampler->final);
	sampler->is_ended = true;
	for (size_t i = 0; i < sampler->ring_count; i++)
		status |= ioctl(sampler->rings[i].fd, PERF_EVENT_IOC_PAUSE_OUTPUT, 1);
	return status ? EVCC_SYSTEM : 0;
}

int evcc_sampler_fd(const struct evcc_sampler *sampler)
{
	return sampler ? sampler->epoll : EVCC_BAD_ARGUMENT;
}

const struct evcc_opened *evcc_sampler_event(const struct evcc_sampler *sampler, size_t index)
{
	return sampler ? evcc_plan_event(&sampler->session.plan, index) : NULL;
}

void evcc_sampler_close(struct evcc_sampler *sampler)
{
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);

	if (!sampler)
		return;
	if (sampler->epoll >= 0)
		close(sampler->epoll);
	for (size_t i = 0; i < sampler->ring_count && *sampler->guard.in_parent; i++)
		munmap(sampler->rings[i].control, page + sampler->rings[i].unread.size);
	evcc_guard_end(&sampler->guard);
	evcc_session_close(&sampler->session);
	free(sampler->rings);
	free(sampler);
}
