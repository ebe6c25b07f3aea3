/* Taking records from the rings, and giving each sample to its events. */
#include "linux/sample/sampler.h"

#include <evcc/ibs.h>
#include <sys/epoll.h>

/* The part whose channel has this id, or null. */
static const struct evcc_part *part_with_id(const struct evcc_session *session, uint64_t id)
{
	size_t low = 0;
	size_t high = session->channel_count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (session->ids[middle] == id)
			return &session->plan.parts[session->channels[middle].part];
		if (session->ids[middle] < id)
			low = middle + 1;
		else
			high = middle;
	}
	return NULL;
}

/* Give the pending IBS sample to the next event that it matches. */
static bool next_derived(struct evcc_sampler *sampler, struct evcc_record *record)
{
	const struct evcc_session *session = &sampler->session;

	while (sampler->ibs_next < session->plan.part_count) {
		const struct evcc_part *part = &session->plan.parts[sampler->ibs_next++];
		const struct evcc_ibs_sample sample = {
			sampler->ibs.ibs_words, sampler->ibs.ibs_word_count,
			sampler->ibs.ibs_capabilities,
			(uint32_t)session->plan.core.id.fields[EVCC_X86_FAMILY],
			(part->encoding.marks & EVCC_IBS_OP) != 0};
		const uint32_t weight = part->source == sampler->ibs_source
						? evcc_ibs_count(&sample, part->encoding.code)
						: 0;

		if (!weight)
			continue;
		*record = sampler->ibs;
		record->event = &part->opened;
		record->weight = weight;
		record->branch_target = evcc_ibs_branch_target(&sample);
		if (part != &session->plan.parts[part->source])
			record->id = part->opened.ids[0];
		return true;
	}
	return false;
}

static bool accept_sample(struct evcc_sampler *sampler, struct evcc_record *record)
{
	const struct evcc_part *part = part_with_id(&sampler->session, record->id);

	if (!part)
		return false;
	record->event = &part->opened;
	record->period = part->attr.sample_period;
	if (!evcc_sample_parse(record, part->attr.sample_type))
		return false;
	if (!evcc_part_is_ibs(part))
		return true;
	sampler->ibs = *record;
	sampler->ibs_next = sampler->ibs_source = part->source;
	return next_derived(sampler, record);
}

/* These two use fences, since a 64-bit atomic would need libatomic on some 32-bit targets. */
static void acquire_head(struct evcc_ring *ring)
{
	const volatile struct perf_event_mmap_page *control = ring->control;
	struct evcc_unread *unread = &ring->unread;

	/* A 32-bit kernel's positions wrap. */
	unread->head = unread->tail + (uint32_t)(control->data_head - unread->tail);
	__atomic_thread_fence(__ATOMIC_ACQUIRE);
}

static void release_tail(struct evcc_ring *ring)
{
	volatile struct perf_event_mmap_page *control = ring->control;

	__atomic_thread_fence(__ATOMIC_RELEASE);
	control->data_tail = ring->unread.tail;
}

static bool next_in_ring(struct evcc_sampler *sampler, struct evcc_ring *ring,
			 struct evcc_record *record)
{
	for (;;) {
		/* Only now is the caller done with the record before. */
		release_tail(ring);
		if (ring->unread.tail == ring->unread.head)
			return false;
		if (!evcc_record_take(&ring->unread, sampler->spare, record))
			continue;
		record->cpu = (uint32_t)ring->cpu;
		sampler->totals.lost += record->lost;
		sampler->totals.throttled += record->type == PERF_RECORD_THROTTLE;
		if (!record->is_sample || accept_sample(sampler, record))
			return true;
	}
}

/* What arrives after this makes the descriptor ready again. */
static void clear_readiness(const struct evcc_sampler *sampler)
{
	struct epoll_event ready[32];

	while (epoll_wait(sampler->epoll, ready, 32, 0) == 32)
		continue;
}

bool evcc_sampler_next(struct evcc_sampler *sampler, struct evcc_record *record)
{
	bool found;

	if (!sampler || !record || !*sampler->guard.in_parent)
		return false;
	found = next_derived(sampler, record);
	if (!sampler->rings_begun)
		clear_readiness(sampler);
	while (!found) {
		struct evcc_ring *ring = &sampler->rings[sampler->rings_begun];

		if (sampler->rings_begun && next_in_ring(sampler, ring - 1, record))
			break;
		if (sampler->rings_begun == sampler->ring_count) {
			sampler->rings_begun = 0;
			return false;
		}
		/* The head is read once a pass, so that a busy CPU cannot starve the others. */
		acquire_head(ring);
		sampler->rings_begun++;
	}
	sampler->totals.samples += record->is_sample;
	return true;
}

/* A ring reports a loss only when a later record fits. The events know of them all. */
void evcc_sampler_totals(const struct evcc_sampler *sampler, struct evcc_totals *totals)
{
	uint64_t lost = 0;

	if (totals)
		totals->samples = totals->lost = totals->throttled = 0;
	if (!sampler || !totals)
		return;
	for (size_t i = 0; i < sampler->session.channel_count && !sampler->is_ended; i++) {
		uint64_t value_and_lost[2];

		if (read(sampler->session.channels[i].fd, value_and_lost, 16) == 16)
			lost += value_and_lost[1];
	}
	lost = sampler->is_ended ? sampler->final.lost : lost;
	*totals = sampler->totals;
	if (totals->lost < lost)
		totals->lost = lost;
}
