evprof(1)

# NAME

evprof - count and sample CPU events by name

# SYNOPSIS

*evprof list* [_PATTERN_]++
*evprof stat* [_OPTION_]... [*--* _COMMAND_]++
*evprof record* [_OPTION_]... [*--* _COMMAND_]

# DESCRIPTION

*list* prints the events of this CPU and of the kernel. *stat* counts events,
in threads and children too, and prints the totals on standard error. *record*
samples them into _perf.data_, for *perf-report*(1); an earlier file becomes
_perf.data.old_. The events are compiled in, so no event file is read.

An uncore event is summed over its boxes, and shown in its unit if it has one.
It cannot follow a task, so for a command or a process it is counted
system-wide, which needs the same rights as *-a*.

# OPTIONS

*-e*, *--event* _SPEC_
	An event (*evcc-specs*(7)), in the counting form for *stat* and the sampling
	form for *record*. May repeat, or be a comma list, with {groups}. The
	default is the CPU's default event, or cpu-clock with no PMU.

*-M*, *--metrics* _NAME_
	For *stat*: a metric, or a group of metrics. May repeat, or be a comma list.
	One that cannot be counted shows its reason and does not stop the others.

*--topdown*[=_LEVEL_]
	For *stat*: where the pipeline's slots go, as a tree down to _LEVEL_, or 1.

*-p*, *--pid* _PID_
	Measure a running process until it, or else _COMMAND_, ends.

*-a*, *--all-cpus*
	Measure the whole system until _COMMAND_ ends, or with none until Ctrl-C.
	This needs root, CAP_PERFMON or kernel.perf_event_paranoid 0.

*-C* _CPUS_
	The same on some CPUs, such as 0-3,8. An uncore event is counted on the boxes
	that serve those CPUs. Neither *-a* nor *-C* goes with *-p*.

*-o*, *--output* _FILE_
	Where the totals or the samples go. For *stat*, *-* is standard output.
	*stat* keeps the old _FILE_ if the totals do not fit. It refuses one that is
	read-only, or is named like an event file: _events_, _unit\_masks_,
	_event\_mappings_, _cpu_, or a _.json_ file that starts with a bracket.

*--format* _FORMAT_
	For *list* and *stat*: *text*, or *json* for one object a line.

*-F*, *--frequency* _HZ_
	For *record*: samples a second, where a spec has no count. The default is
	4000, or the kernel's limit if that is lower.

*-g*, *--call-chains*
	For *record*: also take call chains, by frame pointers.

*-m*, *--mmap-pages* _N_
	For *record*: pages in each CPU's ring, a power of two.

*--dry-run*
	Print what stat or record would open, and run nothing. The kernel is not
	asked, so permissions, pids and frequencies are not checked.

*--cpu* _NAME_
	Use this CPU's table in place of detection.

*--force*
	Use it even though this machine is another.

*-h*, *--help*; *--version*
	Print the usage; print the version.

# ENVIRONMENT

*SYSFS_PATH*, *PROCFS_PATH*
	Where the machine's /sys and /proc are, as for perf.

*PERF_CPUID*
	The machine's id, such as GenuineIntel-6-5E-3, in place of asking the CPU.

# EXIT STATUS

That of _COMMAND_, or 128 + N if signal N ended it; 126 or 127 if it cannot be
run or found. 1 if an event is refused or *list* finds nothing. 2 for wrong
usage, or output that cannot be written. If Ctrl-C ends the measurement, evprof
writes its results and then dies of SIGINT, so that a shell leaves its loop.

# SEE ALSO

*evcc*(1), *perf*(1), *evcc_counters_open*(3), *evcc_sampler_open*(3)
