#include "input/tree.h"
#include "base/limits.h"
#include "base/terminal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void cannot_read(struct job *job, const char *path)
{
	if (!job->is_silent)
		complain("cannot read %s: %s", path, strerror(errno));
	job->unreadable = true;
	job->findings.faults++;
}

bool tree_open(struct job *job, const char *given, struct tree *tree)
{
	struct text trimmed = text_of(given);
	char real[PATH_MAX];
	struct stat status;

	if (stat(given, &status) || !realpath(given, real)) {
		cannot_read(job, given);
		return false;
	}
	while (trimmed.length > 1 && trimmed.at[trimmed.length - 1] == '/')
		trimmed.length--;
	*tree = (struct tree){.job = job, .is_directory = S_ISDIR(status.st_mode), .below = ""};
	tree->given = tree->given_root = text_string(&job->arena, trimmed);
	tree->last_listed = NEW(&job->arena, const char *);
	tree->real = text_string(&job->arena, text_of(real));
	tree->real_root = real[1] ? tree->real : "";
	return true;
}

const char *tree_root_name(const struct tree *tree)
{
	return path_name(tree->real_root);
}

static const char *parent_of(struct arena *arena, const char *path, const char *real_parent)
{
	const char *parent = text_string(arena, path_directory(path));
	char real[PATH_MAX];

	/* Dropping the last part is wrong after "." or a link. */
	if (realpath(parent, real) && !strcmp(real[1] ? real : "", real_parent))
		return parent;
	parent = strcmp(path, ".") != 0 ? path_join(arena, path, "..") : "..";
	if (realpath(parent, real))
		return parent;
	return real_parent[0] ? real_parent : "/";
}

bool tree_raise_root(struct tree *tree)
{
	struct arena *arena = &tree->job->arena;
	const char *name = tree_root_name(tree);

	if (!name[0])
		return false;
	tree->below = path_join(arena, name, tree->below);
	tree->real_root = path_parent(arena, tree->real_root);
	tree->given_root = parent_of(arena, tree->given_root, tree->real_root);
	return true;
}

/* The path to open, and to show in messages. */
static const char *tree_shown_path(const struct tree *tree, const char *path)
{
	const char *in_input = path_below(path, tree->below);

	if (in_input && tree->below[0])
		return path_join(&tree->job->arena, tree->given, in_input);
	return path_join(&tree->job->arena, tree->given_root, path);
}

bool tree_has(const struct tree *tree, const char *path)
{
	struct stat status;

	return lstat(tree_shown_path(tree, path), &status) == 0;
}

bool tree_has_directory(const struct tree *tree, const char *path)
{
	struct stat status;

	return stat(tree_shown_path(tree, path), &status) == 0 && S_ISDIR(status.st_mode);
}

static void refuse(const struct tree *tree, const char *path, struct text where, enum rule_id rule,
		   const char *problem, const char *help)
{
	/* A file or directory that has not been read needs an empty source, to be a place. */
	if (!where.at)
		where = source_start(
			source_add(&tree->job->sources, tree_shown_path(tree, path), 0));
	advise(&tree->job->findings, rule, where, NO_SUBJECT, help, "%s %s", path, problem);
}

/* realpath makes a system call for each part, which a file in the last listing can do without. */
static bool is_in_checked_directory(const struct tree *tree, const char *path, const char *shown)
{
	const char *name = *tree->last_listed ? path_below(shown, *tree->last_listed) : NULL;
	struct stat status;

	return name && path[0] != '/' && name[0] != '.' && !strchr(name, '/') &&
	       !lstat(shown, &status) && !S_ISLNK(status.st_mode);
}

/* Whether a path exists and stays in the root, wherever its links lead. */
static bool is_inside(const struct tree *tree, const char *path, struct text wanted_at)
{
	const char *shown = tree_shown_path(tree, path);
	char real[PATH_MAX];

	if (is_in_checked_directory(tree, path, shown))
		return true;
	if (path[0] != '/' && !realpath(shown, real)) {
		if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ENAMETOOLONG)
			refuse(tree, path, wanted_at, RULE_MISSING_FILE, "does not exist",
			       "paths start at the top of the tree, as in i386/arch_perfmon");
		else
			cannot_read(tree->job, shown);
		return false;
	}
	if (path[0] != '/' && path_below(real, tree->real_root))
		return true;
	refuse(tree, path, wanted_at, RULE_UNSAFE_PATH, "leads outside the tree",
	       "copy it into the tree");
	return false;
}

bool tree_descend(struct tree *tree, const char *path)
{
	return is_inside(tree, path, (struct text){0}) &&
	       tree_open(tree->job, tree_shown_path(tree, path), tree);
}

static int by_name(const void *a, const void *b)
{
	return strcmp(((const struct tree_item *)a)->name, ((const struct tree_item *)b)->name);
}

/* Loaders go only so deep, so report the directories that they will leave out. */
static void check_depth(const struct tree *tree, const char *path, const struct listing *listing)
{
	int depth = 1;

	for (; *path; path++)
		depth += *path == '/';
	for (size_t i = 0; depth == LIMIT_DIRECTORY_DEPTH && i < listing->count; i++) {
		if (listing->items[i].is_directory)
			refuse(tree, listing->items[i].path, (struct text){0}, RULE_OVER_LIMIT,
			       "is past the limit of 16 directories deep",
			       "move it nearer the top");
	}
}

struct listing tree_list(const struct tree *tree, const char *path)
{
	struct job *job = tree->job;
	const char *shown = tree_shown_path(tree, path);
	struct listing listing = {0};
	const struct dirent *found;
	DIR *directory;

	if (!is_inside(tree, path, (struct text){0}))
		return listing;
	directory = opendir(shown);
	if (!directory) {
		cannot_read(job, shown);
		return listing;
	}
	*LIST_ADD(&job->arena, &job->directories) = *tree->last_listed = shown;
	while ((found = readdir(directory))) {
		struct tree_item *item;
		struct stat status;

		if (found->d_name[0] == '.')
			continue;
		item = LIST_ADD(&job->arena, &listing);
		item->name = text_string(&job->arena, text_of(found->d_name));
		item->path = path_join(&job->arena, path, item->name);
		if (found->d_type == DT_REG ||
		    fstatat(dirfd(directory), item->name, &status, AT_SYMLINK_NOFOLLOW))
			continue;
		item->is_link = S_ISLNK(status.st_mode);
		item->is_directory = item->is_link ? tree_has_directory(tree, item->path)
						   : S_ISDIR(status.st_mode);
	}
	closedir(directory);
	sort_items(listing.items, listing.count, sizeof(*listing.items), by_name);
	check_depth(tree, path, &listing);
	for (size_t i = 0; job->wants_warnings && i < listing.count; i++)
		*LIST_ADD(&job->arena, &job->listed) =
			(struct listed){tree_shown_path(tree, listing.items[i].path),
					listing.items[i].is_directory};
	return listing;
}

const struct tree_item *listing_find(const struct listing *listing, const char *name)
{
	const struct tree_item wanted = {.name = name};

	if (!listing->count)
		return NULL;
	return bsearch(&wanted, listing->items, listing->count, sizeof(wanted), by_name);
}

static bool is_text(struct findings *findings, struct source *source)
{
	const bool utf16 =
		!memcmp(source->bytes, "\xff\xfe", 2) || !memcmp(source->bytes, "\xfe\xff", 2);
	const size_t length = strlen(source->bytes);

	if (!strncmp(source->bytes, "\xef\xbb\xbf", 3))
		source->start = 3;
	if (!utf16 && length == source->size)
		return true;
	advise(findings, RULE_NOT_TEXT, (struct text){source->bytes + (utf16 ? 0 : length), 0},
	       NO_SUBJECT, "save it as UTF-8 text",
	       utf16 ? "the file is UTF-16" : "the file holds a NUL byte");
	return false;
}

static struct source *read_whole(struct job *job, const char *path, const char *name, size_t size)
{
	/* Without O_NONBLOCK, a FIFO put in the file's place after the check would hang. */
	const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct source *source = source_add(&job->sources, path, size);
	ssize_t got = file < 0 ? -1 : 1;

	source->name = text_string(&job->arena, text_of(name));
	for (source->size = 0; got > 0 && source->size < size; source->size += (size_t)got)
		got = read(file, source->bytes + source->size, size - source->size);
	if (got < 0) {
		source->size = 0;
		cannot_read(job, path);
	}
	memset(source->bytes + source->size, 0, SOURCE_PADDING);
	if (file >= 0)
		close(file);
	source->on_disk = got >= 0;
	return source->on_disk && is_text(&job->findings, source) ? source : NULL;
}

struct source *tree_read(const struct tree *tree, const char *path, struct text wanted_at)
{
	const char *shown = tree_shown_path(tree, path);
	struct stat status;

	if (!is_inside(tree, path, wanted_at))
		return NULL;
	if (stat(shown, &status))
		cannot_read(tree->job, shown);
	else if (!S_ISREG(status.st_mode))
		refuse(tree, path, wanted_at, RULE_UNSAFE_PATH, "is not a regular file",
		       "replace it with one");
	else if (status.st_size > LIMIT_FILE_BYTES)
		refuse(tree, path, wanted_at, RULE_OVER_LIMIT,
		       "is over the limit of 64 MiB for a file", "split the file");
	else
		return read_whole(tree->job, shown, path, (size_t)status.st_size);
	return NULL;
}
