/* The life of a set of open events. */
#include "linux/session.h"
#include "core/spec.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

static bool part_gives(const struct evcc_part *part, enum evcc_setting setting)
{
	return part->given >> setting & 1;
}

static void label_add(struct evcc_part *part, bool wanted, const char *text, uint64_t number)
{
	const size_t used = strlen(part->label);
	const bool has_number = text[strlen(text) - 1] == '=';

	if (wanted && has_number)
		snprintf(part->label + used, sizeof(part->label) - used,
			 number < 10 ? "%s%" PRIu64 : "%s%#" PRIx64, text, number);
	else if (wanted)
		snprintf(part->label + used, sizeof(part->label) - used, "%s", text);
}

/* Specs that count different things must not look alike in a report. */
static void write_label(struct evcc_part *part, bool with_modes)
{
	const struct evcc_encoding *encoding = &part->encoding;
	const bool raw = !encoding->name[0];

	if (raw)
		snprintf(part->label, sizeof(part->label), "r%" PRIx64, encoding->config);
	else
		snprintf(part->label, sizeof(part->label), "%s", encoding->name);
	label_add(part, part->names_mask && encoding->mask && !raw && !strchr(encoding->name, '.'),
		  ":mask=", encoding->mask);
	label_add(part, part_gives(part, EVCC_SET_CONFIG1), ":config1=", encoding->config1);
	label_add(part, part_gives(part, EVCC_SET_CMASK), ":cmask=", encoding->cmask);
	label_add(part, part_gives(part, EVCC_SET_EDGE) && encoding->marks & EVCC_EDGE, ":edge", 0);
	label_add(part, part_gives(part, EVCC_SET_INVERT) && encoding->marks & EVCC_INVERT, ":inv",
		  0);
	label_add(part, with_modes && part->attr.exclude_kernel, ":u", 0);
	label_add(part, with_modes && part->attr.exclude_user, ":k", 0);
}

static void publish_part(struct evcc_session *session, size_t index)
{
	struct evcc_part *part = &session->parts[index];

	write_label(part, !evcc_ignores_modes(session, part));
	part->opened.name = part->encoding.name;
	part->opened.label = part->label;
	part->opened.attr = &part->attr;
	if (part->source != index) {
		/* The kernel counts its ids from 1, and will not get this far. */
		part->derived_id = UINT64_C(1) << 62 | index;
		part->attr.read_format = session->parts[part->source].attr.read_format;
		part->opened.ids = &part->derived_id;
		part->opened.id_count = 1;
	} else if (session->sampling) {
		part->opened.ids = session->ids + part->first_channel;
		part->opened.id_count = part->channel_count;
	}
}

static int open_specs(struct evcc_session *session, const char *const *specs, size_t count)
{
	int status;

	session->specs = specs;
	session->spec_count = count;
	status = evcc_make_parts(session);
	if (!status)
		status = evcc_check_formats(session);
	if (!status && count > 1)
		status = evcc_group_parts(session);
	if (!status)
		status = evcc_make_attrs(session);
	if (!status)
		status = evcc_open_channels(session);
	for (size_t i = 0; !status && i < session->part_count; i++)
		publish_part(session, i);
	session->specs = NULL;
	return status;
}

/* Only here is one event tried in place of another, since the caller named none. */
static int open_default(struct evcc_session *session)
{
	const char *const choices[] = {session->kinds->cpu.default_event, "cycles", "cpu-clock"};
	int status = 0;

	for (size_t i = choices[0][0] && session->kinds->known ? 0 : 1; i < 3; i++) {
		evcc_session_close(session);
		status = open_specs(session, &choices[i], 1);
		if (!status && !session->parts->opened.partial)
			break;
		if (status && session->error->cause != EVCC_CAUSE_SPEC &&
		    session->error->cause != EVCC_CAUSE_NO_PMU &&
		    session->error->cause != EVCC_CAUSE_UNSUPPORTED &&
		    session->error->cause != EVCC_CAUSE_PARANOID)
			break;
		/* The kernel has just said that it has no PMU, so cycles would fail too. */
		if (!i && status && session->error->cause == EVCC_CAUSE_NO_PMU &&
		    session->error->number)
			i++;
	}
	return status;
}

static int check_options(const struct evcc_options *options, struct evcc_error *error)
{
	if ((unsigned)options->target > EVCC_TARGET_COMMAND || options->pid < 0)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "the target or its pid is not valid");
	if (options->ring_pages & (options->ring_pages - 1))
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "give a power of two",
				 "a ring cannot have %" PRIu32 " pages", options->ring_pages);
	return 0;
}

static int check_specs(const char *const *specs, size_t count, struct evcc_error *error)
{
	if (count > EVCC_MAX_SPECS)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "one open takes at most %d specs", EVCC_MAX_SPECS);
	for (size_t i = 0; i < count; i++) {
		if (!specs || !specs[i])
			return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "", "spec %zu is null", i);
	}
	return 0;
}

int evcc_session_open(struct evcc_session *session, const struct evcc_db *db,
		      const char *const *specs, size_t count, const struct evcc_options *options,
		      struct evcc_error *error)
{
	struct evcc_error own;
	int status;

	if (options)
		session->options = *options;
	session->db = db;
	session->error = &own;
	status = check_options(&session->options, &own);
	if (!status)
		status = check_specs(specs, count, &own);
	if (!status)
		status = evcc_choose_kinds(session);
	if (!status)
		status = count ? open_specs(session, specs, count) : open_default(session);
	session->error = NULL;
	if (error && status)
		*error = own;
	else if (error)
		memset(error, 0, sizeof(*error));
	return status;
}

void evcc_session_close(struct evcc_session *session)
{
	evcc_close_channels(session);
	free(session->parts);
	session->parts = NULL;
	session->part_count = 0;
}

int evcc_session_switch(struct evcc_session *session, bool on)
{
	int status = 0;

	session->was_stopped |= !on;
	/* Enabling the commands' events would enable the caller's too, which they inherit from. */
	if (on && evcc_awaits_commands(session)) {
		errno = ENOTSUP;
		return session->was_stopped ? EVCC_SYSTEM : 0;
	}
	/* References come last, so this order keeps their time within that of the events. */
	for (size_t i = 0; i < session->channel_count; i++) {
		const struct evcc_channel *channel =
			&session->channels[on ? i : session->channel_count - 1 - i];

		if (channel->leads &&
		    ioctl(channel->fd, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0))
			status = EVCC_SYSTEM;
	}
	return status;
}

const struct evcc_opened *evcc_session_event(const struct evcc_session *session, size_t index)
{
	if (index >= session->part_count || evcc_is_reference(session, &session->parts[index]))
		return NULL;
	return &session->parts[index].opened;
}
