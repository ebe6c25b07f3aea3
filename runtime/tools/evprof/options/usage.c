#include "options.h"

#include <errno.h>
#include <string.h>

const char usage[] =
	"usage: evprof list [--metrics] [WORD]...\n"
	"       evprof stat [-e SPEC]... [-M METRIC]... [--topdown[=LEVEL]] [OPTION]... [-- "
	"COMMAND]\n"
	"       evprof record [-e SPEC]... [-F HZ | -c PERIOD] [-g] [OPTION]... [-- COMMAND]\n"
	"\n"
	"  list     the events of this CPU and of the kernel, or its metrics and their groups;\n"
	"           WORDs search names and descriptions, and the best matches come first\n"
	"  stat     count events, and print the totals on standard error\n"
	"  record   sample events into perf.data, for perf report and perf script\n"
	"\n"
	"What to measure:\n"
	"  -e, --event SPEC          an event, or several with commas, or a {group}; may repeat\n"
	"  -M, --metrics NAME        stat: a metric or a group of them, or several with commas\n"
	"      --topdown[=N]         stat: where the pipeline's slots go, as a tree of N levels\n"
	"      --keep-going          stat: count the rest if an event or a metric is refused\n"
	"\n"
	"Where, in place of COMMAND; until that ends, or else the target does, or Ctrl-C:\n"
	"  -p, --pid PID             a running process, or several with commas\n"
	"  -t, --tid TID             a running thread, likewise\n"
	"  -a, --all-cpus            the whole system\n"
	"  -C CPUS                   some CPUs, such as 0-3,8\n"
	"  -G, --cgroup NAME         the tasks of a cgroup, on all CPUs or those of -C\n"
	"      --for-each-cgroup A,B stat: count everything in each of these cgroups\n"
	"\n"
	"For stat:\n"
	"  -I, --interval-print MS   print the counts of each interval\n"
	"  -r, --repeat N            run COMMAND N times (0: until Ctrl-C); print mean and spread\n"
	"  -A, --no-aggr             a line for each CPU\n"
	"      --per-core            for each core\n"
	"      --per-socket          for each socket\n"
	"      --per-thread          for each thread of -p, -t or -a\n"
	"  -x, --field-separator S   print perf's columns, with S between them\n"
	"\n"
	"For record:\n"
	"  -F, --frequency HZ|max    samples a second, where a spec has no count (default 4000)\n"
	"  -c, --count PERIOD        or else one sample for this many events\n"
	"  -g, --call-chains         also take call chains, by frame pointers\n"
	"      --call-graph fp       the same\n"
	"  -m, --mmap-pages N        pages in each CPU's ring, a power of two; or a size, as in "
	"8M\n"
	"\n"
	"  -o, --output FILE         where the totals or the samples go\n"
	"      --format FORMAT       list, stat and --dry-run: text or json\n"
	"      --dry-run             stat, record: print what would be opened, and run nothing\n"
	"      --cpu NAME            use this CPU's table in place of detection: its name,\n"
	"                            the last part of that, or native\n"
	"      --cpuid ID            the same for a machine, such as GenuineIntel-6-5E-3\n"
	"      --force               use it even though this machine is another\n"
	"  -h, --help                print this\n"
	"      --version             print the version\n"
	"\n"
	"With no -e, stat counts time, switches, migrations, faults, cycles, instructions and\n"
	"branches, and record samples the CPU's default event, or cpu-clock with no PMU.\n"
	"SPEC is NAME[.MASK][:MASK[:KERNEL[:USER]]] for stat, and\n"
	"NAME[.MASK][:COUNT[:MASK[:KERNEL[:USER]]]] for record. Both take :u and :k,\n"
	"and perf's and libpfm4's spellings, such as msr/tsc/; see evcc-specs(7).\n";

static int print_text(const char *text)
{
	if (fputs(text, stdout) == EOF || fflush(stdout))
		return say(EXIT_TROUBLE, "cannot write to standard output: %s", strerror(errno));
	return 0;
}

int print_usage(void)
{
	return print_text(usage);
}

int print_version(void)
{
	return print_text("evprof " EVCC_VERSION "\n");
}
