/* Readings from the kernel, with one system call a group where it allows that. */
#include "linux/read/counters.h"

#include <errno.h>

static const struct evcc_part *leading_part(const struct evcc_counters *counters,
					    const struct evcc_open_group *group)
{
	return &counters->session.plan.parts[group->members[0]->part];
}

/*
 * The kernel refuses to read an inherited group as one while a child is starting or ending (ECHILD,
 * from __perf_read_group_add). So its members stay readable one by one, and an extra member serves
 * for reading them together. That one would not notice a pinned leader that has lost its counter.
 */
static void choose_descriptor(struct evcc_counters *counters, struct evcc_open_group *group)
{
	const struct perf_event_attr *attr = &leading_part(counters, group)->attr;
	const bool is_grouped = attr->read_format & PERF_FORMAT_GROUP;
	const bool has_list = is_grouped || group->size > 1; /* of values, after the times */

	group->fd = is_grouped || group->size == 1 ? group->members[0]->fd : -1;
	group->first_value = has_list ? EVCC_GROUP_VALUES : EVCC_LONE_VALUE;
	if (!is_grouped && group->size > 1 && !group->is_pinned &&
	    !counters->session.plan.options.reads_singly) {
		group->fd = evcc_open_group_reader(group->members[0]);
		group->owns_fd = group->fd >= 0;
	}
	group->word_count = EVCC_GROUP_VALUES + (has_list ? group->size : 0) + group->owns_fd;
}

/* The most words in one reading of a group of this size, with the extra member. */
static size_t most_words(size_t size)
{
	return EVCC_GROUP_VALUES + size + 1;
}

/* Give each group its share of the arrays. Their sizes are counted again as members are added. */
static bool share_out_memory(struct evcc_counters *counters)
{
	struct evcc_plan *plan = &counters->session.plan;
	const size_t channels = counters->session.channel_count;
	const struct evcc_channel **members =
		evcc_keep(plan, channels * sizeof(const struct evcc_channel *));
	uint64_t *words = evcc_keep(plan, 2 * (counters->group_count * most_words(0) + channels) *
						  sizeof(*words));

	for (size_t i = 0; members && words && i < counters->group_count; i++) {
		struct evcc_open_group *group = &counters->groups[i];

		group->members = members;
		group->now = words;
		group->zero = words + most_words(group->size);
		members += group->size;
		words += 2 * most_words(group->size);
		group->size = 0;
	}
	return members && words;
}

/* `by_channel` gets each channel's group, and its place among the members as its word. */
static int gather_members(struct evcc_counters *counters, struct evcc_addend *by_channel)
{
	const struct evcc_session *session = &counters->session;

	for (size_t i = 0; i < session->channel_count; i++) {
		const size_t leader = session->channels[i].leader;

		by_channel[i].group = leader == i ? &counters->groups[counters->group_count++]
						  : by_channel[leader].group;
		by_channel[i].group->size++;
	}
	if (!share_out_memory(counters))
		return EVCC_SYSTEM;
	/* The kernel lists a group's values in the order of opening too. */
	for (size_t i = 0; i < session->channel_count; i++) {
		struct evcc_addend *addend = &by_channel[i];

		addend->channel = &session->channels[i];
		addend->part = &session->plan.parts[addend->channel->part];
		addend->word = addend->group->size++;
		addend->group->members[addend->word] = addend->channel;
	}
	return 0;
}

int evcc_make_groups(struct evcc_counters *counters)
{
	const struct evcc_session *session = &counters->session;
	struct evcc_plan *plan = &counters->session.plan;
	const size_t size = session->channel_count * sizeof(struct evcc_addend);
	struct evcc_addend *by_channel = evcc_keep(plan, size);
	struct evcc_addends *whole = &counters->whole;

	whole->items = evcc_keep(plan, size);
	counters->groups = evcc_keep(plan, session->channel_count * sizeof(*counters->groups));
	if (!by_channel || !whole->items || !counters->groups ||
	    gather_members(counters, by_channel))
		return EVCC_SYSTEM;
	for (size_t i = 0; i < counters->group_count; i++) {
		struct evcc_open_group *group = &counters->groups[i];

		group->is_pinned = leading_part(counters, group)->attr.pinned;
		counters->has_pinned |= group->is_pinned;
		choose_descriptor(counters, group);
	}
	for (const struct evcc_channels *own = session->of_part;
	     own < session->of_part + plan->part_count; own++) {
		for (size_t i = own->first; i < own->first + own->count; i++) {
			by_channel[i].word += by_channel[i].group->first_value;
			whole->items[whole->count++] = by_channel[i];
		}
	}
	return 0;
}

void evcc_close_groups(const struct evcc_counters *counters)
{
	for (size_t i = 0; i < counters->group_count; i++) {
		if (counters->groups[i].owns_fd)
			close(counters->groups[i].fd);
	}
}

/* Returns whether there is a value. */
static bool read_tool(const struct evcc_counters *counters, const struct evcc_part *part,
		      uint64_t *words)
{
	const enum evcc_tool_event event = (enum evcc_tool_event)part->encoding.config;

	if (part->opened.refusal)
		return false;
	evcc_timer_read(&counters->timer, EVCC_DURATION_TIME, &words[EVCC_TIME_ENABLED]);
	words[EVCC_LONE_VALUE] = words[EVCC_TIME_RUNNING] = words[EVCC_TIME_ENABLED];
	return event == EVCC_DURATION_TIME ||
	       evcc_timer_read(&counters->timer, event, &words[EVCC_LONE_VALUE]);
}

/* Returns the length of the last read. The leader goes last, so its times cover every value. */
static ssize_t read_one_by_one(const struct evcc_open_group *group)
{
	const size_t size = EVCC_GROUP_VALUES * sizeof(*group->now);
	ssize_t length = 1;

	for (size_t i = group->size; length > 0 && i--;) {
		length = read(group->members[i]->fd, group->now, size);
		group->now[group->first_value + i] = group->now[EVCC_LONE_VALUE];
	}
	return length;
}

int evcc_finish_reading(const struct evcc_counters *counters, struct evcc_open_group *group,
			ssize_t length)
{
	const struct evcc_part *part = leading_part(counters, group);

	if (evcc_part_is_tool(part)) {
		group->has_value = read_tool(counters, part, group->now);
		return 0;
	}
	if (group->members[0]->fd < 0) /* its thread had ended, so it counts nothing */
		return 0;
	if (group->fd < 0 || group->owns_fd) {
		length = read_one_by_one(group);
		if (length > 0)
			return 0;
	}
	/* A pinned event that has lost its counter reads as empty, and its members just stop. */
	group->has_value = false;
	if (length >= 0)
		errno = length ? EIO : EBUSY;
	return length || part->role == EVCC_REFERENCE ? EVCC_SYSTEM : 0;
}
