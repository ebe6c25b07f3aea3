/*
 * For each spec on standard input, print what evcc_attr says, what it says the second time, and
 * what the planner says, with tabs between. The argument is "count" or "sample".
 */
#include <evcc/linux.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

static void print_event(const struct perf_event_attr *attr)
{
	printf("%u %#llx %#llx %#llx %s%s%s%s%s%s%s%s%s%s%s%s %llu %d", attr->type,
	       (unsigned long long)attr->config, (unsigned long long)attr->config1,
	       (unsigned long long)attr->config2, attr->exclude_user ? "" : "u",
	       attr->exclude_kernel ? "" : "k", attr->exclude_hv ? "" : "h",
	       attr->exclude_host ? "G" : "", attr->exclude_guest ? "H" : "",
	       attr->exclude_idle ? "I" : "", attr->pinned ? "D" : "", attr->exclusive ? "e" : "",
	       attr->inherit ? "+inherit" : "", attr->freq ? "+freq" : "",
	       attr->sample_type & PERF_SAMPLE_CALLCHAIN ? "+chain" : "",
	       attr->sample_type & PERF_SAMPLE_READ ? "+read" : "",
	       (unsigned long long)attr->sample_period, attr->precise_ip);
}

static void print_refusal(int status, const struct evcc_error *error)
{
	printf("refused %d %d %s; %s", status, (int)error->cause, error->message, error->remedy);
}

static void ask_attr(const char *spec, unsigned flags)
{
	struct perf_event_attr attr = {.size = sizeof(attr)};
	struct evcc_error error;
	const int status = evcc_attr(evcc_tables(), spec, flags, &attr, &error);

	if (status)
		print_refusal(status, &error);
	else
		print_event(&attr);
	putchar('\t');
}

static void ask_planner(const char *spec, unsigned flags)
{
	struct evcc_error error;
	struct evcc_plan *plan;
	const int status = evcc_plan_make(evcc_tables(), &spec, 1, flags, NULL, &plan, &error);
	const struct evcc_opened *second = evcc_plan_event(plan, 1);

	if (status)
		print_refusal(status, &error);
	else if (second && strcmp(second->name, "dummy") != 0)
		printf("several");
	else
		print_event(evcc_plan_event(plan, 0)->attr);
	putchar('\n');
	evcc_plan_free(plan);
}

int main(int argc, char **argv)
{
	const unsigned flags = argc > 1 && !strcmp(argv[1], "count") ? EVCC_COUNTING : 0;
	char spec[4096];

	while (fgets(spec, sizeof(spec), stdin)) {
		spec[strcspn(spec, "\n")] = '\0';
		ask_attr(spec, flags);
		ask_attr(spec, flags);
		ask_planner(spec, flags);
	}
	return 0;
}
