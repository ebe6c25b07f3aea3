/* From groups to specs, and from each metric's inputs to the best copies of their events. */
#include "linux/metrics/meter.h"

#include <string.h>

/* How much of a metric a group holds. */
struct group_overlap {
	size_t values, topdown;
	size_t first_spec;
};

static void measure_overlaps(const struct evcc_meter *meter, const struct evcc_chosen *chosen,
			     struct group_overlap *overlaps)
{
	for (size_t i = 0; i < meter->groups.count; i++) {
		overlaps[i].values = overlaps[i].topdown = 0;
		for (const struct evcc_use *use = chosen->uses;
		     use < chosen->uses + chosen->use_count; use++) {
			if (evcc_bundle_has(&meter->groups.items[i], use->event)) {
				overlaps[i].values += use->is_for_value;
				overlaps[i].topdown += meter->events[use->event].is_topdown;
			}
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

static void bind_use(const struct evcc_meter *meter, struct evcc_chosen *chosen,
		     struct evcc_use *use, const struct group_overlap *overlaps)
{
	const struct evcc_needed *event = &meter->events[use->event];
	const struct evcc_bundle *groups = meter->groups.items;
	size_t best = 0;

	while (!evcc_bundle_has(&groups[best], use->event))
		best++;
	for (size_t i = best + 1; i < meter->groups.count; i++) {
		if (overlaps_more(&overlaps[i], &overlaps[best], event->is_topdown) &&
		    evcc_bundle_has(&groups[i], use->event))
			best = i;
	}
	use->spec = overlaps[best].first_spec + evcc_place_in_bundle(&groups[best], use->event);
	for (const struct evcc_use *other = chosen->uses; other < use; other++)
		chosen->is_split |= event->takes_counter && use->is_for_value &&
				    other->is_for_value &&
				    meter->events[other->event].home == event->home &&
				    other->spec - overlaps[best].first_spec >= groups[best].count;
}

int evcc_bind_uses(struct evcc_meter *meter)
{
	struct group_overlap *overlaps =
		evcc_keep(&meter->probe, meter->groups.count * sizeof(*overlaps));

	if (!overlaps)
		return EVCC_SYSTEM;
	meter->spec_count = 0;
	for (size_t i = 0; i < meter->groups.count; i++) {
		overlaps[i].first_spec = meter->spec_count;
		meter->spec_count += meter->groups.items[i].count;
	}
	for (size_t i = 0; i < meter->chosen_count; i++) {
		struct evcc_chosen *chosen = &meter->chosen[i];

		chosen->is_split = false;
		measure_overlaps(meter, chosen, overlaps);
		for (size_t j = 0; j < chosen->use_count; j++)
			bind_use(meter, chosen, &chosen->uses[j], overlaps);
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
