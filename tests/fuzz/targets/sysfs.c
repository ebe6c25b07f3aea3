/*
 * A bundle that stands for /sys and /proc, through the planner. Nothing is opened. Its file `ask`
 * has the machine's id, and then a spec on each line, or a metric after "=".
 */
#include "fuzz.h"

#include <evcc/linux.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <math.h>
#include <stdio.h>

#define MOST_ASKED 8
#define BOX BUNDLE_ROOT "/bus/event_source/devices/box/"

static void check_refusal(const struct evcc_error *error)
{
	REQUIRE(error->cause != EVCC_CAUSE_NONE && error->message[0]);
	REQUIRE(!strpbrk(error->message, "\n\t") && !strpbrk(error->remedy, "\n\t"));
	require_no_controls(text_of(error->message), true);
	require_no_controls(text_of(error->remedy), true);
}

static void check_event(const struct evcc_opened *event, const struct evcc_opened *leader)
{
	if (event->refusal) {
		check_refusal(event->refusal);
		return;
	}
	REQUIRE(leader && leader->leader == event->leader);
	REQUIRE(event->label[0] && isfinite(event->scale) && event->scale > 0);
	REQUIRE(!event->system_wide || event->cpu_count);
	for (size_t i = 0; i < event->cpu_count; i++)
		REQUIRE(event->cpus[i] >= 0 && (!i || event->cpus[i] > event->cpus[i - 1]));
	/* The kernel refuses a member on another CPU than its leader's. */
	REQUIRE(event->cpu_count == leader->cpu_count);
	for (size_t i = 0; i < event->cpu_count; i++)
		REQUIRE(event->cpus[i] == leader->cpus[i]);
}

static void check_plan(const struct evcc_db *db, const char *const *specs, size_t count,
		       unsigned flags, const struct evcc_options *options)
{
	const struct evcc_opened *event;
	struct evcc_error error;
	struct evcc_plan *plan;

	if (evcc_plan_make(db, specs, count, flags, options, &plan, &error)) {
		REQUIRE(!plan);
		check_refusal(&error);
		return;
	}
	REQUIRE(evcc_plan_event(plan, 0));
	for (size_t i = 0; (event = evcc_plan_event(plan, i)); i++)
		check_event(event, evcc_plan_event(plan, event->leader));
	evcc_plan_free(plan);
}

static void check_meter(const struct evcc_db *db, const char *const *names, size_t count,
			const struct evcc_options *options)
{
	const struct evcc_opened *event;
	struct evcc_reading reading;
	struct evcc_meter *meter;
	struct evcc_error error;

	if (evcc_meter_open(db, names, count, EVCC_PLAN_ONLY | EVCC_WITH_THRESHOLD, options, &meter,
			    &error)) {
		REQUIRE(!meter);
		check_refusal(&error);
		return;
	}
	for (size_t i = 0; (event = evcc_meter_event(meter, i)); i++)
		check_event(event, evcc_meter_event(meter, event->leader));
	for (size_t i = 0; !evcc_meter_read(meter, i, &reading); i++)
		REQUIRE(reading.is_countable || reading.reason[0]);
	evcc_meter_close(meter);
}

/* The bits that a format such as "config1:0-7,32" names, as sysfs-bus-event_source-devices-format
 * has it. */
static uint64_t bits_of_format(const char *format)
{
	const char *at = strchr(format, ':');
	uint64_t bits = 0;

	if (!at)
		return UINT64_MAX;
	do {
		char *end;
		const uint64_t low = strtoull(at + 1, &end, 10);
		const uint64_t high = *end == '-' ? strtoull(end + 1, &end, 10) : low;

		REQUIRE(low <= high && high < 64);
		bits |= UINT64_MAX >> (63 - high) & UINT64_MAX << low;
		at = end;
	} while (*at == ',');
	return bits;
}

/* If box/field=VALUE/ is planned at all, it has the box's type, and every bit in its place. */
static void check_field(struct arena *arena, const struct evcc_options *options, uint64_t value)
{
	const char *format = text_string(arena, bundle_file(BOX "format/field"));
	const char *spec = format_string(arena, "box/field=%" PRIu64 "/", value);
	const struct perf_event_attr *attr;
	struct evcc_plan *plan;
	uint64_t expected = 0;

	if (!format[0] || !bundle_file(BOX "type").at ||
	    evcc_plan_make(NULL, &spec, 1, EVCC_COUNTING, options, &plan, NULL))
		return;
	attr = evcc_plan_event(plan, 0)->attr;
	for (uint64_t bits = bits_of_format(format); bits; bits &= bits - 1, value >>= 1)
		expected |= value & 1 ? bits & -bits : 0;
	REQUIRE(!value);
	REQUIRE(attr->type == strtoull(text_string(arena, bundle_file(BOX "type")), NULL, 10));
	if (!strncmp(format, "config3", 7))
		expected = 0; /* older headers lack that word */
	REQUIRE(attr->config == (format[6] != '1' && format[6] != '2' ? expected : 0));
	REQUIRE(attr->config1 == (format[6] == '1' ? expected : 0));
	REQUIRE(attr->config2 == (format[6] == '2' ? expected : 0));
	evcc_plan_free(plan);
}

void fuzz_sysfs(struct text input)
{
	static const bool optional[MOST_ASKED] = {true, false, true, true};
	const struct evcc_db *db = fixed_events(NULL)->db;
	struct evcc_options options = {
		.root = BUNDLE_ROOT, .sysfs = BUNDLE_ROOT, .procfs = BUNDLE_ROOT};
	const unsigned flags = input.length % 8 ? EVCC_COUNTING : 0;
	const char *specs[MOST_ASKED];
	const char *metrics[MOST_ASKED];
	size_t spec_count = 0;
	size_t metric_count = 0;
	struct arena arena = {0};
	struct evcc_id id;
	struct text rest;
	struct text line;

	bundle_mount("-- ask --\n", input, NEW_VERSION);
	rest = bundle_file(BUNDLE_ROOT "/ask");
	if (text_split(&rest, '\n', &line) && !evcc_id_parse(text_string(&arena, line), &id))
		options.id = &id;
	while (spec_count + metric_count < MOST_ASKED && rest.length &&
	       text_split(&rest, '\n', &line)) {
		if (text_starts_with(line, "="))
			metrics[metric_count++] = text_string(&arena, text_after(line, 1));
		else
			specs[spec_count++] = text_string(&arena, line);
	}
	check_field(&arena, &options, UINT64_C(0xd5a3f1b7c9e86d2b) >> input.length % 64);
	options.target = input.length % 3 ? EVCC_TARGET_SYSTEM : EVCC_TARGET_THREAD;
	options.optional = flags && input.length % 5 == 0 ? optional : NULL;
	if (spec_count || !metric_count)
		check_plan(db, specs, spec_count, flags, &options);
	if (metric_count)
		check_meter(db, metrics, metric_count, &options);
	arena_release(&arena);
}
