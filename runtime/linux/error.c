#include "linux/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void evcc_make_printable(char *text)
{
	for (; *text; text++) {
		if (*text < ' ' || *text > '~')
			*text = '?';
	}
}

int evcc_fail(struct evcc_error *error, enum evcc_cause cause, int number, const char *remedy,
	      const char *format, ...)
{
	va_list arguments;

	if (error) {
		error->cause = cause;
		error->number = number;
		error->may_insist = false;
		snprintf(error->remedy, sizeof(error->remedy), "%s", remedy);
		va_start(arguments, format);
		vsnprintf(error->message, sizeof(error->message), format, arguments);
		va_end(arguments);
		evcc_make_printable(error->message);
		evcc_make_printable(error->remedy);
	}
	return number ? EVCC_SYSTEM : EVCC_BAD_ARGUMENT;
}

int evcc_fail_to(struct evcc_error *error, const char *action)
{
	const int number = errno;
	const bool files = number == EMFILE || number == ENFILE;

	evcc_fail(error, files ? EVCC_CAUSE_TOO_MANY_FILES : EVCC_CAUSE_OTHER, number,
		  files ? EVCC_MORE_FILES : "", "cannot %s: %s", action, strerror(number));
	return EVCC_SYSTEM;
}

int evcc_hand_over(struct evcc_error *error, const struct evcc_error *own, int status)
{
	if (error && status)
		*error = *own;
	else if (error)
		memset(error, 0, sizeof(*error));
	return status;
}
