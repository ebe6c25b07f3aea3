/* The figures beside the counts: CPUs in use, GHz, instructions per cycle, miss rates and rates. */
#include "report.h"

#include <string.h>
#include <strings.h>

/* They go by name, since a CPU's own table may have an event that is called as the kernel's is. */
static const struct ratio {
	const char *event;
	const char *bases[2];
	double factor;
	const char *unit;
} ratios[] = {
	{"instructions", {"cycles", "cpu-cycles"}, 1, "insn per cycle"},
	{"branch-misses", {"branches", "branch-instructions"}, 100, "% of all branches"},
	{"cache-misses", {"cache-references", NULL}, 100, "% of all cache refs"},
	{"L1-dcache-load-misses", {"L1-dcache-loads", NULL}, 100, "% of all L1-dcache loads"},
	{"LLC-load-misses", {"LLC-loads", NULL}, 100, "% of all LLC loads"},
};

#define RATIO_COUNT (sizeof(ratios) / sizeof(ratios[0]))

/* How far from an event its base is looked for, so that the work stays linear. */
#define REACH 256

static bool is_named(const struct evcc_opened *event, const char *const names[2])
{
	return !strcasecmp(event->name, names[0]) ||
	       (names[1] && !strcasecmp(event->name, names[1]));
}

/* A ratio means something only if both events watched the same modes on the same cores. */
static bool have_same_scope(const struct evcc_opened *a, const struct evcc_opened *b)
{
	const char *own = strstr(a->label, a->name);
	const char *other = strstr(b->label, b->name);

	if (a->partial != b->partial || (a->partial && strcmp(a->pmu, b->pmu) != 0))
		return false;
	/* The modifiers follow the name, in cycles:u as in cpu_core/cycles/u. */
	return own && other && !strcmp(own + strlen(a->name), other + strlen(b->name));
}

static bool derive_ratio(struct count_row *row, const struct count_row *rows, size_t count)
{
	const struct evcc_opened *event = row->count.event;
	const size_t own = (size_t)(row - rows);
	const struct ratio *ratio = ratios;

	while (ratio < ratios + RATIO_COUNT && strcasecmp(event->name, ratio->event) != 0)
		ratio++;
	for (size_t i = own > REACH ? own - REACH : 0;
	     ratio < ratios + RATIO_COUNT && i < count && i < own + REACH; i++) {
		const struct evcc_count *base = &rows[i].count;

		if (base->value && is_named(base->event, ratio->bases) &&
		    have_same_scope(event, base->event)) {
			row->derived =
				ratio->factor * (double)row->count.value / (double)base->value;
			row->derived_unit = ratio->unit;
			return true;
		}
	}
	return false;
}

/* For each second on a CPU. Cycles of one mode are no frequency, since the clock covers both. */
static void derive_rate(struct count_row *row, double nanoseconds)
{
	static const char *const units[] = {"/sec", "K/sec", "M/sec", "G/sec"};
	const struct evcc_opened *event = row->count.event;
	size_t step = 0;

	row->derived = (double)row->count.value / nanoseconds;
	row->derived_unit = "GHz";
	if (is_named(event, ratios->bases) && !strcmp(event->name, event->label))
		return;
	for (row->derived *= 1e9; step < 3 && row->derived >= 1000; step++)
		row->derived /= 1000;
	row->derived_unit = units[step];
}

/* The clock times the whole target on all cores, and says nothing of a box. */
static bool shares_the_clock(const struct evcc_opened *event)
{
	return !event->unit[0] && !has_scale(event) && !event->partial && !event->system_wide &&
	       (!event->pmu[0] || event->attr->type < PERF_TYPE_MAX);
}

void derive_figures(struct count_row *rows, size_t count, double elapsed)
{
	double clock = 0;

	for (size_t i = count; i--;)
		clock = is_clock(rows[i].count.event) ? (double)rows[i].count.value : clock;
	for (struct count_row *row = rows; row < rows + count; row++) {
		if (row->count.never_ran || row->count.event->sees_nothing ||
		    derive_ratio(row, rows, count))
			continue;
		if (is_clock(row->count.event) && elapsed > 0) {
			row->derived = (double)row->count.value / 1e9 / elapsed;
			row->derived_unit = "CPUs utilized";
		} else if (clock > 0 && !is_clock(row->count.event) &&
			   shares_the_clock(row->count.event)) {
			derive_rate(row, clock);
		}
	}
}
