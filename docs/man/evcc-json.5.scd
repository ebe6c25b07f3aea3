evcc-json(5)

# NAME

evcc-json - the vendor JSON that evcc reads

# DESCRIPTION

evcc compiles the core events in Linux's _pmu-events/arch_, in intel/perfmon
and in ARM-software/data. An input is such a tree, a directory in it, or one
file. The CPUs get names such as x86/skylake, intel/skylake and
arm/neoverse-n1, and _mapfile.csv_ says which machines they match. Uncore
and system events and metrics are compiled too, as are Arm's telemetry files.

```
[{"EventName": "STALLS.TOTAL", "EventCode": "0xa3",
  "UMask": "0x04", "CounterMask": "4", "Counter": "0,1,2,3"}]
```

# KEYS

Numbers are decimal unless they start with 0x. An unknown key withholds its
event, since it might change the encoding. A faulty number that only describes,
such as a period or a count of counters, is ignored with a warning.

*EventCode*, *ConfigCode*, Arm's *code*
	The event's code. Outside x86 it is the whole config.

*UMask*, *UMaskExt*, *UMask2*
	The mask, and its second byte.

*EdgeDetect*, *AnyThread*, *Invert*, *CounterMask*, *Equal*
	The x86 flags.

*MSRIndex*, *MSRValue*
	config1, for off-core response, load latency and front-end events.

*Counter*
	The programmable counters, or "Fixed counter N".

*PEBS*, *CollectPEBSRecord*
	With 2 and 3 respectively, sample precisely without being asked.

*SampleAfterValue*
	The period when a spec gives none.

*ArchStdEvent*
	Take what is not given from the architecture's event of that name.

*Unit*
	The kind of core on a hybrid CPU, or else a unit that is skipped. A near
	miss of a kind of core withholds the event.

*BriefDescription*, *PublicDescription*
	The description, and the long one.

*Deprecated*, *Errata*, *TakenAlone*, *Precise*
	Marks, for *evcc_describe*(3).

# SEE ALSO

*evcc*(1). _vendor-json.md_ in the manual has the details.
