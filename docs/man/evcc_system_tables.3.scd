evcc_system_tables(3)

# NAME

evcc_system_tables - the event tables that were installed with the library

# SYNOPSIS

```
#include <evcc/linux.h>

const struct evcc_db *evcc_system_tables(void);
```

# DESCRIPTION

This returns the tables that *./configure --events* chose when evcc was built,
which are also those of *evprof*(1) and *evhelp*(1). Pass them wherever a call
takes a _db_. A program that uses them need not run *evcc*(1):

```
cc program.c $(pkg-config --cflags --libs evcc)
```

The call cannot fail, and is safe from any thread and from a signal handler.
The tables stay valid while the library is loaded. With _libevcc.so_, a program
gains new CPUs when the library is replaced. With _libevcc.a_, the tables are
copied into a program only if it calls this function. A file from
*evcc --standalone* does not define it.

A program may use these tables beside its own *evcc_tables*(3).

# SEE ALSO

*libevcc*(3), *evcc_cpu_detect*(3), *evcc_counters_open*(3)
