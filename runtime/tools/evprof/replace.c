/*
 * No move here replaces a file: one that is in the way first moves to a name of this process's own.
 * That takes no lock, which a stopped process could hold for ever and some file systems lack.
 */
#include "replace.h"
#include "evprof.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* With room for a suffix. */
#define NAME_SIZE (PATH_MAX + 32)

/* Fails with EEXIST if the name is taken. */
static bool move_to_free_name(const char *own, const char *name)
{
	struct stat status;

	/* NFS has only links to do this with. */
	if (!link(own, name)) {
		unlink(own);
		return true;
	}
	if (errno == EEXIST)
		return false;
	/* FAT has no links. */
	if (!renameat2(AT_FDCWD, own, AT_FDCWD, name, RENAME_NOREPLACE))
		return true;
	if (errno != EINVAL && errno != ENOSYS)
		return false;
	/* With neither, looking first is all that can be done. */
	if (lstat(name, &status))
		return !rename(own, name);
	errno = EEXIST;
	return false;
}

/* Age 0 is PATH, 1 is PATH.old, and 2 is the first free PATH.old.N. */
// NOLINTNEXTLINE(misc-no-recursion): once for each age
static bool place(const char *own, const char *path, unsigned age)
{
	char name[NAME_SIZE];
	char earlier[NAME_SIZE];
	struct stat status;

	snprintf(name, sizeof(name), age ? "%s.old" : "%s", path);
	snprintf(earlier, sizeof(earlier), "%s.old", own);
	for (unsigned number = 1;; number++) {
		if (age == 2)
			snprintf(name, sizeof(name), "%s.old.%u", path, number);
		if (move_to_free_name(own, name))
			return true;
		if (errno != EEXIST)
			return false;
		if (age == 2)
			continue;
		if (rename(name, earlier)) {
			if (errno != ENOENT) /* or another recorder was quicker */
				return false;
		} else if (!lstat(earlier, &status) && S_ISREG(status.st_mode) && !status.st_size) {
			unlink(earlier);
		} else if (!place(earlier, path, age + 1)) {
			const int failure = errno;

			if (!move_to_free_name(earlier, name))
				say(0, "the earlier %s is now %s", name, earlier);
			errno = failure;
			return false;
		}
	}
}

bool replace_keeping_earlier(const char *own, const char *path)
{
	return place(own, path, 0);
}
