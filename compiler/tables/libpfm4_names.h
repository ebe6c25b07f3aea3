/* What libpfm4 calls each CPU, from libpfm4_names.txt. */
#ifndef TABLES_LIBPFM4_NAMES_H
#define TABLES_LIBPFM4_NAMES_H

#include "base/text.h"

/* A CPU's names, with blanks between. Empty if libpfm4 has none for it. */
struct text libpfm4_names_of(struct arena *arena, const char *cpu_name);

/* Every name, and whose it is: "skl=Skylake|skx=Skylake X|". */
struct text libpfm4_owners(struct arena *arena);

#endif
