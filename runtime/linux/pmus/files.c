/* Reading one PMU's files. */
#include "core/number.h"
#include "linux/pmus/pmus.h"

#include <errno.h>
#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PMU_FILE_NAME_SIZE (NAME_MAX + 32)

int evcc_fail_on_file(struct evcc_error *error, const char *pmu, const char *file, const char *text)
{
	evcc_fail(error, EVCC_CAUSE_OTHER, 0, "",
		  "the file %s of the PMU %s in sysfs is malformed: '%.100s'", file, pmu, text);
	return EVCC_SYSTEM;
}

/* A file that is there but cannot be read whole must not be taken for one that is not. */
static int read_pmu_file(const struct evcc_options *where, const char *pmu, const char *file,
			 char *text, size_t size, struct evcc_error *error)
{
	char action[2 * PMU_FILE_NAME_SIZE];
	int number;

	if (evcc_pmu_text(where, pmu, file, text, size)) {
		size_t length = strlen(text);

		if (length + 2 >= size)
			return evcc_fail_on_file(error, pmu, file, text);
		while (length && strchr(" \t\r\n", text[length - 1]))
			text[--length] = '\0';
		return 0;
	}
	number = errno;
	if (number == ENOENT || number == ENOTDIR || number == ENAMETOOLONG)
		return EVCC_ABSENT;
	snprintf(action, sizeof(action), "read the file %s of the PMU %s in sysfs", file, pmu);
	errno = number;
	return evcc_fail_to(error, action);
}

int evcc_read_pmu_type(const struct evcc_options *where, const char *pmu, uint32_t *type,
		       struct evcc_error *error)
{
	char text[32];
	const int status = read_pmu_file(where, pmu, "type", text, sizeof(text), error);
	uint64_t number;

	if (status == EVCC_ABSENT)
		return evcc_fail(error, EVCC_CAUSE_NO_PMU, ENOENT, "",
				 "the PMU %s has no type in sysfs", pmu);
	if (status)
		return status;
	if (!evcc_read_digits(text, strlen(text), 10, &number) || number > INT32_MAX)
		return evcc_fail_on_file(error, pmu, "type", text);
	*type = (uint32_t)number;
	return 0;
}

int evcc_read_cpumask(const struct evcc_options *where, const char *pmu, char cpus[EVCC_FILE_SIZE],
		      struct evcc_error *error)
{
	const int status = read_pmu_file(where, pmu, "cpumask", cpus, EVCC_FILE_SIZE, error);

	return status || evcc_is_cpu_list(cpus) ? status
						: evcc_fail_on_file(error, pmu, "cpumask", cpus);
}

int evcc_read_field(const struct evcc_options *where, const char *pmu, const char *name,
		    size_t length, struct evcc_format *format, struct evcc_error *error)
{
	char file[PMU_FILE_NAME_SIZE];
	const char *synonym;
	char text[256];
	int status;

	if (!length || length > NAME_MAX || name[0] == '.' || memchr(name, '/', length) ||
	    memchr(name, ':', length))
		return EVCC_ABSENT;
	if (evcc_format_parse(name, length, format))
		return 0;
	snprintf(file, sizeof(file), "format/%.*s", (int)length, name);
	status = read_pmu_file(where, pmu, file, text, sizeof(text), error);
	for (unsigned i = 0;
	     status == EVCC_ABSENT && (synonym = evcc_format_synonym(name, length, i)); i++) {
		snprintf(file, sizeof(file), "format/%s", synonym);
		status = read_pmu_file(where, pmu, file, text, sizeof(text), error);
	}
	return status || evcc_format_parse(text, strlen(text), format)
		       ? status
		       : evcc_fail_on_file(error, pmu, file, text);
}

static void take_spelling(void *context, const char *name)
{
	struct evcc_alias *alias = context;

	if (!strcasecmp(name, alias->name))
		memcpy(alias->name, name, strlen(name));
}

static int read_alias_file(const struct evcc_options *where, const char *pmu,
			   const struct evcc_alias *alias, const char *ending, char *text,
			   size_t size, struct evcc_error *error)
{
	char file[PMU_FILE_NAME_SIZE];

	snprintf(file, sizeof(file), "events/%s%.9s", alias->name, ending);
	return read_pmu_file(where, pmu, file, text, size, error);
}

/* These files stand beside an event's, and are no events themselves. */
static const char alias_endings[][10] = {".scale", ".unit", ".per-pkg", ".snapshot"};

static bool could_be_alias(const char *name)
{
	const char *dot = strrchr(name, '.');

	for (size_t i = 0; dot && i < sizeof(alias_endings) / sizeof(alias_endings[0]); i++) {
		if (!strcasecmp(dot, alias_endings[i]))
			return false;
	}
	return name[0] && name[0] != '.' && !strchr(name, '/');
}

int evcc_read_alias(const struct evcc_options *where, const char *pmu, const char *name,
		    size_t length, struct evcc_alias *alias, struct evcc_error *error)
{
	char per_package[16];
	char level[16];
	char *const texts[] = {alias->scale, alias->unit, per_package, level};
	const size_t sizes[] = {sizeof(alias->scale), sizeof(alias->unit), sizeof(per_package),
				sizeof(level)};
	int status;

	snprintf(alias->name, sizeof(alias->name), "%.*s", length > NAME_MAX ? 0 : (int)length,
		 name);
	if (!could_be_alias(alias->name))
		return EVCC_ABSENT;
	status = read_alias_file(where, pmu, alias, "", alias->terms, sizeof(alias->terms), error);
	if (status == EVCC_ABSENT && evcc_pmu_names(where, pmu, "events", take_spelling, alias))
		status = read_alias_file(where, pmu, alias, "", alias->terms, sizeof(alias->terms),
					 error);
	if (status)
		return status;
	for (size_t i = 0; i < sizeof(texts) / sizeof(texts[0]); i++) {
		if (read_alias_file(where, pmu, alias, alias_endings[i], texts[i], sizes[i],
				    error) == EVCC_SYSTEM)
			return EVCC_SYSTEM;
	}
	alias->is_per_package = per_package[0] && per_package[0] != '0';
	alias->is_level = level[0] && level[0] != '0';
	return 0;
}

bool evcc_parse_scale(const char *text, double *scale)
{
	const locale_t plain = text[0] ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
	char *end;

	*scale = 1;
	if (!plain)
		return !text[0];
	*scale = strtod_l(text, &end, plain);
	freelocale(plain);
	return !*end && *scale > 0 && *scale <= DBL_MAX;
}
