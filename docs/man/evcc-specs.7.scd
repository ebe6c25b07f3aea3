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
meaning. r1c2 is a raw config, and cpu_atom/NAME/ chooses a kind of core. On a
grouped POWER CPU, \_GRPn may be left out.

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

# SEE ALSO

*evcc*(1), *evprof*(1), *evcc_encode*(3)
