/*
 * Packing events into few groups. A metric's events form a bundle, which goes whole into one group,
 * even if that opens an event twice: its counts then cover the same moments. To find the fewest
 * groups is NP-hard, so each group is filled in turn with the bundles that overlap it most.
 */
#include "linux/metrics/meter.h"

#include <limits.h>
#include <string.h>

struct packed_event {
	int weight;
	bool is_wanted, is_placed;
	size_t group; /* 1 + the last group that it joined */
};

/* A bundle that is in no group yet. */
struct waiting_bundle {
	const struct evcc_bundle *bundle;
	size_t home;
	size_t refused_by; /* 1 + the last group that had no room for it */
};

/* A group is filled from at most this many bundles, which keeps the work linear. */
#define MOST_WAITING 256

struct packer {
	struct evcc_meter *meter;
	struct evcc_bundles bundles;
	struct packed_event *events;
	struct waiting_bundle *waiting; /* in their order in `bundles` */
	size_t waiting_count;
	size_t next_bundle; /* the first that has yet to wait */
};

static int append_bundle(struct evcc_meter *meter, struct evcc_bundles *list,
			 const struct evcc_bundle *bundle)
{
	list->items =
		evcc_meter_grow(meter, list->items, list->count, &list->capacity, sizeof(*bundle));
	if (!list->items)
		return EVCC_SYSTEM;
	list->items[list->count++] = *bundle;
	return 0;
}

/* False if the bundle is full. */
static bool put_in_bundle(struct evcc_bundle *bundle, size_t event)
{
	for (size_t i = 0; i < bundle->count; i++) {
		if (bundle->events[i] == event)
			return true;
	}
	if (bundle->count == EVCC_MAX_MEMBERS)
		return false;
	bundle->events[bundle->count++] = event;
	return true;
}

static bool may_form_group(const struct evcc_meter *meter, const struct evcc_metric *metric)
{
	switch (metric->constraint) {
	case EVCC_GROUP_NEVER:
		return false;
	case EVCC_GROUP_UNLESS_WATCHDOG:
		return !meter->has_watchdog;
	case EVCC_GROUP_UNLESS_SMT:
		return !meter->has_smt;
	case EVCC_GROUP_ALWAYS:
	case EVCC_GROUP_UNLESS_THRESHOLD_AND_WATCHDOG: /* a threshold's events are never bundled */
		break;
	}
	return true;
}

/* Bundle a metric's events of one home. The shares of slots stay together even if no others do. */
static int bundle_at_home(struct packer *packer, const struct evcc_chosen *chosen, size_t home)
{
	struct evcc_meter *meter = packer->meter;
	struct evcc_bundle value = {0};
	struct evcc_bundle topdown = {0};
	bool is_whole = may_form_group(meter, &chosen->metric);
	bool has_topdown = false;
	int status = 0;

	for (const struct evcc_use *use = chosen->uses; use < chosen->uses + chosen->use_count;
	     use++) {
		const struct evcc_needed *event = &meter->events[use->event];

		if (event->home == home && event->is_topdown)
			put_in_bundle(&topdown, use->event);
		if (event->home == home && use->is_for_value) {
			is_whole &= put_in_bundle(&value, use->event);
			has_topdown |= event->is_topdown;
		}
	}
	for (size_t i = 0; has_topdown && i < topdown.count; i++)
		is_whole &= put_in_bundle(&value, topdown.events[i]);
	is_whole = is_whole && value.count > 1 && evcc_bundle_fits(meter, &value);
	if (is_whole)
		status = append_bundle(meter, &packer->bundles, &value);
	if (!status && !(is_whole && has_topdown) && topdown.count > 1 &&
	    evcc_bundle_fits(meter, &topdown))
		status = append_bundle(meter, &packer->bundles, &topdown);
	return status;
}

static int bundle_metric(struct packer *packer, const struct evcc_chosen *chosen)
{
	const struct evcc_needed *events = packer->meter->events;
	int status = 0;

	for (size_t i = 0; !status && i < chosen->use_count; i++) {
		const size_t event = chosen->uses[i].event;
		size_t first = 0;

		if (!packer->events[event].is_wanted)
			packer->events[event].weight = evcc_event_weight(packer->meter, event);
		packer->events[event].is_wanted = true;
		while (events[chosen->uses[first].event].home != events[event].home)
			first++;
		if (first == i)
			status = bundle_at_home(packer, chosen, events[event].home);
	}
	return status;
}

/*
 * Events already in the newest group score 4 times their weight, new ones once, others nothing.
 * The result is negative if the bundle would take more than `room` further counters.
 */
static int bundle_merit(const struct packer *packer, const struct evcc_bundle *bundle, size_t room)
{
	int shared = 0;
	int repeated = 0;
	int fresh = 0;

	for (size_t i = 0; i < bundle->count; i++) {
		const struct packed_event *event = &packer->events[bundle->events[i]];

		if (event->group == packer->meter->groups.count)
			shared += event->weight;
		else if (event->weight && !room--)
			return -1;
		else if (event->is_placed)
			repeated += event->weight;
		else
			fresh += event->weight;
	}
	return shared && !repeated && !fresh ? INT_MAX : 4 * shared + fresh;
}

/* The most counters that a group can have left. This spares most of the exact tests. */
static size_t room_left(const struct packer *packer, const struct evcc_bundle *group)
{
	size_t room = group->count ? evcc_room_beside(packer->meter, group->events[0]) : SIZE_MAX;

	for (size_t i = 0; room && i < group->count; i++)
		room -= packer->events[group->events[i]].weight != 0;
	return room;
}

/* Of the waiting bundles that the newest group has not refused, the best; or null. */
static struct waiting_bundle *best_bundle(const struct packer *packer,
					  const struct evcc_bundle *group)
{
	const struct evcc_meter *meter = packer->meter;
	const size_t room = room_left(packer, group);
	struct waiting_bundle *best = NULL;
	int most = -1;

	for (struct waiting_bundle *waiting = packer->waiting;
	     most < INT_MAX && waiting < packer->waiting + packer->waiting_count; waiting++) {
		int merit;

		if (waiting->refused_by == meter->groups.count ||
		    (group->count && waiting->home != meter->events[group->events[0]].home))
			continue;
		merit = bundle_merit(packer, waiting->bundle, room);
		if (merit < 0)
			waiting->refused_by = meter->groups.count;
		best = merit > most ? waiting : best;
		most = merit > most ? merit : most;
	}
	return best;
}

static bool join_group(struct packer *packer, size_t index, const size_t *events, size_t count)
{
	struct evcc_bundle *group = &packer->meter->groups.items[index];
	const size_t before = group->count;
	bool has_room = true;

	for (size_t i = 0; i < count; i++)
		has_room &= put_in_bundle(group, events[i]);
	if (!has_room ||
	    (before && group->count > before && !evcc_bundle_fits(packer->meter, group))) {
		group->count = before;
		return false;
	}
	for (size_t i = 0; i < count; i++) {
		packer->events[events[i]].is_placed = true;
		packer->events[events[i]].group = index + 1;
	}
	return true;
}

static int start_group(struct evcc_meter *meter)
{
	const struct evcc_bundle empty = {0};

	return append_bundle(meter, &meter->groups, &empty);
}

static void top_up_waiting(struct packer *packer)
{
	while (packer->waiting_count < MOST_WAITING &&
	       packer->next_bundle < packer->bundles.count) {
		const struct evcc_bundle *bundle = &packer->bundles.items[packer->next_bundle++];

		packer->waiting[packer->waiting_count++] = (struct waiting_bundle){
			bundle, packer->meter->events[bundle->events[0]].home, 0};
	}
}

/* Returns EVCC_ABSENT once no bundle is left. */
static int fill_new_group(struct packer *packer)
{
	struct evcc_bundles *groups = &packer->meter->groups;
	const size_t index = groups->count;
	const int status = start_group(packer->meter);
	struct waiting_bundle *best;

	if (status)
		return status;
	top_up_waiting(packer);
	while ((best = best_bundle(packer, &groups->items[index]))) {
		if (join_group(packer, index, best->bundle->events, best->bundle->count))
			memmove(best, best + 1,
				(--packer->waiting_count - (size_t)(best - packer->waiting)) *
					sizeof(*best));
		else
			best->refused_by = groups->count;
	}
	if (groups->items[index].count)
		return 0;
	groups->count--;
	return EVCC_ABSENT;
}

/* An event of no bundle goes wherever there is room. */
static int place_loose(struct packer *packer, size_t event)
{
	struct evcc_meter *meter = packer->meter;
	int status;

	for (size_t i = 0; i < meter->groups.count; i++) {
		if (meter->events[meter->groups.items[i].events[0]].home ==
			    meter->events[event].home &&
		    join_group(packer, i, &event, 1))
			return 0;
	}
	status = start_group(meter);
	if (!status)
		join_group(packer, meter->groups.count - 1, &event, 1);
	return status;
}

/* Those that few counters can hold go first. */
static bool next_loose(const struct packer *packer, size_t *event)
{
	int most = -1;

	for (size_t i = 0; i < packer->meter->event_count; i++) {
		const struct packed_event *other = &packer->events[i];

		if (other->is_wanted && !other->is_placed && other->weight > most) {
			most = other->weight;
			*event = i;
		}
	}
	return most >= 0;
}

int evcc_pack_events(struct evcc_meter *meter)
{
	struct packer packer = {.meter = meter};
	size_t event;
	int status = 0;

	meter->groups.count = 0;
	packer.events = evcc_keep(&meter->probe, meter->event_count * sizeof(*packer.events));
	if (!packer.events)
		return EVCC_SYSTEM;
	for (size_t i = 0; !status && i < meter->chosen_count; i++)
		status = bundle_metric(&packer, &meter->chosen[i]);
	packer.waiting = evcc_keep(&meter->probe, MOST_WAITING * sizeof(*packer.waiting));
	if (!packer.waiting)
		return EVCC_SYSTEM;
	while (!status)
		status = fill_new_group(&packer);
	while (status >= 0 && next_loose(&packer, &event))
		status = place_loose(&packer, event);
	return status < 0 ? status : 0;
}
