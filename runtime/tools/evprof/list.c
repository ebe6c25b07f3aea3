/* evprof list */
#include "aliases.h"
#include "evprof.h"
#include "families.h"
#include "own_table.h"

#include <errno.h>
#include <evcc/uncore.h>
#include <fnmatch.h>
#include <string.h>

#define MOST_KINDS 8

struct listing {
	const char *pattern; /* null for all */
	bool json;
	bool has_heading; /* for the CPU in hand */
	size_t count;
};

/* A pattern with no wildcard may match any part of a name. */
static bool name_matches(const char *pattern, const char *name)
{
	if (!pattern)
		return true;
	if (strpbrk(pattern, "*?["))
		return !fnmatch(pattern, name, FNM_CASEFOLD);
	return strcasestr(name, pattern);
}

static void print_heading(const struct listing *listing, const struct evcc_cpu *cpu)
{
	printf("%s", listing->count ? "\n" : "");
	write_printable(stdout, cpu->name);
	fputs(": ", stdout);
	write_printable(stdout, cpu->title);
	if (!strstr(cpu->title, cpu->pmu))
		printf(" (%s)", cpu->pmu);
	putchar('\n');
}

static void list_entry(struct listing *listing, const struct evcc_cpu *cpu,
		       const struct evcc_event *entry)
{
	struct evcc_details details;

	evcc_describe(cpu, entry, &details);
	if (!entry->name[0] || details.withheld[0] || details.missing ||
	    !name_matches(listing->pattern, entry->name))
		return;
	if (listing->json) {
		write_json(stdout, "{\"cpu\":%s,\"pmu\":%s,\"name\":%s,\"description\":%s}\n",
			   cpu->name, cpu->pmu, entry->name, details.description);
	} else {
		if (!listing->has_heading)
			print_heading(listing, cpu);
		printf("  %-*s", details.description[0] ? 43 : 0, entry->name);
		write_line(stdout, details.description[0] ? " " : "", details.description);
	}
	listing->has_heading = true;
	listing->count++;
}

/* List the events with any of these marks, or all if that is 0. */
static void list_cpu(struct listing *listing, const struct evcc_cpu *cpu, uint32_t marks)
{
	struct evcc_event event = {0};

	listing->has_heading = false;
	while (evcc_event_next(cpu, &event)) {
		struct evcc_event mask = event;
		struct evcc_details details;

		evcc_describe(cpu, &event, &details);
		if (marks && !(details.marks & marks))
			continue;
		list_entry(listing, cpu, &event);
		while (evcc_mask_next(cpu, &mask))
			list_entry(listing, cpu, &mask);
	}
}

/* With --cpu the machine is not asked, so devices that need an identifier are left out. */
static bool is_here(struct families *families, const struct evcc_uncore *event)
{
	return families->where->cpu ? !event->compat[0] : machine_has_family(families, event);
}

/* `cpu` is null if no table fits, which leaves those of the system's devices. */
static void list_uncore(struct listing *listing, const struct evcc_options *where,
			const struct evcc_cpu *cpu)
{
	struct families families = {.where = where};
	struct evcc_uncore event = {0};

	listing->has_heading = false;
	while (evcc_uncore_next(evcc_tables(), cpu, &event)) {
		if (event.withheld[0] || event.lacks_driver ||
		    !name_matches(listing->pattern, event.name) || !is_here(&families, &event))
			continue;
		if (listing->json) {
			write_json(stdout,
				   "{\"cpu\":%s,\"pmu\":%s,\"name\":%s,\"description\":%s}\n",
				   cpu && !event.compat[0] ? cpu->name : "", event.pmu, event.name,
				   event.description);
		} else {
			if (!listing->has_heading)
				printf("%suncore: counted for the whole system\n",
				       listing->count ? "\n" : "");
			printf("  %-43s [%s]", event.name, event.pmu);
			write_line(stdout, event.description[0] ? " " : "", event.description);
		}
		listing->has_heading = true;
		listing->count++;
	}
}

static void list_other(struct listing *listing, const char *heading, const char *pmu,
		       const char *name, const char *description)
{
	if (!name_matches(listing->pattern, name))
		return;
	if (listing->json) {
		write_json(
			stdout,
			"{\"cpu\":\"linux/generic\",\"pmu\":%s,\"name\":%s,\"description\":%s}\n",
			pmu, name, description);
	} else {
		if (!listing->has_heading)
			printf("%s%s\n", listing->count ? "\n" : "", heading);
		if (description[0])
			printf("  %-43s %s\n", name, description);
		else
			write_line(stdout, "  ", name);
	}
	listing->has_heading = true;
	listing->count++;
}

static void list_alias(void *listing, const char *pmu, const char *spec)
{
	list_other(listing, "sysfs: named by the kernel's drivers", pmu, spec, "");
}

/* What no table has. */
static void list_machines_own(struct listing *listing, const struct evcc_options *where)
{
	static const char heading[] = "times: measured by the library, in ns";

	listing->has_heading = false;
	for_each_alias(where, list_alias, listing);
	listing->has_heading = false;
	list_other(listing, heading, "", "duration_time", "Time on the wall clock");
	list_other(listing, heading, "", "user_time", "CPU time in user mode");
	list_other(listing, heading, "", "system_time", "CPU time in the kernel");
}

int run_list(const struct request *request)
{
	struct listing listing = {.pattern = request->operands[0], .json = request->json};
	struct evcc_cpu cpus[MOST_KINDS];
	struct evcc_event event;
	struct evcc_cpu own;
	size_t count = 1;

	if (listing.pattern && request->operands[1])
		return say(EXIT_TROUBLE, "list takes one pattern; quote one that has wildcards");
	if (request->options.cpu) {
		cpus[0] = *request->options.cpu;
	} else if (evcc_cpu_detect_with(evcc_tables(), &request->options, cpus, MOST_KINDS,
					&count)) {
		count = 0;
	}
	say_fallback(&request->options, NULL);
	evcc_cpu_at(evcc_kernel_tables(), 0, &own);
	for (size_t i = 0; i < count; i++)
		list_cpu(&listing, &cpus[i], 0);
	if (!request->options.cpu || strcmp(request->options.cpu->name, own.name) != 0)
		list_cpu(&listing, &own, 0);
	if (count && cpus->ibs && evcc_event_find(cpus, "IBS_OP_ALL", &event) &&
	    !evcc_cpu_find(evcc_kernel_tables(), "x86-64/generic", &own))
		list_cpu(&listing, &own, EVCC_IBS_FETCH | EVCC_IBS_OP);
	list_uncore(&listing, &request->options, count ? cpus : NULL);
	if (!request->options.cpu)
		list_machines_own(&listing, &request->options);
	if (fflush(stdout) || ferror(stdout))
		return say(EXIT_TROUBLE, "cannot write to standard output: %s", strerror(errno));
	return listing.count ? 0 : say(EXIT_REFUSED, "no event matches '%s'", listing.pattern);
}
