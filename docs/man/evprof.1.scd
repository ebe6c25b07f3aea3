evprof(1)

# NAME

evprof - count and sample CPU events by name

# SYNOPSIS

*evprof list* [*--metrics*] [_WORD_]...++
*evprof stat* [_OPTION_]... [*--* _COMMAND_]++
*evprof record* [_OPTION_]... [*--* _COMMAND_]

# DESCRIPTION

*list* prints the events of this CPU and of the kernel. *stat* counts events,
in threads and children too, and prints the totals on standard error. *record*
samples them into _perf.data_, for *perf-report*(1); an earlier file becomes
_perf.data.old_. The events are compiled in, so no event file is read.

Given words, *list* prints the events and metrics that have them all in a name
or a description, in any case, the best matches first. A _WORD_ that is a glob
matches whole names.

An uncore event is summed over its boxes, and shown in its unit if it has one.
It cannot follow a task, so for a command or a process it is counted
system-wide, which needs the same rights as *-a*.

# OPTIONS

*-e*, *--event* _SPEC_
	An event (*evcc-specs*(7)), in the counting form for *stat* and the sampling
	form for *record*. May repeat, or be a comma list, with {groups}.

	Without it, *stat* counts time on the CPU, context switches, migrations, page
	faults, cycles, instructions, branches and branch misses, and leaves out those
	that this machine or user cannot count. *record* samples the CPU's default
	event, or cpu-clock with no PMU.

*-M*, *--metrics* _NAME_
	For *stat*: a metric, or a group of metrics. May repeat, or be a comma list.
	One that cannot be counted shows its reason and does not stop the others.
	For *list*, *--metrics* takes no value, and lists only metrics and groups.

*--topdown*[=_LEVEL_]
	For *stat*: where the pipeline's slots go, as a tree down to _LEVEL_, or 1.

*--keep-going*
	For *stat*: if an event or a metric is refused, show the reason in its place
	and count the rest. A group in braces is skipped as a whole.

*-p*, *--pid* _PID_
	Measure a running process until it, or else _COMMAND_, ends.

*-t*, *--tid* _TID_
	The same for one thread. As with perf, *stat* also counts the threads and
	children that it starts, and *record* does not.

*-a*, *--all-cpus*
	Measure the whole system until _COMMAND_ ends, or with none until Ctrl-C.
	This needs root, CAP_PERFMON or kernel.perf_event_paranoid 0.

*-C* _CPUS_
	The same on some CPUs, such as 0-3,8. An uncore event is counted on the boxes
	that serve those CPUs.

*-G*, *--cgroup* _NAME_
	The same for the tasks in a cgroup and below it, on every CPU or on those of
	*-C*. _NAME_ is a path below the root of the hierarchy, or a directory. It
	applies to all events. None of *-a*, *-C* and *-G* goes with *-p* or *-t*.

*-I*, *--interval-print* _MS_
	For *stat*: print what was counted in each interval of _MS_ milliseconds, and
	in the last part of one, in place of the totals.

*-r*, *--repeat* _N_
	For *stat*: run _COMMAND_ _N_ times, or with 0 until Ctrl-C. Each figure is the
	mean of the runs, with its standard error as a percentage. A run that a signal
	to evprof cuts short is left out. It does not go with *-I*.

*-A*, *--no-aggr*; *--per-core*; *--per-socket*
	For *stat* with *-a*, *-C* or *-G*: a line for each CPU, core or socket.

*--per-thread*
	For *stat* with *-p* or *-t*: a line for each thread. One that starts later is
	counted with the thread that started it.

*-x*, *--field-separator* _SEPARATOR_
	For *stat*: print the columns of *perf-stat*(1), with _SEPARATOR_ between them.

*-o*, *--output* _FILE_
	Where the totals or the samples go. For *stat*, *-* is standard output.
	*stat* keeps the old _FILE_ if the totals do not fit. It refuses one that is
	read-only, or is named like an event file: _events_, _unit\_masks_,
	_event\_mappings_, _cpu_, or a _.json_ file that starts with a bracket.

*--format* _FORMAT_
	For *list* and *stat*: *text*, or *json* for one object a line.

*-F*, *--frequency* _HZ_
	For *record*: samples a second, where a spec has no count. The default is
	4000, or the kernel's limit if that is lower; *max* is that limit.

*-c*, *--count* _PERIOD_
	For *record*, in place of *-F*: one sample for this many events, where a spec
	has no count or frequency.

*-g*, *--call-chains*
	For *record*: also take call chains, by frame pointers.

*-m*, *--mmap-pages* _N_
	For *record*: pages in each CPU's ring, a power of two.

*--dry-run*
	Print what stat or record would open, and run nothing. The kernel is not
	asked, so permissions, pids and frequencies are not checked.

*--cpu* _NAME_
	Use this CPU's table in place of detection. _NAME_ may be the last part of a
	name, where that has one meaning, or *native* for detection.

*--cpuid* _ID_
	The same, with the table for a machine such as GenuineIntel-6-5E-3.

*--force*
	Use it even though this machine is another.

*-h*, *--help*; *--version*
	Print the usage; print the version.

Any other option of perf's is refused with a message that says so.

# ENVIRONMENT

*SYSFS_PATH*, *PROCFS_PATH*
	Where the machine's /sys and /proc are, as for perf.

*PERF_CPUID*
	The machine's id, such as GenuineIntel-6-5E-3, in place of asking the CPU.

# EXIT STATUS

That of _COMMAND_, or 128 + N if signal N ended it; 126 or 127 if it cannot be
run or found. With *-r*, the last that was not 0. 1 if an event is refused or *list* finds nothing. 2 for wrong
usage, or output that cannot be written. If Ctrl-C ends the measurement, evprof
writes its results and then dies of SIGINT, so that a shell leaves its loop.

# SEE ALSO

*evcc*(1), *perf*(1), *evcc_counters_open*(3), *evcc_sampler_open*(3)
