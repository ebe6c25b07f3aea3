/* The command line. As in ophelp, every failure exits with 1. */
#include "tools/common/named_cpus.h"
#include "tools/evhelp/evhelp.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define OPTION_CALLGRAPH 1

static const char usage[] =
	"usage: evhelp [OPTION]... [EVENT | SPEC...]\n\n"
	"List a CPU's events, or print the code of one.\n"
	"A SPEC is NAME:COUNT[:MASK[:KERNEL[:USER]]].\n\n"
	"  -c, --cpu-type CPU       this CPU, by name or by OProfile's number, "
	"not the one present\n"
	"  -e, --check-events       check that the specs can run together; print their counters\n"
	"  -i, --ignore-count       the specs have no COUNT\n"
	"      --callgraph DEPTH    unless 0, -e asks for 15 times each minimum count\n"
	"  -u, --unit-mask          print a spec's mask\n"
	"  -E, --extra-mask         print a spec's mask together with its flags\n"
	"  -d, --get-default-event  print the default spec\n"
	"  -r, --get-cpu-type       print the CPU's title\n"
	"  -X, --xml                list the events as XML\n"
	"  -v, --version            print the version\n"
	"  -?, --help               print this\n";

struct choices {
	const char *cpu;
	bool given[128]; /* by letter */
};

static bool read_number(const char *text, uint64_t *number)
{
	char *end;

	errno = 0;
	*number = strtoull(text, &end, text[0] && (text[1] | 0x20) == 'x' ? 16 : 10);
	return text[0] >= '0' && text[0] <= '9' && !*end && !errno;
}

static bool read_options(int argc, char **argv, struct choices *choices, struct request *request)
{
	static const struct option options[] = {
		{"cpu-type", required_argument, NULL, 'c'},
		{"check-events", no_argument, NULL, 'e'},
		{"ignore-count", no_argument, NULL, 'i'},
		{"callgraph", required_argument, NULL, OPTION_CALLGRAPH},
		{"unit-mask", no_argument, NULL, 'u'},
		{"extra-mask", no_argument, NULL, 'E'},
		{"get-default-event", no_argument, NULL, 'd'},
		{"get-cpu-type", no_argument, NULL, 'r'},
		{"xml", no_argument, NULL, 'X'},
		{"version", no_argument, NULL, 'v'},
		{"help", no_argument, NULL, 'h'},
		{"usage", no_argument, NULL, 'h'},
		{0}};
	uint64_t depth = 0;
	int letter;

	while ((letter = getopt_long(argc, argv, ":c:eiuEdrXvh", options, NULL)) != -1) {
		if (letter == '?' && optopt == '?')
			letter = 'h';
		if (letter == ':')
			return fail("%.600s needs a value", argv[optind - 1]);
		if (letter == '?' && optopt && strncmp(argv[optind - 1], "--", 2) != 0)
			return fail("unknown option -%c; 'evhelp --help' lists them", optopt);
		if (letter == '?')
			return fail("bad option %.600s; 'evhelp --help' lists them",
				    argv[optind - 1]);
		if (letter == OPTION_CALLGRAPH && !read_number(optarg, &depth))
			return fail("--callgraph takes a number, not '%.600s'", optarg);
		if (letter == 'c')
			choices->cpu = optarg;
		choices->given[letter] = true;
	}
	request->callgraph = depth > 0;
	request->counting = choices->given['i'];
	request->specs = (const char *const *)argv + optind;
	request->count = (size_t)(argc - optind);
	return true;
}

static bool choose_cpu(const char *name, struct evcc_cpu *cpu)
{
	const int status = evcc_cpu_find(evcc_tables(), name, cpu);
	struct named_cpus found;
	uint64_t number;

	if (!status || find_kernel_events(name, cpu))
		return true;
	if (read_number(name, &number)) {
		for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, cpu); i++) {
			if (cpu->number >= 0 && (uint64_t)cpu->number == number)
				return true;
		}
	}
	if (!strcasecmp(name, NATIVE_CPU))
		return detect_cpu(cpu);
	find_named_cpus(evcc_tables(), name, &found);
	*cpu = found.cpus[0];
	if (found.count)
		return found.count == 1 ||
		       fail("%.600s has several kinds of core: choose with -c %s or -c %s", name,
			    found.cpus[0].name, found.cpus[1].name);
	if (found.is_ambiguous)
		return fail("%.600s is ambiguous: it could be %s", name, found.others.text);
	if (found.others.text[0])
		fail("%.600s: %s; did you mean %s? These are built in:", name,
		     evcc_strerror(status), found.others.text);
	else
		fail("%.600s: %s; these are built in:", name, evcc_strerror(status));
	for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, cpu); i++)
		write_line(stderr, "  ", cpu->name);
	return false;
}

/* Where options compete, this is ophelp's order. */
static bool answer(const bool *given, const struct request *request)
{
	if (given['r']) {
		write_line(stdout, "", request->cpu.title);
		return true;
	}
	if (given['d'])
		return show_default_event(&request->cpu);
	if (!request->count && (given['u'] || given['E'] || given['e']))
		return fail("name an event");
	if (request->count > 1 && (given['u'] || given['E'] || !given['e']))
		return fail("only -e takes more than one event");
	if (given['u'])
		return show_unit_mask(request);
	if (given['E'])
		return show_extra_mask(request);
	if (given['e'])
		return show_counters(request);
	if (request->count)
		return show_code(request);
	(given['X'] ? list_as_xml : list_as_text)(&request->cpu);
	return true;
}

static bool run(int argc, char **argv)
{
	struct choices choices = {0};
	struct request request = {0};

	if (!read_options(argc, argv, &choices, &request))
		return false;
	if (choices.given['h'] || choices.given['v']) {
		fputs(choices.given['h'] ? usage : "evhelp " EVCC_VERSION "\n", stdout);
		return true;
	}
	return (choices.cpu ? choose_cpu(choices.cpu, &request.cpu) : detect_cpu(&request.cpu)) &&
	       answer(choices.given, &request);
}

int main(int argc, char **argv)
{
	/* With a buffer of its own, a short answer needs no heap. */
	static char buffer[BUFSIZ];
	bool fine;

	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	fine = run(argc, argv);
	if (fflush(stdout) || ferror(stdout))
		fine = fail("cannot write the output: %s", strerror(errno));
	return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
