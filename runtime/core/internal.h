#ifndef EVCC_CORE_INTERNAL_H
#define EVCC_CORE_INTERNAL_H

/* Starts each declaration of a function in a private header. --standalone defines it as static. */
#ifndef EVCC_INTERNAL
#define EVCC_INTERNAL
#endif

/* Whether perf's and libpfm4's spellings are built in. --standalone leaves them out. */
#ifndef EVCC_DIALECTS
#define EVCC_DIALECTS 1
#endif

#endif
