#include "evprof.h"
#include "own_table.h"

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

int say_refusal(const struct request *request, int status, const struct evcc_error *error)
{
	say(0, "%s", error->message);
	if (error->remedy[0])
		fprintf(stderr, "help: %s%s\n", error->remedy,
			error->may_insist ? " with --force" : "");
	if (status == EVCC_UNKNOWN_EVENT)
		say_fallback(&request->options, NULL);
	return error->cause == EVCC_CAUSE_ARGUMENT ? EXIT_TROUBLE : EXIT_REFUSED;
}

void say_caveats(const struct request *request, const struct evcc_opened *event)
{
	static size_t told = SIZE_MAX; /* a hybrid's spec comes once for each kind of core */
	static bool told_of_mode;
	const uint32_t type = event->attr->type;

	if (event->partial && watches_cpus(request))
		say(0, "%s is measured only on the %s cores", event->label, event->pmu);
	else if (event->partial)
		say(0, "%s is measured only while the target is on a %s core", event->label,
		    event->pmu);
	if (told == event->spec)
		return;
	told = event->spec;
	/* Whoever takes the default events may not know that a table could offer more. */
	say_fallback(&request->options,
		     type == PERF_TYPE_HARDWARE && !request->spec_count ? NULL : event);
	if (event->system_wide)
		say(0, "%s cannot be kept to the target, so it is counted system-wide",
		    event->label);
	if (event->user_only && !told_of_mode)
		say(0, "measuring user mode only (:u); kernel mode needs root or "
		       "kernel.perf_event_paranoid=1");
	told_of_mode |= event->user_only;
	if (event->sees_nothing)
		say(0, "%s happen in kernel mode, so %s", event->name,
		    request->spec_count ? "none will be seen" : "they are left out");
}
