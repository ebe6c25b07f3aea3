/* Reading each option. */
#include "options.h"

#include <errno.h>
#include <evcc/spec.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An option with a letter goes by that. */
enum key {
	TOPDOWN = 256,
	FORMAT,
	DRY_RUN,
	TABLE,
	CPUID,
	ONLY_METRICS,
	FORCE,
	VERSION,
	KEEP_GOING,
	PER_CORE,
	PER_SOCKET,
	PER_THREAD,
	FOR_EACH_CGROUP,
	CALL_GRAPH
};

struct known_option {
	int key;
	const char *name; /* null if it has only a letter */
	int value;        /* as getopt_long's has_arg */
	unsigned commands;
};

static const struct known_option known_options[] = {
	{'e', "event", required_argument, STAT | RECORD},
	{'M', "metrics", required_argument, STAT},
	{ONLY_METRICS, "metrics", no_argument, LIST},
	{TOPDOWN, "topdown", optional_argument, STAT},
	{KEEP_GOING, "keep-going", no_argument, STAT},
	{'p', "pid", required_argument, STAT | RECORD},
	{'t', "tid", required_argument, STAT | RECORD},
	{'a', "all-cpus", no_argument, STAT | RECORD},
	{'C', NULL, required_argument, STAT | RECORD},
	{'G', "cgroup", required_argument, STAT | RECORD},
	{FOR_EACH_CGROUP, "for-each-cgroup", required_argument, STAT},
	{'I', "interval-print", required_argument, STAT},
	{'r', "repeat", required_argument, STAT},
	{'A', "no-aggr", no_argument, STAT},
	{PER_CORE, "per-core", no_argument, STAT},
	{PER_SOCKET, "per-socket", no_argument, STAT},
	{PER_THREAD, "per-thread", no_argument, STAT},
	{'x', "field-separator", required_argument, STAT},
	{'F', "frequency", required_argument, RECORD},
	{'c', "count", required_argument, RECORD},
	{'g', "call-chains", no_argument, RECORD},
	{CALL_GRAPH, "call-graph", required_argument, RECORD},
	{'m', "mmap-pages", required_argument, RECORD},
	{'o', "output", required_argument, STAT | RECORD},
	{FORMAT, "format", required_argument, LIST | STAT | RECORD},
	{DRY_RUN, "dry-run", no_argument, STAT | RECORD},
	{TABLE, "cpu", required_argument, LIST | STAT | RECORD},
	{CPUID, "cpuid", required_argument, LIST | STAT | RECORD},
	{FORCE, "force", no_argument, STAT | RECORD},
	{'h', "help", no_argument, LIST | STAT | RECORD},
	{VERSION, "version", no_argument, LIST | STAT | RECORD},
};

#define OPTION_COUNT (sizeof(known_options) / sizeof(known_options[0]))

static int take_range(int option, const char *text, int64_t least, int64_t most, uint64_t *number)
{
	char *end;
	long long value;

	errno = 0;
	value = strtoll(text, &end, 10);
	if (*text < '0' || *text > '9' || *end || errno || value < least || value > most)
		return say(EXIT_TROUBLE,
			   "-%c needs a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
			   option, least, most, text);
	*number = (uint64_t)value;
	return GO_ON;
}

static int take_number(int option, const char *text, uint32_t *number)
{
	uint64_t value = 0;
	const int status = take_range(option, text, option != 'r', INT32_MAX, &value);

	*number = (uint32_t)value;
	return status;
}

/* Split at commas, but not within slashes or braces. */
static int take_specs(struct request *request, char *text)
{
	const char **specs =
		realloc(request->specs, (request->spec_count + strlen(text) + 1) * sizeof(*specs));
	struct evcc_list list = {.rest = text};
	size_t count = request->spec_count;

	if (!specs)
		return say(EXIT_TROUBLE, "out of memory");
	request->specs = specs;
	for (const char *start = text; evcc_list_next(&list); start = list.rest) {
		if (!list.length && *text)
			return say(EXIT_REFUSED, "%s: the list has an empty event", text);
		if (!list.in_group || list.leads_group)
			specs[count++] = start;
	}
	if (list.fault)
		return say(EXIT_REFUSED, "%s: %s", text, list.fault);
	for (size_t i = request->spec_count; i < count; i++) {
		if (i > request->spec_count)
			text[specs[i] - text - 1] = '\0';
		specs[i] += strspn(specs[i], " ");
	}
	request->spec_count = count;
	return GO_ON;
}

static int take_metrics(struct request *request, char *text)
{
	const char **names = realloc(request->metrics,
				     (request->metric_count + strlen(text) + 1) * sizeof(*names));

	if (!names)
		return say(EXIT_TROUBLE, "out of memory");
	request->metrics = names;
	while (text) {
		const char *name = strsep(&text, ",");

		if (!*name)
			return say(EXIT_TROUBLE, "-M needs the name of a metric or a group");
		names[request->metric_count++] = name;
	}
	return GO_ON;
}

static int take_level(struct request *request, const char *text)
{
	if (text[0] < '1' || text[0] > '0' + MOST_LEVELS || text[1])
		return say(EXIT_TROUBLE, "--topdown takes a level from 1 to %d, not '%s'",
			   MOST_LEVELS, text);
	request->topdown = (uint32_t)(text[0] - '0');
	return GO_ON;
}

static int take_tasks(struct evcc_options *options, int option, char *text)
{
	int32_t *pids;
	int status = GO_ON;

	if (options->pid && (option == 't') != (options->target == EVCC_TARGET_THREAD))
		return say(EXIT_TROUBLE, "-p and -t do not go together");
	pids = realloc((void *)options->pids,
		       (options->pid_count + strlen(text) + 1) * sizeof(*pids));
	if (!pids)
		return say(EXIT_TROUBLE, "out of memory");
	options->pids = pids;
	options->target = option == 't' ? EVCC_TARGET_THREAD : EVCC_TARGET_PROCESS;
	do
		status = take_number(option, strsep(&text, ","),
				     (uint32_t *)&pids[options->pid_count++]);
	while (status == GO_ON && text);
	options->pid = pids[0];
	return status;
}

static int take_cpus(struct evcc_options *options, const char *value)
{
	if (options->cpus)
		return say(EXIT_TROUBLE, "-C can be given only once; join the CPUs with commas");
	options->cpus = value;
	return GO_ON;
}

static int take_cgroups(struct request *request, bool for_each, char *text)
{
	const char **names = realloc(request->cgroups,
				     (request->cgroup_count + strlen(text) + 1) * sizeof(*names));

	if (!names)
		return say(EXIT_TROUBLE, "out of memory");
	request->cgroups = names;
	if (request->cgroup_count && for_each != request->for_each_cgroup)
		return say(EXIT_TROUBLE, "-G and --for-each-cgroup do not go together");
	if (!*text)
		return say(EXIT_TROUBLE, "%s needs the name of a cgroup",
			   for_each ? "--for-each-cgroup" : "-G");
	request->for_each_cgroup = for_each;
	while (text)
		names[request->cgroup_count++] = strsep(&text, ",");
	return GO_ON;
}

static int take_split(struct evcc_options *options, enum evcc_split split)
{
	if (options->split && options->split != split)
		return say(EXIT_TROUBLE,
			   "give only one of -A, --per-core, --per-socket and --per-thread");
	options->split = split;
	return GO_ON;
}

static int take_separator(struct request *request, const char *value)
{
	request->separator = strcmp(value, "\\t") != 0 ? value : "\t"; /* as perf does */
	if (*value && !strpbrk(value, "\"\n"))
		return GO_ON;
	return say(EXIT_TROUBLE, "-x needs a separator, with no quote or line break in it");
}

static int take_call_graph(struct evcc_options *options, const char *value)
{
	options->call_chains = true;
	if (!strcmp(value, "fp"))
		return GO_ON;
	return say(EXIT_TROUBLE, "--call-graph takes only fp, unlike perf's, and not '%s'", value);
}

/* A number of pages; or a size such as 8M, which perf rounds up to a power of two. */
static int take_ring_size(struct evcc_options *options, char *value)
{
	static const char units[] = "BKMG";
	char *suffix = value + strspn(value, "0123456789");
	const char *unit = *suffix && !suffix[1] ? strchr(units, *suffix) : NULL;
	const uint64_t page = (uint64_t)getpagesize();
	uint64_t bytes = 0;
	int status;

	if (!unit || suffix == value)
		return take_number('m', value, &options->ring_pages);
	*suffix = '\0';
	status = take_range('m', value, 1, INT64_C(1) << (40 - 10 * (unit - units)), &bytes);
	if (status != GO_ON)
		return status;
	bytes <<= 10 * (unit - units);
	for (options->ring_pages = 1; options->ring_pages * page < bytes;)
		options->ring_pages *= 2;
	return GO_ON;
}

static int take_option(struct request *request, int option, char *value)
{
	struct evcc_options *options = &request->options;

	switch (option) {
	case 'e':
		return take_specs(request, value);
	case 'M':
		return take_metrics(request, value);
	case TOPDOWN:
		return take_level(request, value ? value : "1");
	case KEEP_GOING:
		request->keeps_going = true;
		return GO_ON;
	case 'p':
	case 't':
		return take_tasks(options, option, value);
	case 'a':
		request->all_cpus = true;
		return GO_ON;
	case 'C':
		return take_cpus(options, value);
	case 'G':
	case FOR_EACH_CGROUP:
		return take_cgroups(request, option == FOR_EACH_CGROUP, value);
	case 'I':
		return take_number(option, value, &request->interval);
	case 'r':
		request->repeats = true;
		return take_number(option, value, &request->runs);
	case 'A':
		return take_split(options, EVCC_BY_CPU);
	case PER_CORE:
		return take_split(options, EVCC_BY_CORE);
	case PER_SOCKET:
		return take_split(options, EVCC_BY_SOCKET);
	case PER_THREAD:
		return take_split(options, EVCC_BY_THREAD);
	case 'x':
		return take_separator(request, value);
	case 'F':
		request->most_frequent = !strcmp(value, "max");
		return request->most_frequent ? GO_ON
					      : take_number(option, value, &options->frequency);
	case 'c':
		return take_range(option, value, 1, INT64_MAX, &options->period);
	case 'g':
		options->call_chains = true;
		return GO_ON;
	case CALL_GRAPH:
		return take_call_graph(options, value);
	case 'm':
		return take_ring_size(options, value);
	case 'o':
		request->output = value;
		return *value ? GO_ON : say(EXIT_TROUBLE, "-o needs the name of a file");
	case FORMAT:
		request->json = !strcmp(value, "json");
		if (request->json || !strcmp(value, "text"))
			return GO_ON;
		return say(EXIT_TROUBLE, "--format is text or json, not '%s'", value);
	case DRY_RUN:
		request->dry_run = true;
		return GO_ON;
	case TABLE:
		request->tables.name = value;
		return GO_ON;
	case CPUID:
		request->tables.cpuid = value;
		return GO_ON;
	case ONLY_METRICS:
		request->lists_metrics = true;
		return GO_ON;
	case FORCE:
		options->insist = true;
		return GO_ON;
	case VERSION:
		return print_version();
	default:
		return print_usage();
	}
}

/* `word` holds the option that getopt_long did not know. */
static int refuse_option(enum command command, const char *name, const char *word)
{
	const bool is_long = !strncmp(word, "--", 2) && (!optopt || strchr(word, '='));
	char option[80] = {'-', (char)optopt, '\0'};

	if (is_long)
		snprintf(option, sizeof(option), "%.*s", (int)strcspn(word, "="), word);
	if (is_long && optopt)
		return say(EXIT_TROUBLE, "%s takes no value", option);
	if (say_if_perfs_option(command, option))
		return EXIT_TROUBLE;
	for (const struct known_option *known = known_options; known < known_options + OPTION_COUNT;
	     known++) {
		if (is_long ? known->name && !strcmp(known->name, option + 2)
			    : known->key == optopt)
			return say(EXIT_TROUBLE, "%s does not take %s", name, option);
	}
	return say(EXIT_TROUBLE, "unknown option %s; see evprof --help", option);
}

/* The command's options, as getopt_long wants them. Both arrays start as zeros. */
static void describe_options(enum command command, char *letters, struct option *names)
{
	/* After the first word of a command to run, the options are that command's. */
	letters = stpcpy(letters, command == LIST ? ":" : "+:");
	for (const struct known_option *known = known_options; known < known_options + OPTION_COUNT;
	     known++) {
		if (!(known->commands & command))
			continue;
		if (known->name)
			*names++ = (struct option){known->name, known->value, NULL, known->key};
		if (known->key < TOPDOWN)
			*letters++ = (char)known->key;
		if (known->key < TOPDOWN && known->value)
			*letters++ = ':';
	}
}

int take_options(enum command command, int count, char **words, struct request *request)
{
	struct option names[OPTION_COUNT + 1] = {{NULL, 0, NULL, 0}};
	char letters[2 * OPTION_COUNT + 3] = "";
	int status = GO_ON;
	int option;

	describe_options(command, letters, names);
	for (int at = optind;
	     status == GO_ON && (option = getopt_long(count, words, letters, names, NULL)) != -1;
	     at = optind) {
		if (option == ':')
			return say(EXIT_TROUBLE, "%s needs a value", words[optind - 1]);
		if (option == '?') /* within -xyz, optind stays */
			return refuse_option(command, words[0],
					     words[optind == at ? at : optind - 1]);
		/* perf's --cpu is the long form of -C. */
		if (option == TABLE && command != LIST && *optarg &&
		    !optarg[strspn(optarg, "0123456789,-")])
			option = 'C';
		status = take_option(request, option, optarg);
	}
	request->operands = words + optind;
	return status;
}
