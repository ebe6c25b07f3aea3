/* An input on disk. Every file is read through here, so that none outside its root can be. */
#ifndef INPUT_TREE_H
#define INPUT_TREE_H

#include "base/path.h"
#include "ir/job.h"

/* Paths that are not called "given" or "real" are relative to the root, which is "". */
struct tree {
	struct job *job;
	const char *given;        /* INPUT, without a last slash */
	const char *real;         /* INPUT with links resolved */
	bool is_directory;        /* whether INPUT is one */
	const char *real_root;    /* without a last slash */
	const char *given_root;   /* the root as the user would name it */
	const char *below;        /* INPUT */
	const char **last_listed; /* as shown; it is known to lie in the root */
};

struct tree_item {
	const char *name;
	const char *path;
	bool is_directory; /* or a link to one */
	bool is_link;
};

struct listing {
	struct tree_item *items; /* sorted by name, without those that start with a dot */
	size_t count;
	size_t capacity;
};

/* Start with INPUT as its own root. Returns false after saying why it cannot be read. */
bool tree_open(struct job *job, const char *given, struct tree *tree);

/* Move the root to the directory that holds it. Returns false at the top of the file system. */
bool tree_raise_root(struct tree *tree);

/* Take a directory in the root as INPUT instead. Returns false after reporting why not. */
bool tree_descend(struct tree *tree, const char *path);

/* The last part of the root's own path. */
const char *tree_root_name(const struct tree *tree);

bool tree_has(const struct tree *tree, const char *path);
bool tree_has_directory(const struct tree *tree, const char *path);

/* List a directory. One that cannot be read or leaves the root is reported, and lists nothing. */
struct listing tree_list(const struct tree *tree, const char *path);

const struct tree_item *listing_find(const struct listing *listing, const char *name);

/*
 * Read a text file, or return null after reporting why not: at `wanted_at`, the include or row that
 * names it, or at the file itself if that is empty.
 */
struct source *tree_read(const struct tree *tree, const char *path, struct text wanted_at);

#endif
