#include "families.h"

#include <dirent.h>
#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>

#define DECIMAL_DIGITS "0123456789"

/* As in uncore_cha_12, imx8_ddr0 and ali_drw_21000; or hisi_sccl1_l3c3 for "hisi_sccl,l3c". */
static bool is_in_family(const char *name, const char *family)
{
	for (; *family; family++) {
		if (*family == ',') {
			name += strspn(name, DECIMAL_DIGITS);
			name += *name == '_';
		} else if (*name++ != *family) {
			return false;
		}
	}
	name += *name == '_' && name[1];
	return !name[strspn(name, strlen(name) < 3 ? DECIMAL_DIGITS : DECIMAL_DIGITS "abcdef")];
}

static bool has_identifier(const char *devices, const char *name, const char *compat)
{
	char path[2 * PATH_MAX];
	char text[256] = "";
	regmatch_t match;
	regex_t pattern;
	bool matches;
	FILE *file;

	snprintf(path, sizeof(path), "%s/%s/identifier", devices, name);
	file = fopen(path, "re");
	if (!file)
		return false;
	matches = fgets(text, sizeof(text), file);
	fclose(file);
	text[strcspn(text, "\n")] = '\0';
	if (!matches || regcomp(&pattern, compat, REG_EXTENDED))
		return false;
	matches = !regexec(&pattern, text, 1, &match, 0) && !match.rm_so && !text[match.rm_eo];
	regfree(&pattern);
	return matches;
}

static bool look_for_family(const struct evcc_options *where, const struct evcc_uncore *event)
{
	const struct dirent *item;
	char devices[PATH_MAX];
	bool found = false;
	DIR *directory;

	snprintf(devices, sizeof(devices), "%s%s/bus/event_source/devices",
		 !where->sysfs && where->root ? where->root : "",
		 where->sysfs ? where->sysfs : "/sys");
	directory = opendir(devices);
	if (!directory)
		return false;
	while (!found && (item = readdir(directory))) {
		found = (is_in_family(item->d_name, event->pmu) ||
			 (event->driver_pmu[0] && is_in_family(item->d_name, event->driver_pmu))) &&
			(!event->compat[0] || has_identifier(devices, item->d_name, event->compat));
	}
	closedir(directory);
	return found;
}

bool machine_has_family(struct families *families, const struct evcc_uncore *event)
{
	bool is_present;

	for (size_t i = 0; i < families->count; i++) {
		if (families->known[i].pmu == event->pmu &&
		    families->known[i].compat == event->compat)
			return families->known[i].is_present;
	}
	is_present = look_for_family(families->where, event);
	if (families->count < MOST_FAMILIES) {
		families->known[families->count].pmu = event->pmu;
		families->known[families->count].compat = event->compat;
		families->known[families->count++].is_present = is_present;
	}
	return is_present;
}
