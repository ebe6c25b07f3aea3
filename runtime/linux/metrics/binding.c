/* From groups to specs, and from each metric's inputs to the best copies of their events. */
#include "linux/metrics/meter.h"

#include <string.h>

#define NO_COPY SIZE_MAX

/* How much of a metric a group holds. */
struct group_overlap {
	size_t values, topdown;
};

/* An event in one group. It has the number of its spec. */
struct event_copy {
	size_t group;
	size_t next; /* the same event in a later group, or NO_COPY */
};

struct binder {
	const struct evcc_meter *meter;
	size_t *first_copies; /* by event */
	struct event_copy *copies;
	struct group_overlap *overlaps; /* by group; all zero between metrics */
};

/* Add a metric's events to the overlaps of the groups that hold them, or clear those again. */
static void measure_overlaps(const struct binder *binder, const struct evcc_chosen *chosen,
			     bool clears)
{
	for (const struct evcc_use *use = chosen->uses; use < chosen->uses + chosen->use_count;
	     use++) {
		const bool is_topdown = binder->meter->events[use->event].is_topdown;

		for (size_t copy = binder->first_copies[use->event]; copy != NO_COPY;
		     copy = binder->copies[copy].next) {
			struct group_overlap *overlap =
				&binder->overlaps[binder->copies[copy].group];

			overlap->values = clears ? 0 : overlap->values + use->is_for_value;
			overlap->topdown = clears ? 0 : overlap->topdown + is_topdown;
		}
	}
}

/* The shares of slots are compared with each other, so for one of those the others matter most. */
static bool overlaps_more(const struct group_overlap *a, const struct group_overlap *b,
			  bool is_topdown)
{
	if (a->values == b->values || (is_topdown && a->topdown != b->topdown))
		return a->topdown > b->topdown;
	return a->values > b->values;
}

static void bind_use(const struct binder *binder, struct evcc_chosen *chosen, struct evcc_use *use)
{
	const struct evcc_needed *events = binder->meter->events;
	const struct evcc_needed *event = &events[use->event];
	const struct event_copy *copies = binder->copies;

	use->spec = binder->first_copies[use->event];
	for (size_t copy = copies[use->spec].next; copy != NO_COPY; copy = copies[copy].next) {
		if (overlaps_more(&binder->overlaps[copies[copy].group],
				  &binder->overlaps[copies[use->spec].group], event->is_topdown))
			use->spec = copy;
	}
	for (const struct evcc_use *other = chosen->uses; other < use; other++)
		chosen->is_split |= event->takes_counter && use->is_for_value &&
				    other->is_for_value &&
				    events[other->event].home == event->home &&
				    copies[other->spec].group != copies[use->spec].group;
}

static void link_copies(const struct binder *binder)
{
	const struct evcc_meter *meter = binder->meter;
	size_t spec = meter->spec_count;

	for (size_t i = 0; i < meter->event_count; i++)
		binder->first_copies[i] = NO_COPY;
	for (size_t group = meter->groups.count; group--;) {
		for (size_t i = meter->groups.items[group].count; i--;) {
			size_t *first = &binder->first_copies[meter->groups.items[group].events[i]];

			binder->copies[--spec] = (struct event_copy){group, *first};
			*first = spec;
		}
	}
}

int evcc_bind_uses(struct evcc_meter *meter)
{
	struct evcc_plan *probe = &meter->probe;
	struct binder binder = {meter, NULL, NULL, NULL};

	meter->spec_count = 0;
	for (size_t i = 0; i < meter->groups.count; i++)
		meter->spec_count += meter->groups.items[i].count;
	binder.first_copies = evcc_keep(probe, meter->event_count * sizeof(*binder.first_copies));
	binder.copies = evcc_keep(probe, meter->spec_count * sizeof(*binder.copies));
	binder.overlaps = evcc_keep(probe, meter->groups.count * sizeof(*binder.overlaps));
	if (!binder.first_copies || !binder.copies || !binder.overlaps)
		return EVCC_SYSTEM;
	link_copies(&binder);
	for (size_t i = 0; i < meter->chosen_count; i++) {
		struct evcc_chosen *chosen = &meter->chosen[i];

		chosen->is_split = false;
		measure_overlaps(&binder, chosen, false);
		for (size_t j = 0; j < chosen->use_count; j++)
			bind_use(&binder, chosen, &chosen->uses[j]);
		measure_overlaps(&binder, chosen, true);
	}
	return 0;
}

/* The group is weak, so a member that the kernel refuses is opened alone. */
static const char *write_group(struct evcc_meter *meter, const struct evcc_bundle *group)
{
	size_t size = sizeof("{}:W");
	char *text;
	char *end;

	if (!meter->events[group->events[0]].takes_counter)
		return meter->events[group->events[0]].spec;
	for (size_t i = 0; i < group->count; i++)
		size += strlen(meter->events[group->events[i]].spec) + 1;
	end = text = evcc_keep(&meter->probe, size);
	if (!text)
		return NULL;
	for (size_t i = 0; i < group->count; i++) {
		*end++ = i ? ',' : '{';
		end = stpcpy(end, meter->events[group->events[i]].spec);
	}
	stpcpy(end, "}:W");
	return text;
}

/* The shares of slots cannot be opened alone, so they join before the group can be full. */
static void put_topdown_first(const struct evcc_meter *meter, struct evcc_bundle *group)
{
	size_t next = 0;

	for (size_t i = 0; i < group->count; i++) {
		const size_t event = group->events[i];

		if (meter->events[event].is_topdown) {
			group->events[i] = group->events[next];
			group->events[next++] = event;
		}
	}
}

const char **evcc_write_groups(struct evcc_meter *meter)
{
	const char **specs =
		(const char **)evcc_keep(&meter->probe, (meter->groups.count + 1) * sizeof(*specs));

	for (size_t i = 0; specs && i < meter->groups.count; i++) {
		put_topdown_first(meter, &meter->groups.items[i]);
		specs[i] = write_group(meter, &meter->groups.items[i]);
		if (!specs[i])
			return NULL;
	}
	return specs;
}
