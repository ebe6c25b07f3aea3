/* All the records that one CPU's directory stands for, with its includes followed. */
#ifndef OPROFILE_READ_GATHER_H
#define OPROFILE_READ_GATHER_H

#include "input/tree.h"
#include "oprofile/read/descriptor.h"
#include "oprofile/read/parsed_file.h"

/* An OProfile tree being read. Each file is parsed once, however many CPUs include it. */
struct oprofile_tree {
	const struct tree *tree;
	struct map files; /* path to struct parsed_file */
	const struct descriptor *built_in;
};

/* A file as one CPU reaches it. */
struct inclusion {
	const struct inclusion *parent; /* null for the CPU's own */
	struct text where;              /* the include line */
	int depth;                      /* 0 for the CPU's own */
	bool open;                      /* still being read, so that meeting it again is a cycle */
};

struct definition {
	const struct event_record *record;
	const struct inclusion *from;
};

struct gathered {
	const char *name;
	struct text where; /* the start of its events file */
	struct descriptor descriptor;
	bool has_descriptor;                 /* its own or a built-in one by its name */
	LIST(struct definition) definitions; /* in the order that the lines are met */
	LIST(const struct mask_record *) masks;
	struct map masks_by_name;
	LIST(struct mapping *) mapping_files; /* the first mapping of each, the CPU's own first */
	bool lost_machines;                   /* its descriptor is faulty */
	bool lost_masks, lost_mappings; /* some could not be read, so absence proves nothing */
};

/* The lists and maps of the result are in `scratch`. Returns false if there is no events file. */
bool gather_cpu(struct oprofile_tree *from, const char *directory, const struct listing *listing,
		struct arena *scratch, struct gathered *cpu);

#endif
