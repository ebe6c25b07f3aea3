/* From a spec to the caller's perf_event_attr, which may be of any version. */
#include "linux/attr/attr.h"
#include "core/libc.h"
#include "linux/plan/event_fields.h"

#include <inttypes.h>
#include <string.h>

/* These are fixed by the kernel's ABI; the headers at hand may be too old to have them. */
#define ATTR_SIZE_5_13 128 /* up to sig_data */
#define ATTR_SIZE_6_3 136  /* with config3, which is its last word */
#define ATTR_SIZE_MOST 4096

/*
 * A size of 0 stays clear of fields that are newer than this call, since a library that was built
 * later cannot know that its caller has them.
 */
#define USUAL_ATTR_SIZE                                                                   \
	(sizeof(struct perf_event_attr) < ATTR_SIZE_5_13 ? sizeof(struct perf_event_attr) \
							 : ATTR_SIZE_5_13)

/* What a spec may say about the caller's own fields. */
#define CALLERS_OPTIONS                                                           \
	(EVCC_OPTION_INHERIT | EVCC_OPTION_NO_INHERIT | EVCC_OPTION_CALL_CHAINS | \
	 EVCC_OPTION_NO_CALL_CHAINS | EVCC_OPTION_GROUP_READ)

static void set_callers_fields(struct perf_event_attr *attr, uint32_t options, bool sampling)
{
	if (options & (EVCC_OPTION_INHERIT | EVCC_OPTION_NO_INHERIT))
		attr->inherit = !(options & EVCC_OPTION_NO_INHERIT);
	if (!sampling)
		return;
	if (options & EVCC_OPTION_GROUP_READ)
		attr->sample_type |= PERF_SAMPLE_READ;
	if (options & EVCC_OPTION_CALL_CHAINS) {
		attr->sample_type |= PERF_SAMPLE_CALLCHAIN;
		attr->exclude_callchain_kernel = attr->exclude_kernel;
	} else if (options & EVCC_OPTION_NO_CALL_CHAINS) {
		attr->sample_type &= ~(uint64_t)PERF_SAMPLE_CALLCHAIN;
	}
}

/* Nothing past config2 is written, so this suits an attr of PERF_ATTR_SIZE_VER1 bytes. */
EVCC_HOT void set_event_fields(struct perf_event_attr *attr, const struct evcc_encoding *encoding,
			       unsigned form)
{
	const bool sampling = !(form & EVCC_COUNTING);

	attr->type = encoding->type;
	evcc_set_selection(attr, encoding);
	evcc_set_period(attr, encoding, 0);
	attr->precise_ip = 0;
	if (sampling)
		evcc_set_precision(attr, encoding);
	attr->pinned = (encoding->options & EVCC_OPTION_PINNED) != 0;
	attr->exclusive = (encoding->options & EVCC_OPTION_EXCLUSIVE) != 0;
	if (encoding->options & CALLERS_OPTIONS)
		set_callers_fields(attr, encoding->options, sampling);
}

/* An attr of any size but the usual one, or an event with config3. */
EVCC_COLD int write_any_attr(struct perf_event_attr *attr, const struct evcc_answer *answer,
			     unsigned form, const char *spec, struct evcc_error *error)
{
	const uint32_t given = attr->size ? attr->size : (uint32_t)USUAL_ATTR_SIZE;
	/* No struct has such a size, so the caller has not initialised this one. */
	const bool is_junk = given < PERF_ATTR_SIZE_VER0 || given > ATTR_SIZE_MOST || given % 8;
	const uint32_t size = is_junk ? PERF_ATTR_SIZE_VER1 : given;
	const size_t shared = size < PERF_ATTR_SIZE_VER1 ? size : PERF_ATTR_SIZE_VER1;
	struct perf_event_attr copy = {0};

	if ((answer->config3 && size < ATTR_SIZE_6_3) ||
	    (answer->encoding.config2 && size < PERF_ATTR_SIZE_VER1))
		return evcc_fail(
			error, EVCC_CAUSE_ARGUMENT, 0,
			"set attr->size to sizeof(*attr), with the headers of Linux 6.3 or "
			"later",
			"%.200s needs config%d, which an attr of %" PRIu32 " bytes lacks", spec,
			answer->config3 ? 3 : 2, size);
	if (!is_junk)
		memcpy(&copy, attr, shared);
	copy.size = size;
	set_event_fields(&copy, &answer->encoding, form);
	memcpy(attr, &copy, shared);
	if (size >= ATTR_SIZE_6_3)
		memcpy((char *)attr + ATTR_SIZE_5_13, &answer->config3, sizeof(answer->config3));
	return 0;
}

/* For a spec that is neither plain nor remembered. */
EVCC_COLD int find_new_answer(struct evcc_host *host, const char *spec, size_t length,
			      unsigned form, struct evcc_answer *answer, struct evcc_error *error)
{
	bool lasts = true;
	const int status = evcc_answer_from_table(host, spec, form, answer)
				   ? 0
				   : evcc_answer_by_plan(host, spec, form, answer, &lasts, error);

	if (!status && lasts)
		evcc_remember(host, spec, length, form, answer);
	return status;
}

int evcc_attr(const struct evcc_db *db, const char *spec, unsigned flags,
	      struct perf_event_attr *attr, struct evcc_error *error)
{
	const unsigned form = flags & EVCC_COUNTING;
	const struct evcc_answer *answer;
	struct evcc_answer found;
	struct evcc_host *host;
	size_t length;
	int status;

	if (!spec || !attr)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "", "the spec or the attr is null");
	if (flags & ~(unsigned)(EVCC_COUNTING | EVCC_REGISTERS))
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "give EVCC_COUNTING or 0",
				 "unknown flags");
	status = evcc_find_host(db, &host, error);
	if (status)
		return status;
	length = strlen(spec);
	answer = evcc_answer_plainly(host, spec, length, form, &found)
			 ? &found
			 : evcc_recall(host, spec, length, form);
	if (!answer) {
		status = find_new_answer(host, spec, length, form, &found, error);
		if (status)
			return status;
		answer = &found;
	}
	/* To clear the texts whole would take as long as all the rest. */
	if (error) {
		error->cause = EVCC_CAUSE_NONE;
		error->number = 0;
		error->message[0] = error->remedy[0] = '\0';
		error->may_insist = false;
	}
	if (answer->config3 || (attr->size && attr->size != USUAL_ATTR_SIZE))
		return write_any_attr(attr, answer, form, spec, error);
	attr->size = USUAL_ATTR_SIZE;
	set_event_fields(attr, &answer->encoding, form);
	return 0;
}
