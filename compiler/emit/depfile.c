#include "base/terminal.h"
#include "emit/emit.h"

#include <ctype.h>
#include <glob.h>

/* Make expands [...] if that finds a file, and ninja would keep a backslash before it. */
static bool matches_another_file(const char *path)
{
	glob_t found;
	bool another;

	if (!strchr(path, '[') || glob(path, 0, NULL, &found))
		return false;
	another = strcmp(found.gl_pathv[0], path) != 0;
	globfree(&found);
	return another;
}

/* To make, these would end a member of an archive or a list of targets, or be trimmed. */
static bool ends_badly(const char *path)
{
	return path[0] && strchr("): ", path[strlen(path) - 1]);
}

/* A character that cannot be spelt so that both make and ninja read it rightly; or null. */
static const char *find_unspellable(const char *path, bool is_target)
{
	const char *at = path;

	if (path[0] == '~')
		return path;
	for (; *at; at++) {
		/* In a target, '%' would make the rule a pattern. */
		if (iscntrl((unsigned char)*at) || strchr("\"&'*;<=>?\\^`|", *at) ||
		    (is_target && *at == '%'))
			return at;
	}
	if (ends_badly(path))
		return at - 1;
	return matches_another_file(path) ? strchr(path, '[') : NULL;
}

static bool put_path(struct buffer *out, const char *path, bool is_target)
{
	const char *wrong = find_unspellable(path, is_target);

	if (wrong) {
		complain("--depfile cannot name %s, since make or ninja would misread its '%c': "
			 "use a relative path or a link without it",
			 path, *wrong);
		return false;
	}
	for (; *path; path++) {
		if (*path == '$')
			put(out, "$");
		else if (strchr(" #:", *path))
			put(out, "\\");
		put_bytes(out, path, 1);
	}
	return true;
}

static bool put_inputs(struct buffer *out, const struct job *job, bool as_rules)
{
	struct arena scratch = {0};
	struct map seen = {&scratch, NULL};
	const size_t directory_count = job->directories.count;
	bool fine = true;

	for (size_t i = 0; fine && i < directory_count + job->sources.all.count; i++) {
		const struct source *source =
			i < directory_count ? NULL : job->sources.all.items[i - directory_count];
		const char *path = source ? source->path : job->directories.items[i];

		if ((source && !source->on_disk) || map_slot(&seen, text_of(path))->number++)
			continue;
		if (!source && ends_badly(path))
			path = format_string(&scratch, "%s/.", path);
		put(out, as_rules ? "" : " \\\n ");
		fine = put_path(out, path, false);
		/* With a '%' this is a pattern rule, which make drops unless it has a recipe. */
		if (as_rules)
			put(out, strchr(path, '%') ? ":\n\t\n" : ":\n");
	}
	arena_release(&scratch);
	return fine;
}

bool emit_depfile(struct buffer *out, const struct job *job, const char *target)
{
	if (!put_path(out, target, true))
		return false;
	put(out, ":");
	if (!put_inputs(out, job, false))
		return false;
	put(out, "\n");
	/* With these, make runs evcc again after an input is deleted, instead of stopping. */
	return put_inputs(out, job, true);
}
