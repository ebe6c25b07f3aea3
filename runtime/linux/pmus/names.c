/* Which PMUs there are, and which of them a name means. */
#include "core/boxes.h"
#include "linux/pmus/pmus.h"

#include <errno.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* A large server has a few hundred. */
#define MOST_PMUS 16384

static void take_pmu_name(void *context, const char *name)
{
	struct evcc_pmu_list *list = context;

	if (list->count > MOST_PMUS)
		return;
	if (list->count == list->capacity) {
		const size_t capacity = 2 * list->count + 64;
		char **names = realloc((void *)list->names, capacity * sizeof(*names));

		list->lacks_memory |= !names;
		if (!names)
			return;
		list->names = names;
		list->capacity = capacity;
	}
	list->names[list->count] = strdup(name);
	if (list->names[list->count])
		list->count++;
	else
		list->lacks_memory = true;
}

static int compare_pmu_names(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

int evcc_list_pmus(const struct evcc_options *where, struct evcc_pmu_list *list,
		   struct evcc_error *error)
{
	if (list->is_read)
		return 0;
	if (!evcc_pmu_names(where, NULL, NULL, take_pmu_name, list) && errno != ENOENT)
		return evcc_fail_to(error, "list the PMUs in sysfs");
	errno = ENOMEM;
	if (list->lacks_memory)
		return evcc_fail_to(error, "allocate memory");
	if (list->count > MOST_PMUS) {
		evcc_fail(error, EVCC_CAUSE_OTHER, 0, "", "sysfs is past the limit of %d PMUs",
			  MOST_PMUS);
		return EVCC_SYSTEM;
	}
	if (list->count)
		qsort((void *)list->names, list->count, sizeof(*list->names), compare_pmu_names);
	list->is_read = true;
	return 0;
}

void evcc_free_pmu_list(struct evcc_pmu_list *list)
{
	while (list->count)
		free(list->names[--list->count]);
	free((void *)list->names);
	memset(list, 0, sizeof(*list));
}

static bool is_box_of(const char *pmu, const char *family)
{
	const char *number = evcc_box_suffix(family, pmu);

	/* A lone box has no number, though a table or a formula may call it box 0. */
	return evcc_box_suffix(pmu, family) || (number && !strcmp(number, "_0"));
}

static bool fits_pattern(const char *name, const char *pattern)
{
	if (!strpbrk(pattern, "*?["))
		return is_box_of(name, pattern);
	return !fnmatch(pattern, name, 0) || !fnmatch(pattern, evcc_without_uncore(name), 0);
}

bool evcc_pmu_is_named(const struct evcc_options *where, const char *pmu, const char *typed,
		       enum evcc_pmu_naming naming)
{
	char alias[NAME_MAX + 1];

	if (naming == EVCC_BY_NAME)
		return !strcmp(pmu, typed);
	if (naming == EVCC_BY_PATTERN)
		return fits_pattern(pmu, typed);
	return evcc_pmu_text(where, pmu, "alias", alias, sizeof(alias)) && alias[0] &&
	       fits_pattern(alias, typed);
}

/* `compat` must match all of the PMU's identifier. */
static bool is_compatible(const struct evcc_options *where, const char *pmu, const char *compat)
{
	char identifier[256];
	regmatch_t match;
	regex_t pattern;
	bool fits;

	if (!compat[0])
		return true;
	if (!evcc_pmu_text(where, pmu, "identifier", identifier, sizeof(identifier)) ||
	    regcomp(&pattern, compat, REG_EXTENDED))
		return false;
	fits = !regexec(&pattern, identifier, 1, &match, 0) && !match.rm_so &&
	       !identifier[match.rm_eo];
	regfree(&pattern);
	return fits;
}

bool evcc_pmu_has_event(const struct evcc_options *where, const char *pmu,
			const struct evcc_uncore *event)
{
	return (is_box_of(pmu, event->pmu) ||
		(event->driver_pmu[0] && is_box_of(pmu, event->driver_pmu))) &&
	       is_compatible(where, pmu, event->compat);
}

struct box_count {
	const struct evcc_options *where;
	const struct evcc_uncore *event;
	size_t count;
};

static void count_box(void *context, const char *name)
{
	struct box_count *boxes = context;

	boxes->count += evcc_pmu_has_event(boxes->where, name, boxes->event);
}

size_t evcc_uncore_boxes(const struct evcc_options *options, const struct evcc_uncore *event)
{
	struct box_count boxes = {options, event, 0};

	if (event)
		evcc_pmu_names(options, NULL, NULL, count_box, &boxes);
	return boxes.count;
}
