evcc-specs(7)

# NAME

evcc-specs - how to name an event and say how to count it

# SYNOPSIS

Sampling: NAME[.MASK][:COUNT[:MASK[:KERNEL[:USER]]]]++
Counting: NAME[.MASK][:MASK[:KERNEL[:USER]]]

# DESCRIPTION

The caller says which form applies. COUNT is the sampling period, and may not
be below the event's minimum. KERNEL and USER are 0 or 1. Numbers are decimal
unless they start with 0x. Nothing left over is ignored.

The exact spelling of a name wins; otherwise case is ignored if that leaves one
meaning. On a grouped POWER CPU, \_GRPn may be left out.

A name is looked for in the tables that match the CPU, among the kernel's events
such as cycles, among the core PMU's aliases in sysfs, among the tables' uncore
events, and among any other PMU's aliases, in that order. Only *evprof*(1) and
the Linux layer read sysfs.

A mask is a name or a value, and A+B combines entries of a bitmask. With none,
the event's default applies.

# MODIFIERS

A modifier that contradicts the entry is refused. A mask's name wins over a
modifier of the same spelling.

*:u*, *:k*
	Count in user or kernel mode.

*:p*, *:pp*, *:ppp*
	The precision of samples. Letters combine, as in *:upp*.

*:period=*_N_
	The same as COUNT.

*:cmask=*_N_, *:c=*_N_
	Count cycles with at least _N_ events.

*:inv*, *:i*; *:edge*, *:e*
	Invert that comparison; count the starts of the condition.

*:config1=*_N_
	An off-core filter or a latency threshold.

*:rand*
	Randomise the period of IBS fetch sampling.

# PERF'S SPELLINGS

_PMU_/_TERM_,.../, _PMU_/_NAME_,_TERM_,.../, _NAME_/_TERM_,.../
	An event made of terms, or a name with further terms. A term replaces the
	entry's value, which a modifier may not. Modifiers may follow the last slash.
	_PMU_ is cpu, a kind of core such as cpu_atom, or any PMU in sysfs; imc or
	uncore_imc means every box of that family.

r1c2, 4:0x1c2
	A raw config; a type and a config.

L1-dcache-load-misses, LLC-loads
	The kernel's cache events.

slots, topdown-retiring, ...
	Intel's top-down counts. slots is added as their leader where it is missing.

duration_time, user_time, system_time
	Times in nanoseconds, which the library measures by itself.

{_EVENT_,_EVENT_}:_LETTERS_
	A group: one for each box or kind of core. The letters apply to each member.
	*evprof*(1) splits any list at its commas; *evcc encode* and the Linux layer
	split only a text that holds a group.

## Terms

*event=*, *umask=*, *cmask=*, *ldlat=*, ...
	The PMU's fields, named as in its format directory. A flag with no value is 1.

*config=*, *config1=*, *config2=*
	A whole word.

*period=*_N_, *freq=*_N_
	Sample every _N_ events, or _N_ times a second.

*name=*_TEXT_
	The event's label.

*call-graph=fp*, *call-graph=no*; *inherit*, *no-inherit*
	Take call chains or not; follow new threads and children or not.

*time*, *percore*, *metric-id=*, *no-overwrite*
	Taken, and change nothing.

## Letters

*h*
	Count in the hypervisor. *:u* or *:k* alone leaves it out; *:uk* does not.

*G*, *H*; *I*
	Count only in guests, or only in the host; not while the CPU is idle.

*P*
	Sample with the highest precision that the kernel accepts.

*D*
	Pin the event, or its group, to the counters.

*W*
	A member that the kernel refuses in its group is opened alone.

*S*
	Only the group's leader samples, and each sample holds the counts of all.

*e*
	After a closing brace: the group has the PMU to itself. On an event it is edge.

## Refused

Tracepoints, breakpoints and BPF programs are no part of an event database.

evcc does not record what these ask for: *:b*, *:R*, *@cfg*, any other
*call-graph*, *branch_type*, *stack-size*, *max-stack*, *nr*, *overwrite*,
*aux-output*, *aux-action* and *aux-sample-size*.

An *e* among an event's other letters, as in instructions:uep, is ambiguous. A
period, a frequency and *:p* are refused in the counting form.

# SEE ALSO

*evcc*(1), *evprof*(1), *evcc_encode*(3)
