#include "aliases.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name with a dot is that of a file such as NAME.scale. */
static int has_no_dot(const struct dirent *entry)
{
	return !strchr(entry->d_name, '.');
}

static void free_entries(struct dirent **entries, int count)
{
	for (int i = 0; i < count; i++)
		free(entries[i]);
	if (count >= 0)
		free((void *)entries);
}

/* The length of a PMU's name without a box's number, as in uncore_imc_3. */
static size_t family_length(const char *pmu)
{
	const char *number = strrchr(pmu, '_');

	return number && number[1] && !number[1 + strspn(number + 1, "0123456789")]
		       ? (size_t)(number - pmu)
		       : strlen(pmu);
}

void for_each_alias(const struct evcc_options *where,
		    void (*take)(void *context, const char *pmu, const char *spec), void *context)
{
	char path[PATH_MAX + 2 * NAME_MAX];
	const size_t used = (size_t)snprintf(path, PATH_MAX, "%s/bus/event_source/devices",
					     where->sysfs ? where->sysfs : "/sys");
	struct dirent **pmus;
	const int pmu_count = used < PATH_MAX ? scandir(path, &pmus, has_no_dot, versionsort) : -1;
	char family[NAME_MAX + 1] = "";

	for (int i = 0; i < pmu_count; i++) {
		const char *pmu = pmus[i]->d_name;
		const size_t length = family_length(pmu);
		struct dirent **events;
		int count;

		if (strlen(family) == length && !strncmp(family, pmu, length))
			continue;
		snprintf(family, sizeof(family), "%.*s", (int)length, pmu);
		snprintf(path + used, sizeof(path) - used, "/%s/events", pmu);
		count = scandir(path, &events, has_no_dot, versionsort);
		for (int j = 0; j < count; j++) {
			char spec[2 * NAME_MAX + 4];

			snprintf(spec, sizeof(spec), "%s/%s/", family, events[j]->d_name);
			take(context, family, spec);
		}
		free_entries(count < 0 ? NULL : events, count);
	}
	free_entries(pmu_count < 0 ? NULL : pmus, pmu_count);
}
