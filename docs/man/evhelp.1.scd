evhelp(1)

# NAME

evhelp - list and check CPU events, as OProfile's ophelp does

# SYNOPSIS

*evhelp* [_OPTION_]... [_EVENT_ | _SPEC_...]

# DESCRIPTION

With no argument, evhelp lists the CPU's events. With _EVENT_, it prints its
code in decimal. A _SPEC_ is NAME:COUNT[:MASK[:KERNEL[:USER]]]. The events are
compiled in. Codes and masks are the event files' own; *evcc encode* gives
perf's. If the machine has only a fallback table, evhelp says so on standard
error.

# OPTIONS

*-c*, *--cpu-type* _CPU_
	Use this CPU, not the one present: its name, the last part of that, or
	OProfile's number.

*-e*, *--check-events*
	Check that the specs can run together, and print their counters.

*-i*, *--ignore-count*
	The specs have no COUNT.

*--callgraph* _DEPTH_
	Unless _DEPTH_ is 0, *-e* asks for 15 times each minimum count.

*-u*, *--unit-mask*
	Print a spec's mask.

*-E*, *--extra-mask*
	Print a spec's mask together with its flags.

*-d*, *--get-default-event*
	Print the default spec.

*-r*, *--get-cpu-type*
	Print the CPU's title.

*-X*, *--xml*
	List the events as XML.

*-?*, *--help*; *-v*, *--version*
	Print the usage; print the version.

# EXIT STATUS

0, or 1 for any failure.

# SEE ALSO

*evcc*(1), *evprof*(1), *evcc-specs*(7)
