#include "evprof.h"

#include <linux/perf_event.h>
#include <stdarg.h>
#include <string.h>

int say(int status, const char *format, ...)
{
	char line[8192];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	write_line(stderr, "evprof: ", line);
	return status;
}

int say_refusal(const struct evcc_error *error)
{
	say(0, "%s", error->message);
	if (error->remedy[0])
		fprintf(stderr, "help: %s%s\n", error->remedy,
			error->may_insist ? " with --force" : "");
	return error->cause == EVCC_CAUSE_ARGUMENT ? EXIT_TROUBLE : EXIT_REFUSED;
}

static bool happens_only_in_kernel(const struct perf_event_attr *attr)
{
	return attr->type == PERF_TYPE_SOFTWARE &&
	       (attr->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
		attr->config == PERF_COUNT_SW_CPU_MIGRATIONS);
}

void say_caveats(const struct request *request, const struct evcc_opened *event)
{
	static size_t told = SIZE_MAX; /* a hybrid's spec comes once for each kind of core */
	static bool told_of_mode;

	if (event->partial &&
	    (request->options.target == EVCC_TARGET_SYSTEM || request->options.cpus))
		say(0, "%s is measured only on the %s cores", event->label, event->pmu);
	else if (event->partial)
		say(0, "%s is measured only while the target is on a %s core", event->label,
		    event->pmu);
	if (told == event->spec)
		return;
	told = event->spec;
	if (event->system_wide)
		say(0, "%s cannot be kept to the target, so it is counted system-wide",
		    event->label);
	if (!request->spec_count)
		say(0, "no -e given, so using %s%s", event->name,
		    event->attr->type == PERF_TYPE_SOFTWARE ? ", as there is no PMU to use" : "");
	if (event->user_only && !told_of_mode)
		say(0, "measuring user mode only (:u); kernel mode needs root or "
		       "kernel.perf_event_paranoid=1");
	told_of_mode |= event->user_only;
	if (event->user_only && happens_only_in_kernel(event->attr))
		say(0, "%s happen in kernel mode, so none will be seen", event->name);
}
