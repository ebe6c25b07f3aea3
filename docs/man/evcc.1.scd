evcc(1)

# NAME

evcc - compile, check and query CPU performance-event databases

# SYNOPSIS

*evcc* _INPUT_... *-o* _FILE_ [_OPTION_]...++
*evcc check* _INPUT_... [_OPTION_]...++
*evcc diff* _OLD_ _NEW_ [_OPTION_]...++
*evcc list* _INPUT_ [_WORD_]... [_OPTION_]...++
*evcc encode* _INPUT_ [_OPTION_]... _SPEC_... | *-*++
*evcc decode* _INPUT_ _CONFIG_ [_OPTION_]...++
*evcc metric* _INPUT_ [_OPTION_]... _METRIC_|_GROUP_...++
*evcc explain* [_RULE_]

# DESCRIPTION

evcc turns event files into constant C tables for *libevcc*(3). _INPUT_ is a
tree of OProfile's files (*evcc-events*(5)), vendor JSON (*evcc-json*(5)), or a
part of either. Only the first argument can be a command.

A _fatal_ finding stops a compile, and nothing is written. A _defect_ is a
warning, and its entry is withheld: the library refuses it and says why. A
_warning_ is reported only by *check* or with *-Werror*. A fatal finding in
one CPU does not stop *list*, *encode* or *decode* about another.

# COMMANDS

*check*
	Report the mistakes in the inputs.

*diff*
	Print what changed in meaning, changed encodings first. If a CPU cannot be
	read, compare the others, name it and exit with 2.

*list*
	List the CPUs or, with *--cpu*, the events and masks of one. Given words,
	list the events and metrics that have them all in a name or a description,
	in any case, the best matches first. A _WORD_ that is a glob matches whole
	names.

*encode*
	Encode each _SPEC_ (*evcc-specs*(7)). With *-*, read them from standard
	input, one a line. An uncore event is _NAME_, _NAME_/_TERMS_/,
	_PMU_/_NAME_,_TERMS_/ or _PMU_/_TERMS_/, where a term such as umask=0x1
	replaces the event's own value. It has a config if evcc knows the layout of
	its PMU.

*decode*
	Print each spec that encodes to a perf config, given as 0x1c2 or r1c2, or
	with terms as *encode --format perf* prints it: r1b7/config1=0x10001/, or
	uncore_cha/config=0x2135,config1=0x40433/ for an uncore event.

*metric*
	Show each metric's formula, the metrics that it is made of, and its events;
	or with *--counts* its value. Names may be globs, in any case.

*explain*
	Describe a rule, with a failing and a mended example; or list the rules.

# OPTIONS

*--cpu* _GLOB_
	Read only these CPUs and what they include. It may repeat when compiling,
	and for *check* and *diff*. *encode*, *decode* and *metric* need it where
	_INPUT_ holds several. It also takes the last part of a name, where that has
	one meaning, and *native* for the CPU of this machine.

*--cpuid* _ID_
	In place of *--cpu*: the CPU for a machine, such as GenuineIntel-6-5E-3 or
	0x410fd070. With no _WORD_, *list* only names it.

*--exclude-cpu* _GLOB_
	Do not read these CPUs, even if *--cpu* matches them. For compiling, *check*
	and *diff*. May repeat.

*--format* _FORMAT_
	*text*, or *json* for one object a line. Also *sarif* and *github* for
	*check*, *markdown* for *diff*, and *perf* for *encode*.

*-Werror*
	When compiling or checking, print every finding and fail on any.

*-h*, *--help*; *--version*
	Print a command's usage; print the version.

## Compiling

*-o*, *--output* _FILE_
	Where to write; *-* is standard output. A file is replaced in one step, or
	in place where only that keeps its links, owner or attributes, and is not
	touched if it would not change. An open descriptor, such as _/dev/stdout_,
	is added to. An event file or a read-only file is refused.

*--event* _GLOB_
	Keep only these events. May repeat.

*--exclude* _GLOB_
	Drop these events, masks or JSON names, even if *--event* matches them. May
	repeat.

*--metric* _GLOB_
	Keep only the metrics of this name or group, with the metrics and events
	that they need. May repeat.

*--no-metrics*
	Leave the metrics out. So does *--event* without *--metric*.

*--no-descriptions*
	Leave the descriptions out.

*--no-uncore*
	Leave the uncore and system events out.

*--name* _SYMBOL_
	Define this function instead of *evcc_tables*.

*--standalone*[*=linux*]
	Put the library's core in _FILE_.c too, and write _FILE_.h. With *=linux*,
	also detection, counting and sampling.

*--constants*
	Write one CPU's encodings as macros. *--name* gives their prefix.

*--depfile* _FILE_
	Also write what was read, as a rule for make or ninja. A path that either
	would misread is refused.

*--verify*
	Write nothing, and exit with 1 if the output is stale.

## check

*--base* _OLD_
	Report only the findings that _OLD_ does not have.

*--against* _OTHER_
	Also compare the encodings with a second source.

*--fix*
	First make the repairs that cannot change meaning.

## diff

*--change* _KIND_
	Report only changes of this kind: *encoding*, *formula*, *default*,
	*precision*, *constraints*, *threshold*, *removed*, *renamed*, *added* or
	*description*. Or report only the changes to a *cpu*, *event*, *uncore*
	event or *metric*. It may be repeated.

## list

*--metrics*
	List only metrics. A _WORD_ also matches their groups.

## encode

*--counting*
	Read the specs in the counting form.

*--allocate*
	Give each a counter, or say which cannot count together.

## metric

*--counts* _FILE_
	Work out values from the totals that *perf stat* (as CSV or JSON) or
	*evprof stat* printed; *-* is standard input. A metric that lacks a count has
	no value, and the reason is shown. If none has one, the exit status is 1.

*--set* _NAME_=_VALUE_
	Give a literal, another fact of the machine or a count, such as smt_on=1 or
	duration_time=2.5. May repeat.

# EXIT STATUS

0 if all is well. 1 for findings, differences, a refused spec or stale output;
*check* passes warnings unless OProfile would refuse or misread a record. 2 for
wrong usage, a glob that matches nothing, a file that cannot be read or written,
or a *diff* that could not compare everything.

# ENVIRONMENT

*SYSFS_PATH*, *PROCFS_PATH*, *PERF_CPUID*
	Describe the machine for *--cpu native*, as they do for *evprof*(1).

*NO_COLOR*
	Print no colour on a terminal.

# FILES

Below the installation prefix, _share/evcc/events_ holds the events that come
with evcc, and _share/doc/evcc_ the full manual and examples.

# EXAMPLES

```
evcc events -o tables.c
evcc check events
evcc encode events --cpu i386/silvermont icache.misses:u
```

# SEE ALSO

*evprof*(1), *evhelp*(1), *libevcc*(3), *evcc-cpu*(5)
