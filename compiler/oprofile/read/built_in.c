/* The built-in descriptors. */
#include "oprofile/read/descriptor.h"

#include <fnmatch.h>

/* known_cpus.txt, embedded by the build. */
extern const unsigned char known_cpus[];
extern const size_t known_cpus_size;

struct descriptor *descriptors_built_in(struct job *job)
{
	struct source *source =
		source_add(&job->sources, "<built-in descriptors>", known_cpus_size);

	memcpy(source->bytes, known_cpus, known_cpus_size);
	return descriptors_parse(job, source, true);
}

static bool describes(struct job *job, const struct descriptor *descriptor, const char *name)
{
	const struct text pattern = descriptor->settings[KEY_CPU]->text;

	if (pattern.at[pattern.length - 1] != '*')
		return text_is(pattern, name);
	return !fnmatch(text_string(&job->arena, pattern), name, FNM_CASEFOLD);
}

static void overlay(struct descriptor *merged, const struct descriptor *upper)
{
	for (int key = 0; upper && key < KEY_COUNT; key++) {
		if (upper->settings[key])
			merged->settings[key] = upper->settings[key];
	}
}

struct descriptor descriptor_for(struct job *job, const struct descriptor *built_in,
				 const char *name, const struct descriptor *own)
{
	struct descriptor merged = {0};

	for (; built_in; built_in = built_in->next) {
		if (!built_in->settings[KEY_CPU])
			merged = *built_in; /* a group; the last one sets nothing */
		else if (describes(job, built_in, name))
			break;
	}
	overlay(&merged, built_in);
	overlay(&merged, own);
	return merged;
}
