/*
 * The options that perf 6.1 or 6.12 has and evprof lacks, so that a habit is not called a typing
 * mistake.
 */
#include "options.h"

#include <string.h>

static const char only_in_perf_stat[] =
	"-B -D -S -T -b -d -g -i -j -n -v --all-kernel --all-user --append --big-num "
	"--bpf-attr-map "
	"--bpf-counters --bpf-prog --control --cputype --delay --detailed --filter "
	"--group "
	"--hybrid-merge --interval-clear --interval-count --iostat --json --json-output --log-fd "
	"--metric-no-group --metric-no-merge --metric-no-threshold --metric-only --no-big-num "
	"--no-csv-summary --no-inherit --no-merge --no-scale --null --per-cache --per-cluster "
	"--per-die "
	"--per-node --percore-show-thread --pfm-events --post --pre --quiet --record-tpebs --scale "
	"--smi-cost --summary --sync --table --td-level --timeout --transaction --verbose";

static const char only_in_perf_record[] =
	"-B -D -I -N -P -R -S -T -W -b -d -i -j -k -n -q -r -s -u -v -z --affinity --aio "
	"--all-cgroups "
	"--all-kernel --all-user --aux-sample --branch-any --branch-filter --buildid-all "
	"--buildid-mmap "
	"--clang-opt --clang-path --clockid --code-page-size --compression-level "
	"--control --data "
	"--data-page-size "
	"--debuginfod --delay --exclude-perf --filter --group --intr-regs --kcore "
	"--kernel-callchains --max-size "
	"--mmap-flush --namespaces --no-bpf-event --no-buffering --no-buildid --no-buildid-cache "
	"--no-inherit --no-samples --num-thread-synthesize --off-cpu --overwrite --per-thread "
	"--period "
	"--pfm-events --phys-data --proc-map-timeout --quiet --raw-samples --realtime "
	"--running-time "
	"--sample-cpu --sample-identifier --setup-filter --snapshot --stat --strict-freq "
	"--switch-events --switch-max-files --switch-output --switch-output-event --synth "
	"--tail-synthesize --threads --timestamp --timestamp-boundary --timestamp-filename "
	"--transaction --uid --user-callchains --user-regs --verbose --vmlinux --weight";

static const char only_in_perf_list[] =
	"-d -j -o -v --cputype --debug --deprecated --desc --details --json "
	"--long-desc --no-desc --output --raw-dump --unit";

static const struct {
	unsigned commands;
	const char *options, *instead;
} ways_round[] = {
	{STAT | LIST, "-j --json --json-output", "use --format json"},
	{STAT, "-d --detailed",
	 "name the events with -e, such as L1-dcache-load-misses and LLC-load-misses"},
	{STAT, "--td-level", "use --topdown=LEVEL"},
	{STAT, "--timeout --interval-count", "end the command instead, as with timeout or sleep"},
	{STAT, "--append", "use -o /dev/stderr 2>>FILE"},
	{STAT, "--log-fd", "use -o /dev/fd/N"},
	{STAT, "--cputype", "name the PMU in each event, as in cpu_atom/cycles/"},
	{STAT | RECORD, "--all-user --all-kernel", "add :u or :k to each event"},
	{STAT | RECORD, "--pfm-events", "-e takes libpfm4's names too"},
	{STAT | RECORD, "-i --no-inherit", "write the event as NAME/no-inherit/, with -p or -t"},
	{STAT | RECORD, "-g --group",
	 "write the group in braces, as in -e '{cycles,instructions}'"},
};

static bool list_has(const char *list, const char *word)
{
	const size_t length = strlen(word);

	for (const char *at = list; (at = strstr(at, word)); at++) {
		if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
			return true;
	}
	return false;
}

bool say_if_perfs_option(enum command command, const char *option)
{
	if (!list_has(command == STAT     ? only_in_perf_stat
		      : command == RECORD ? only_in_perf_record
					  : only_in_perf_list,
		      option))
		return false;
	say(0, "%s is an option of perf that evprof does not have", option);
	for (size_t i = 0; i < sizeof(ways_round) / sizeof(ways_round[0]); i++) {
		if (ways_round[i].commands & command && list_has(ways_round[i].options, option))
			fprintf(stderr, "help: %s\n", ways_round[i].instead);
	}
	return true;
}
