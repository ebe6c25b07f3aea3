#include "output.h"
#include "evprof.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char must_seek[] = "a recording needs a file, not a pipe or a terminal";

bool output_find(struct output *output, const char *name)
{
	struct stat status;

	output->destination.name = name;
	if (!strcmp(name, "-") || (!stat(name, &status) && S_ISFIFO(status.st_mode)))
		return cannot_write(&output->destination, must_seek);
	return destination_find(&output->destination, name);
}

static const char *scratch_directory(void)
{
	const char *directory = getenv("TMPDIR");

	return directory && directory[0] ? directory : "/tmp";
}

/* mkostemp makes it readable by its owner alone: samples hold addresses and private paths. */
static int open_temporary(struct output *output, const char *directory)
{
	snprintf(output->temporary, sizeof(output->temporary), "%s%sevprof.XXXXXX", directory,
		 directory[strlen(directory) - 1] == '/' ? "" : "/");
	return mkostemp(output->temporary, O_CLOEXEC);
}

bool output_open(struct output *output)
{
	const struct destination *destination = &output->destination;
	int fd = destination->fd;
	struct stat status;

	output->file = NULL;
	output->temporary[0] = '\0';
	if (fd < 0)
		fd = open_temporary(output, destination->directory);
	else if (!fstat(fd, &status) && S_ISREG(status.st_mode)) /* others may write to it too */
		fd = open_temporary(output, scratch_directory());
	if (fd < 0)
		return cannot_write(destination, strerror(errno));
	output->file = lseek(fd, 0, SEEK_SET) ? NULL : fdopen(fd, "w");
	if (output->file)
		return true;
	cannot_write(destination, errno == ESPIPE ? must_seek : strerror(errno));
	close(fd);
	output_discard(output);
	return false;
}

static bool copy_file(int from, int to)
{
	static char block[64 * 1024];
	ssize_t size;

	for (off_t at = 0; (size = pread(from, block, sizeof(block), at)) > 0; at += size) {
		size = write(to, block, (size_t)size);
		if (size < 0)
			break;
	}
	return size == 0;
}

static bool copy_to_temporary(struct output *output, int from, const char *directory)
{
	const int to = open_temporary(output, directory);
	bool copied;

	if (to < 0)
		return false;
	copied = copy_file(from, to);
	if (!close(to) && copied)
		return true;
	unlink(output->temporary);
	return false;
}

/* The command may have removed the temporary, as `git clean` does, but it is still open. */
static bool restore_temporary(struct output *output, int fd)
{
	const struct destination *destination = &output->destination;
	struct stat status;

	if (!lstat(output->temporary, &status) && is_open_on(fd, &status))
		return true;
	if (destination->fd < 0) {
		destination_restore_directory(destination);
		if (copy_to_temporary(output, fd, destination->directory))
			return true;
	}
	return copy_to_temporary(output, fd, scratch_directory());
}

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

/*
 * Move `own`, whose name no other process uses, to the name for its age: 0 is PATH, 1 is PATH.old,
 * and 2 is the first free PATH.old.N. What was there ages. On failure errno is set and `own` stays.
 *
 * No move here replaces a file: one that is in the way first moves to a name of this process's own.
 * That takes no lock, which a stopped process could hold for ever and some file systems lack.
 */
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

static bool append_to_descriptor(const struct output *output, int fd)
{
	const struct destination *destination = &output->destination;
	const off_t start = lseek(destination->fd, 0, SEEK_END);

	if (!copy_file(fd, destination->fd))
		return false;
	unlink(output->temporary);
	if (start > 0)
		say(0, "%s held other output; perf reads what tail -c +%lld gives of it",
		    destination->name, (long long)start + 1);
	return true;
}

/* If `fd` is -1, errno says why, and the temporary is left for the user. */
static bool deliver(struct output *output, int fd)
{
	const struct destination *destination = &output->destination;

	if (fd >= 0 && !restore_temporary(output, fd))
		return cannot_write(destination, strerror(errno));
	if (fd >= 0 && (destination->fd >= 0 ? append_to_descriptor(output, fd)
					     : place(output->temporary, destination->path, 0)))
		return true;
	return say(false, "cannot write %s: %s; the recording is in %s", destination->name,
		   strerror(errno), output->temporary);
}

bool output_commit(struct output *output)
{
	/* NFS reports a failed write only at the close, so that must come first. */
	const int fd = dup(fileno(output->file));
	const int dup_failure = errno;
	bool done = !fclose(output->file);

	output->file = NULL;
	if (!done) {
		cannot_write(&output->destination, strerror(errno));
		output_discard(output);
	} else if (output->temporary[0]) {
		errno = dup_failure;
		done = deliver(output, fd);
	}
	close(fd);
	return done;
}

void output_discard(struct output *output)
{
	if (output->file)
		fclose(output->file);
	if (output->temporary[0])
		unlink(output->temporary);
}
