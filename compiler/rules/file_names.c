/* Files that were meant to be read, and that no loader takes because of their names. */
#include "base/path.h"
#include "input/opened.h"
#include "rules/rules.h"

#include <ctype.h>

/* Whether a name is the right one but for case, "-", "_" and a last "s". */
static bool is_spelt_like(struct text name, const char *right)
{
	for (size_t i = 0; i < name.length; i++) {
		if (name.at[i] == '_' || name.at[i] == '-')
			continue;
		right += *right == '_';
		if (tolower((unsigned char)name.at[i]) != *right)
			return !*right && text_is(text_after(name, i), "s");
		right++;
	}
	return !*right || !strcmp(right, "s");
}

/* The name that a file was probably meant to have, or null. Editors and mailers add ".txt". */
static const char *name_meant(struct arena *arena, const char *file)
{
	static const char *const whole_names[] = {"events", "unit_masks", "event_mappings",
						  "cpu",    "waivers",    "mapfile.csv"};
	static const char *const json_endings[] = {".json.txt", ".jsn", ".jso", ".josn", ".jsno"};
	struct text name = text_of(file);

	for (size_t i = 0; i < COUNT_OF(json_endings); i++) {
		if (text_ends_with(name, json_endings[i]))
			return format_string(arena, "%s.json",
					     path_stem(arena, file, json_endings[i]));
	}
	name.length -= text_ends_with(name, ".txt") ? strlen(".txt") : 0;
	for (size_t i = 0; i < COUNT_OF(whole_names); i++) {
		if (is_spelt_like(name, whole_names[i]))
			return whole_names[i];
	}
	return NULL;
}

static struct text sibling(struct arena *arena, const char *path, const char *name)
{
	return text_of(format_string(arena, "%.*s%s", (int)(path_name(path) - path), path, name));
}

static struct text whole_file(struct job *job, const char *path)
{
	return source_start(source_add(&job->sources, path, 0));
}

/* `present` has the paths of all files, and gets those that have been asked for. */
static void report_near_miss(struct job *job, struct map *present, const char *path)
{
	const char *meant = name_meant(&job->arena, path_name(path));

	if (!meant || map_slot(present, sibling(&job->arena, path, meant))->number++)
		return;
	finding_help(&job->findings,
		     report(&job->findings, RULE_MISNAMED_FILE, whole_file(job, path), NO_SUBJECT,
			    "%s is not read, because of its name", path_name(path)),
		     "rename it to %s", meant);
}

/* One of a CPU's files with no `events` beside it, whatever that has been called. */
static void report_orphan(struct job *job, struct map *present, const char *path)
{
	const char *name = path_name(path);

	if ((strcmp(name, "unit_masks") != 0 && strcmp(name, "cpu") != 0) ||
	    map_slot(present, sibling(&job->arena, path, "events"))->number++)
		return;
	advise(&job->findings, RULE_MISNAMED_FILE, whole_file(job, path), NO_SUBJECT,
	       "add that file, or rename the one that was meant",
	       "%s is not read, because no file named events is beside it", name);
}

void check_file_names(struct job *job)
{
	struct map present = {&job->arena, NULL};
	LIST(const char *) unread = {0};
	struct map opened;

	if (!job->listed.count || findings_were_flooded(&job->findings))
		return;
	opened = opened_paths(job);
	for (size_t i = 0; i < job->listed.count; i++) {
		const struct listed *item = &job->listed.items[i];
		const struct text path = text_of(item->path);

		if (map_slot(&present, path)->number++ || item->is_directory ||
		    map_find(&opened, path))
			continue;
		/* When CPUs are chosen, the directories of the others are no concern. */
		if (!job->cpu_globs.count || map_find(&opened, path_directory(item->path)))
			*LIST_ADD(&job->arena, &unread) = item->path;
	}
	for (size_t i = 0; i < unread.count; i++)
		report_near_miss(job, &present, unread.items[i]);
	for (size_t i = 0; !job->findings.fatal_count && i < unread.count; i++)
		report_orphan(job, &present, unread.items[i]);
}
