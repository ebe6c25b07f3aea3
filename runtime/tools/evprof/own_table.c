#include "own_table.h"
#include "tools/common/cpu_names.h"
#include "tools/common/fallback.h"

#include <linux/perf_event.h>

/* The kernel's generic events are the same whatever the table. */
static bool is_kernels(const struct evcc_opened *event)
{
	return event->attr->type < PERF_TYPE_MAX && event->attr->type != PERF_TYPE_RAW;
}

void say_fallback(const struct evcc_options *options, const struct evcc_opened *event)
{
	static bool is_settled;
	struct evcc_cpu cpus[MOST_KINDS];
	const struct evcc_cpu *fallback;
	struct evcc_event entry;
	size_t count;

	if (is_settled || options->cpu || (event && is_kernels(event)))
		return;
	if (evcc_cpu_detect_with(evcc_tables(), options, cpus, MOST_KINDS, &count))
		count = 0;
	fallback = find_fallback(cpus, count);
	/* A raw code, or a name from sysfs, owes nothing to the fallback. */
	if (event && fallback && evcc_event_find_any(fallback, event->name, &entry))
		return;
	is_settled = true;
	if (fallback || (!count && !event))
		explain_fallback("evprof", fallback);
}
