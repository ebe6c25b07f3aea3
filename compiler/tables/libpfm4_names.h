/* What libpfm4 calls each CPU, from libpfm4_names.txt. */
#ifndef TABLES_LIBPFM4_NAMES_H
#define TABLES_LIBPFM4_NAMES_H

#include "base/text.h"

/* One word of the file, which stands for some CPUs, and libpfm4's name for them. */
struct libpfm4_word {
	struct text cpus, name;
};

struct libpfm4_words {
	LIST(struct libpfm4_word) list;
};

struct libpfm4_words libpfm4_read_words(struct arena *arena);

/* A CPU's names, with blanks between. Empty if libpfm4 has none for it. */
struct text libpfm4_names_of(struct arena *arena, const struct libpfm4_words *words,
			     const char *cpu_name);

/* Every name, and whose it is: "skl=Skylake|skx=Skylake X|". */
struct text libpfm4_owners(struct arena *arena);

#endif
