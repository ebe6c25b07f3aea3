evcc-cpu(5)

# NAME

evcc-cpu - the descriptor of a CPU

# DESCRIPTION

A file named _cpu_, beside _events_, says how a CPU encodes and which machines
it matches. evcc carries descriptors for the CPUs that OProfile knows, and
takes from them any key that the file leaves out.

```
title: Intel Silvermont microarchitecture
scheme: intel
counters: 2
default: CPU_CLK_UNHALTED
match: x86 GenuineIntel family=6 model=0x37,0x4c-0x4d
```

Numbers are decimal unless they start with 0x. A line that starts with # is a
comment.

# KEYS

*title*, *manual*, *number*
	The name that people use, where the events are documented, and OProfile's
	number for the CPU.

*scheme*
	How events become a perf config and registers, such as *intel*, *amd* or
	*armv8*. _encodings.md_ in the manual lists them.

*counters*
	How many programmable counters, up to 32, or *cpuid*.

*default*, *period*
	The event and the sampling period to use when the user names none.

*code-bits*
	The width of the event code, where it is less than the scheme's.

*perf*, *modes*
	*no* if Linux has no driver for the PMU; *no* if the PMU cannot leave out
	user or kernel mode.

*match*, *fallback*
	Machines that it describes, and those that it serves when nothing else
	matches. May repeat.

*fixed*
	A name and a number: the entry stands for that fixed counter of Intel's.

*needs-config1*
	Codes that count nothing without a value in config1.

*no-config*
	Names whose perf code is not certain.

*not-as-fallback*
	Names that are refused on a machine that only *fallback* matches.

# MACHINES

A machine is a kind, a name where the kind has one, and tests that must all
pass. A test is a field and a comma list of values or ranges.

*x86* _VENDOR_
	family, model, stepping, perfmon, threads, core-type, native-model

*arm*
	implementer, part, bits

*power* [_PLATFORM_]
	version, revision

*s390*
	type, first-version, second-version

*riscv*
	vendor, architecture, implementation

*model* _TEXT_
	The start of the model line in _/proc/cpuinfo_.

# SEE ALSO

*evcc*(1), *evcc-events*(5)
