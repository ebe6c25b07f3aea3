#include "emit/depfile.h"

static void put_path(struct buffer *out, const char *path)
{
	for (; *path; path++) {
		if (*path == '$')
			put(out, "$");
		else if (strchr(" #:", *path))
			put(out, "\\");
		/* To make these would be syntax, so its wildcard stands in for them. */
		put_bytes(out, strchr("\n\r\t;|=%\\", *path) ? "?" : path, 1);
	}
}

static void put_paths(struct buffer *out, const struct job *job, const char *before,
		      const char *after)
{
	struct arena scratch = {0};
	struct map seen = {&scratch, NULL};
	const size_t directory_count = job->directories.count;

	for (size_t i = 0; i < directory_count + job->sources.all.count; i++) {
		const struct source *source =
			i < directory_count ? NULL : job->sources.all.items[i - directory_count];
		const char *path = source ? source->path : job->directories.items[i];

		if ((source && !source->on_disk) || map_slot(&seen, text_of(path))->number++)
			continue;
		put(out, before);
		put_path(out, path);
		put(out, after);
	}
	arena_release(&scratch);
}

void emit_depfile(struct buffer *out, const struct job *job, const char *target)
{
	put_path(out, target);
	put(out, ":");
	put_paths(out, job, " \\\n ", "");
	put(out, "\n");
	/* With these, make runs evcc again after an input is deleted, instead of stopping. */
	put_paths(out, job, "", ":\n");
}
