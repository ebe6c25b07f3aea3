#include "output.h"
#include "evprof.h"
#include "replace.h"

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

/* The command may have removed the temporary, as `git clean` does. Its bytes last while it is open.
 */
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
	if (fd >= 0 &&
	    (destination->fd >= 0 ? append_to_descriptor(output, fd)
				  : replace_keeping_earlier(output->temporary, destination->path)))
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
