/*
 * Print each model's uncore events, and then the system tables' under "-", with tabs between
 * fields. Fail unless each is also found by name, in either case, among its namesakes.
 */
#include <evcc/uncore.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_found(const struct evcc_cpu *cpu, const struct evcc_uncore *event, const char *name)
{
	struct evcc_uncore found;
	const int status = evcc_uncore_find(evcc_tables(), cpu, name, strlen(event->name), &found);

	if (status != (status != EVCC_UNKNOWN_EVENT && found.withheld[0] ? EVCC_WITHHELD : 0))
		return false;
	while (found.table != event->table || found.index != event->index) {
		if (!evcc_uncore_next_namesake(evcc_tables(), cpu, &found))
			return false;
	}
	return found.name == event->name && found.pmu == event->pmu;
}

static void print_event(const char *owner, const struct evcc_uncore *event)
{
	printf("%s\t%s\t%s\t%s\t%s\t%s\t%d\t%d\t%s\t%s\t", owner, event->name, event->pmu,
	       event->compat, event->scale, event->unit, event->per_package, event->deprecated,
	       event->withheld, event->description);
	for (size_t i = 0; i < event->term_count; i++)
		printf("%s=%" PRIu64 " ", event->terms[i].name, event->terms[i].value);
	putchar('\n');
}

static bool print_all(const struct evcc_cpu *cpu)
{
	struct evcc_uncore event = {0};

	while (evcc_uncore_next(evcc_tables(), cpu, &event)) {
		char other[300];

		/* With no NUL after the name. */
		memset(other, 'x', sizeof(other));
		for (size_t i = 0; event.name[i]; i++)
			other[i] =
				(char)(islower(event.name[i]) ? toupper : tolower)(event.name[i]);
		if (!is_found(cpu, &event, event.name) || !is_found(cpu, &event, other)) {
			fprintf(stderr, "%s is not found\n", event.name);
			return false;
		}
		if (!cpu || !event.compat[0])
			print_event(cpu ? cpu->name : "-", &event);
	}
	return true;
}

int main(void)
{
	struct evcc_cpu cpu;

	for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, &cpu); i++) {
		if (!print_all(&cpu))
			return 1;
	}
	return !print_all(NULL);
}
