/* CPU descriptors: the `cpu` file, and the built-in ones. docs/descriptors.md gives the format. */
#ifndef OPROFILE_READ_DESCRIPTOR_H
#define OPROFILE_READ_DESCRIPTOR_H

#include "ir/job.h"

enum key {
	KEY_GROUP, /* this and the next are only for built-in descriptors */
	KEY_CPU,
	KEY_TITLE,
	KEY_MANUAL,
	KEY_NUMBER,
	KEY_SCHEME,
	KEY_COUNTERS,
	KEY_DEFAULT,
	KEY_PERIOD,
	KEY_CODE_BITS,
	KEY_PERF,
	KEY_MODES,
	/* Those from here on may repeat. */
	KEY_MATCH,
	KEY_FALLBACK,
	KEY_FIXED,
	KEY_NEEDS_CONFIG1,
	KEY_NO_CONFIG,
	KEY_NOT_AS_FALLBACK,
	KEY_COUNT
};

/* One value of a key. A key that takes a list has one for each item. */
struct setting {
	struct setting *next;
	struct text text; /* the words, or the name that the number belongs to */
	uint32_t number;  /* or the scheme; 1 for yes; 0 for cpuid */
	const struct machines *machines;
	bool built_in;
};

struct descriptor {
	struct descriptor *next;
	struct setting *settings[KEY_COUNT]; /* null where the key is absent */
};

/* Parse a `cpu` file, or with `built_in` a file of several, started by "cpu:" or "group:". */
struct descriptor *descriptors_parse(struct job *job, struct source *source, bool built_in);

struct descriptor *descriptors_built_in(struct job *job);

/* The first of the built-in ones that matches the name, overlaid with `own` unless that is null. */
struct descriptor descriptor_for(struct job *job, const struct descriptor *built_in,
				 const char *name, const struct descriptor *own);

/* Whether it comes from a built-in descriptor of this very CPU, and not of a glob. */
static inline bool descriptor_is_known(const struct descriptor *descriptor)
{
	return descriptor->settings[KEY_CPU] && !text_has(descriptor->settings[KEY_CPU]->text, '*');
}

/* For grammar/descriptor.y. */
struct descriptor_builder {
	struct job *job;
	bool built_in;
	struct descriptor *first, *last;
	struct setting **ends[KEY_COUNT];
	LIST(struct text) words; /* of the line being read */
};

void descriptor_add_line(struct descriptor_builder *builder, struct text name);
void descriptor_refuse(struct descriptor_builder *builder, enum rule_id rule, struct text where,
		       const char *problem, const char *help);

#endif
