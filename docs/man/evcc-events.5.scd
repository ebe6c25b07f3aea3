evcc-events(5)

# NAME

evcc-events - OProfile's event files, as evcc reads them

# DESCRIPTION

A CPU is a directory, such as _i386/silvermont_, and its path below the top of
the tree is its name. It holds _events_, _unit_masks_, on grouped POWER CPUs
_event_mappings_, and maybe _cpu_ (*evcc-cpu*(5)) and _waivers_.

Files are ASCII or UTF-8, with one record a line. A line that starts with # is
a comment. *include:*_DIRECTORY_ reads the file of the same name in that
directory, whose path starts at the top of the tree and may not leave it.

## events

```
event:0xc2 counters:0,1 um:uops minimum:6000 name:uops : Retired uops
```

The fields come in any order, and then a blank, a colon and the description.
The first four below are needed.

*event*
	The code, in hex with 0x.

*name*
	Printable ASCII with no full stop, slash or colon.

*um*
	The name of a mask, or a comma list of masks to pool.

*minimum*
	The least sampling period, in decimal.

*counters*
	A comma list of counters, from 0, or *cpuid*. The default is all.

*filter*
	The bit of EBX in CPUID leaf 0xa that is set when the CPU lacks the event.

*ext*
	*ibs_fetch* or *ibs_op*, for AMD's IBS.

## unit_masks

```
name:uops type:exclusive default:all
	0x1 extra: all Every uop
	0x1 extra:cmask=1,inv stalls Cycles in which none retires
```

The *type* is *mandatory* (one entry), *exclusive* (any one entry) or *bitmask*
(entries with the same flags may be combined). The *default* is a value with
0x, or an entry's name.

An entry is a value and a description. With *extra:* it also has a name, after
any flags: *cmask=*_N_ (in hex), *inv*, *edge*, *any* and *pebs*.

## event_mappings

```
event:0x10 mmcr0:0x0 mmcr1:0x1e02 mmcra:0x0
```

On POWER4 to POWER7 and the 970, an event's code is only a key into this file.

## waivers

Each line is a rule, an entry and a reason, and silences that finding in the
files beside it. A waived defect is still withheld, and a fatal finding cannot
be waived.

# SEE ALSO

*evcc*(1). _formats.md_ in the manual has the rules for repeated names, and the
limits.
