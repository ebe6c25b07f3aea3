#include "output.h"
#include "evprof.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Room for ".old." and a number. */
#define SUFFIX_ROOM 16

static bool cannot_write(const struct output *output, const char *why)
{
	return say(false, "cannot write %s: %s", output->name, why);
}

/* mkostemp makes it readable by its owner alone: samples hold addresses and private paths. */
static int open_temporary(struct output *output, bool exists)
{
	const char *slash;

	if (strlen(output->name) >= sizeof(output->path) - SUFFIX_ROOM) {
		errno = ENAMETOOLONG;
		return -1;
	}
	if (!exists || !realpath(output->name, output->path))
		snprintf(output->path, sizeof(output->path), "%s", output->name);
	slash = strrchr(output->path, '/');
	snprintf(output->temporary, sizeof(output->temporary), "%.*sevprof.XXXXXX",
		 slash ? (int)(slash + 1 - output->path) : 0, output->path);
	return mkostemp(output->temporary, O_CLOEXEC);
}

bool output_open(struct output *output, const char *name)
{
	static const char must_seek[] = "a recording needs a file, not a pipe or a terminal";
	struct stat status;
	const bool exists = !stat(name, &status);
	int fd;

	output->file = NULL;
	output->name = name;
	output->temporary[0] = '\0';
	if (!exists && errno != ENOENT)
		return cannot_write(output, strerror(errno));
	if (!strcmp(name, "-") || (exists && S_ISFIFO(status.st_mode)))
		return cannot_write(output, must_seek);
	if (exists && !S_ISREG(status.st_mode))
		fd = open(name, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	else
		fd = open_temporary(output, exists);
	if (fd < 0)
		return cannot_write(output, strerror(errno));
	output->file = lseek(fd, 0, SEEK_SET) ? NULL : fdopen(fd, "w");
	if (output->file)
		return true;
	cannot_write(output, errno == ESPIPE ? must_seek : strerror(errno));
	close(fd);
	output_discard(output);
	return false;
}

/* FILE becomes FILE.old, as with perf. But what was there moves to the first free FILE.old.N. */
static bool keep_earlier(const char *path)
{
	char old[PATH_MAX + SUFFIX_ROOM];
	char older[PATH_MAX + SUFFIX_ROOM];
	struct stat status;
	unsigned number = 0;

	if (stat(path, &status) || !status.st_size)
		return true;
	snprintf(old, sizeof(old), "%s.old", path);
	if (!lstat(old, &status)) {
		do
			snprintf(older, sizeof(older), "%s.old.%u", path, ++number);
		while (!lstat(older, &status));
		if (rename(old, older))
			return false;
	}
	return !rename(path, old);
}

bool output_commit(struct output *output)
{
	const bool closed = !fclose(output->file);

	output->file = NULL;
	if (!closed) {
		cannot_write(output, strerror(errno));
		output_discard(output);
		return false;
	}
	if (!output->temporary[0] ||
	    (keep_earlier(output->path) && !rename(output->temporary, output->path)))
		return true;
	return say(false, "cannot replace %s: %s; the recording is in %s", output->name,
		   strerror(errno), output->temporary);
}

void output_discard(struct output *output)
{
	if (output->file)
		fclose(output->file);
	if (output->temporary[0])
		unlink(output->temporary);
}
