#ifndef EVCC_CORE_INTERNAL_H
#define EVCC_CORE_INTERNAL_H

/* Starts each declaration of a function in a private header. --standalone defines it as static. */
#ifndef EVCC_INTERNAL
#define EVCC_INTERNAL
#endif

#endif
