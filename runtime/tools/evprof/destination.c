#include "evprof.h"
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

/* As in the kernel. */
#define MOST_LINKS 40

bool cannot_write(const struct destination *destination, const char *why)
{
	return say(false, "cannot write %s: %s", destination->name, why);
}

bool is_open_on(int fd, const struct stat *file)
{
	struct stat status;

	return !fstat(fd, &status) && status.st_dev == file->st_dev &&
	       status.st_ino == file->st_ino;
}

/*
 * Follow links, but not those in /proc, where /dev/stderr and /dev/fd/N lead: they stand for a
 * descriptor, not for the file that it is open on. Returns the last part of a name in /proc, or
 * null.
 */
static const char *follow_links(struct destination *destination)
{
	char *const path = destination->path;

	for (int links = 0; links < MOST_LINKS; links++) {
		const char *slash = strrchr(path, '/');
		size_t kept = slash ? (size_t)(slash + 1 - path) : 0;
		char target[PATH_MAX];
		struct statfs system;
		ssize_t size;

		snprintf(destination->directory, PATH_MAX, "%.*s", slash ? (int)kept : 2,
			 slash ? path : "./");
		if (!statfs(destination->directory, &system) && system.f_type == PROC_SUPER_MAGIC)
			return path + kept;
		size = readlink(path, target, sizeof(target));
		if (size > 0 && target[0] == '/')
			kept = 0;
		if (size <= 0 || kept + (size_t)size >= PATH_MAX)
			break;
		memcpy(path + kept, target, (size_t)size);
		path[kept + (size_t)size] = '\0';
	}
	return NULL;
}

/* A copy shares its position with the shell and the command. The same name opened anew does not. */
static int copy_for_writing(int fd)
{
	if ((fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
		return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	errno = EBADF;
	return -1;
}

bool destination_find(struct destination *destination, const char *name)
{
	struct stat status;
	const bool exists = !stat(name, &status);
	const char *in_proc;
	int number;

	destination->name = name;
	destination->fd = -1;
	if (!exists && errno != ENOENT)
		return cannot_write(destination, strerror(errno));
	snprintf(destination->path, sizeof(destination->path), "%s", name);
	in_proc = follow_links(destination);
	number = in_proc ? (int)strtol(in_proc, NULL, 10) : -1;
	if (!strcmp(name, "-"))
		destination->fd = copy_for_writing(STDOUT_FILENO);
	else if (exists && is_open_on(number, &status))
		destination->fd = copy_for_writing(number);
	else if (in_proc || (exists && !S_ISREG(status.st_mode)))
		destination->fd = open(name, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
	else
		return true;
	return destination->fd >= 0 || cannot_write(destination, strerror(errno));
}

void destination_restore_directory(const struct destination *destination)
{
	const char *const directory = destination->directory;
	char parent[PATH_MAX];

	if (!access(directory, F_OK))
		return;
	for (const char *slash = directory; (slash = strchr(slash + 1, '/'));) {
		snprintf(parent, sizeof(parent), "%.*s", (int)(slash - directory), directory);
		mkdir(parent, 0777);
	}
}
