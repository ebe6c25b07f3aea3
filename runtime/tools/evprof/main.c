/* The command line. */
#include "evprof.h"

#include <errno.h>
#include <evcc/spec.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
	"usage: evprof list [PATTERN]\n"
	"       evprof stat [-e SPEC]... [-M METRIC]... [--topdown[=LEVEL]] [-o FILE]\n"
	"                   [-a | -C CPUS | -p PID] [-- COMMAND]\n"
	"       evprof record [-e SPEC]... [-F HZ] [-g] [-o FILE] [-a | -C CPUS | -p PID]\n"
	"                     [-- COMMAND]\n"
	"\n"
	"  list     the events of this CPU and of the kernel\n"
	"  stat     count events, and print the totals on standard error\n"
	"  record   sample events into perf.data, for perf report and perf script\n"
	"\n"
	"  -e, --event SPEC     an event, or several with commas, or a {group}; may repeat\n"
	"                       (default: the CPU's default event, or cpu-clock with no PMU)\n"
	"  -M, --metrics NAME   stat: a metric or a group of them, or several with commas\n"
	"      --topdown[=N]    stat: where the pipeline's slots go, as a tree of N levels\n"
	"  -p, --pid PID        measure a running process until it, or else COMMAND, ends\n"
	"  -a, --all-cpus       measure the whole system until COMMAND ends, or Ctrl-C\n"
	"  -C CPUS              the same on some CPUs, such as 0-3,8\n"
	"  -o, --output FILE    where the totals or the samples go\n"
	"      --format FORMAT  list, stat and --dry-run: text or json\n"
	"  -F, --frequency HZ   record: samples a second, where a spec has no count "
	"(default 4000)\n"
	"  -g, --call-chains    record: also take call chains, by frame pointers\n"
	"  -m, --mmap-pages N   record: pages in each CPU's ring, a power of two\n"
	"      --dry-run        stat, record: print what would be opened, and run nothing\n"
	"      --cpu NAME       use this CPU's table in place of detection\n"
	"      --force          use it even though this machine is another\n"
	"  -h, --help           print this\n"
	"      --version        print the version\n"
	"\n"
	"SPEC is NAME[.MASK][:MASK[:KERNEL[:USER]]] for stat, and\n"
	"NAME[.MASK][:COUNT[:MASK[:KERNEL[:USER]]]] for record. Both take :u and :k,\n"
	"and perf's and libpfm4's spellings, such as msr/tsc/; see evcc-specs(7).\n";

static const struct option long_options[] = {
	{"event", required_argument, NULL, 'e'},
	{"metrics", required_argument, NULL, 'M'},
	{"topdown", optional_argument, NULL, 'D'},
	{"pid", required_argument, NULL, 'p'},
	{"output", required_argument, NULL, 'o'},
	{"format", required_argument, NULL, 'f'},
	{"frequency", required_argument, NULL, 'F'},
	{"call-chains", no_argument, NULL, 'g'},
	{"mmap-pages", required_argument, NULL, 'm'},
	{"dry-run", no_argument, NULL, 'n'},
	{"all-cpus", no_argument, NULL, 'a'},
	{"cpu", required_argument, NULL, 'T'},
	{"force", no_argument, NULL, 'I'},
	{"help", no_argument, NULL, 'h'},
	{"version", no_argument, NULL, 'V'},
	{NULL, 0, NULL, 0},
};

struct command {
	const char *name;
	const char *takes; /* its short options, and the values in long_options */
	int (*run)(const struct request *request);
};

static const struct command commands[] = {
	{"list", "fThV", run_list},
	{"stat", "eMDpaCofnTIhV", run_stat},
	{"record", "epaCofFgmnTIhV", run_record},
};

/* What a step returns, in place of an exit status, for the work to go on. */
#define GO_ON (-1)

static int print_text(const char *text)
{
	if (fputs(text, stdout) == EOF || fflush(stdout))
		return say(EXIT_TROUBLE, "cannot write to standard output: %s", strerror(errno));
	return 0;
}

static int take_number(int option, const char *text, uint32_t *number)
{
	char *end;
	const long long value = strtoll(text, &end, 10);

	if (*text < '0' || *text > '9' || *end || value < 1 || value > INT32_MAX)
		return say(EXIT_TROUBLE, "-%c needs a whole number from 1 to %d, not '%s'", option,
			   INT32_MAX, text);
	*number = (uint32_t)value;
	return GO_ON;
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

/* As in perf, -C narrows -a. */
static int take_target(struct evcc_options *options, int option, const char *value)
{
	if (options->pid || (option == 'p' && options->target != EVCC_TARGET_COMMAND))
		return say(EXIT_TROUBLE, "-p can be given only once, and not with -a or -C");
	if (option == 'C' && options->cpus)
		return say(EXIT_TROUBLE, "-C can be given only once; join the CPUs with commas");
	options->cpus = option == 'C' ? value : options->cpus;
	options->target = option == 'p'   ? EVCC_TARGET_PROCESS
			  : options->cpus ? EVCC_TARGET_CPUS
					  : EVCC_TARGET_SYSTEM;
	return option == 'p' ? take_number(option, value, (uint32_t *)&options->pid) : GO_ON;
}

static int take_option(struct request *request, int option, char *value)
{
	struct evcc_options *options = &request->options;

	switch (option) {
	case 'e':
		return take_specs(request, value);
	case 'M':
		return take_metrics(request, value);
	case 'D':
		return take_level(request, value ? value : "1");
	case 'p':
	case 'a':
	case 'C':
		return take_target(options, option, value);
	case 'o':
		request->output = value;
		return *value ? GO_ON : say(EXIT_TROUBLE, "-o needs the name of a file");
	case 'f':
		request->json = !strcmp(value, "json");
		if (request->json || !strcmp(value, "text"))
			return GO_ON;
		return say(EXIT_TROUBLE, "--format is text or json, not '%s'", value);
	case 'F':
		return take_number(option, value, &options->frequency);
	case 'g':
		options->call_chains = true;
		return GO_ON;
	case 'm':
		return take_number(option, value, &options->ring_pages);
	case 'T':
		options->cpu = &request->cpu;
		if (!evcc_cpu_find(evcc_tables(), value, &request->cpu))
			return GO_ON;
		return say(EXIT_TROUBLE, "evprof was built with no CPU named '%s'", value);
	case 'n':
		request->dry_run = true;
		return GO_ON;
	case 'I':
		options->insist = true;
		return GO_ON;
	default:
		return print_text(option == 'V' ? "evprof " EVCC_VERSION "\n" : usage);
	}
}

static int take_options(const struct command *command, int count, char **words,
			struct request *request)
{
	/* After the first word of a command to run, the options are that command's. */
	const char *letters = &"+:e:M:p:aC:o:F:gm:h"[command->run == run_list];
	int status = GO_ON;
	int option;

	while (status == GO_ON &&
	       (option = getopt_long(count, words, letters, long_options, NULL)) != -1) {
		const struct option *known = long_options;

		while (known->name && known->val != option)
			known++;
		if (option == ':')
			return say(EXIT_TROUBLE, "%s needs a value", words[optind - 1]);
		if (option == 'C' && !strchr(command->takes, option))
			return say(EXIT_TROUBLE, "%s does not take -C", command->name);
		if (option == '?' && optopt && strncmp(words[optind - 1], "--", 2) != 0)
			return say(EXIT_TROUBLE, "unknown option -%c; see evprof --help", optopt);
		if (option == '?')
			return say(EXIT_TROUBLE, "unknown option %s; see evprof --help",
				   words[optind - 1]);
		if (!strchr(command->takes, option))
			return say(EXIT_TROUBLE, "%s does not take --%s", command->name,
				   known->name);
		status = take_option(request, option, optarg);
	}
	request->operands = words + optind;
	return status;
}

static const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}

/* perf's variables, for a container that has the host's /sys and /proc in other places. */
static int take_environment(struct evcc_options *options, struct evcc_id *id)
{
	const char *cpuid = variable("PERF_CPUID");

	options->sysfs = variable("SYSFS_PATH");
	options->procfs = variable("PROCFS_PATH");
	options->id = cpuid ? id : NULL;
	if (cpuid && evcc_id_parse(cpuid, id))
		return say(EXIT_TROUBLE,
			   "PERF_CPUID is '%s', which is no CPU id such as GenuineIntel-6-5E-3",
			   cpuid);
	return GO_ON;
}

static int run_command(const struct command *command, int count, char **words)
{
	struct request request = {.options.target = EVCC_TARGET_COMMAND, .operands = words + count};
	int status = take_options(command, count, words, &request);
	struct evcc_id id;

	if (status == GO_ON && request.json && command->run == run_record && !request.dry_run)
		status = say(EXIT_TROUBLE, "record does not take --format, but with --dry-run");
	if (status == GO_ON)
		status = take_environment(&request.options, &id);
	if (command->run == run_record && !request.options.frequency)
		request.options.frequency = default_frequency();
	if (status == GO_ON && request.dry_run)
		status = print_plan(&request, command->run == run_stat ? EVCC_COUNTING : 0);
	if (status == GO_ON && command->run != run_list && !*request.operands &&
	    request.options.target == EVCC_TARGET_COMMAND)
		status = say(EXIT_TROUBLE,
			     "%s needs a command, -p PID, -a or -C CPUS; see evprof --help",
			     command->name);
	if (status == GO_ON)
		status = command->run(&request);
	free(request.specs);
	free(request.metrics);
	return status;
}

int main(int argc, char **argv)
{
	setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
	if (argc < 2) {
		fputs(usage, stderr);
		return EXIT_TROUBLE;
	}
	for (size_t i = 0; i < sizeof(commands) / sizeof(commands[0]); i++) {
		if (!strcmp(argv[1], commands[i].name))
			return run_command(&commands[i], argc - 1, argv + 1);
	}
	if (!strcmp(argv[1], "--version"))
		return take_option(&(struct request){0}, 'V', NULL);
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help"))
		return print_text(usage);
	return say(EXIT_TROUBLE, "unknown command '%s'; the commands are list, stat and record",
		   argv[1]);
}
