#include "base/output_files.h"
#include "base/map.h"
#include "base/path.h"
#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#define MOST_LINKS 40         /* as in Linux */
#define ATTRIBUTE_BYTES 65536 /* the most that Linux gives, as a value or a list of names */

/* An output on its way. */
struct delivery {
	struct output output;
	const char *file; /* null for a stream */
	char *temporary;  /* holds the contents, beside the file; null if there is none */
	bool in_place;    /* the temporary file cannot stand in for the old one */
};

bool output_is_current(const struct output *output)
{
	struct text rest = output->contents;
	struct stat status;
	char block[32768];
	ssize_t size;
	int file;

	if (stat(output->path, &status) || !S_ISREG(status.st_mode) ||
	    (uint64_t)status.st_size != rest.length)
		return false;
	file = open(output->path, O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return false;
	while ((size = read(file, block, sizeof(block))) > 0 && (size_t)size <= rest.length &&
	       !memcmp(block, rest.at, (size_t)size))
		rest = text_after(rest, (size_t)size);
	close(file);
	return size == 0 && !rest.length;
}

bool is_read_only(const char *path)
{
	struct stat status;

	return !stat(path, &status) && (!(status.st_mode & 0222) || access(path, W_OK));
}

static bool names_descriptor(const char *path)
{
	return !fnmatch("/proc/*/fd/[0-9]*", path, 0) || !fnmatch("/dev/fd/[0-9]*", path, 0);
}

/* Like realpath, but the last part need not exist, and a descriptor's name is not followed. */
static const char *follow_links(struct arena *arena, const char *path)
{
	for (int links = 0; links < MOST_LINKS; links++) {
		char directory[PATH_MAX];
		char link[PATH_MAX] = {0};

		if (!realpath(text_string(arena, path_directory(path)), directory))
			break;
		path = format_string(arena, "%s/%s", directory, path_name(path));
		if (names_descriptor(path) || readlink(path, link, sizeof(link) - 1) < 0)
			break;
		path = format_string(arena, "%s/%s", link[0] == '/' ? "" : directory, link);
	}
	return path;
}

const char *output_file(struct arena *arena, const char *path)
{
	const char *file = follow_links(arena, path);
	struct stat status;

	if (!strcmp(path, "-") || names_descriptor(file))
		return NULL;
	return (stat(path, &status) ? errno == ENOENT : S_ISREG(status.st_mode)) ? file : NULL;
}

/* The same for any two names of one file. */
static struct text identity_of(struct arena *arena, const struct delivery *delivery)
{
	struct stat status;

	if (stat(delivery->output.path, &status))
		return text_of(delivery->file ? delivery->file : "");
	return text_of(format_string(arena, "%ju %ju", (uintmax_t)status.st_dev,
				     (uintmax_t)status.st_ino));
}

/* Streams may share a file, since they add to it. */
static bool find_files(struct arena *arena, struct delivery *deliveries, size_t count)
{
	struct map seen = {arena, NULL};

	for (struct delivery *next = deliveries; next < deliveries + count; next++) {
		const struct delivery *first;
		union map_value *slot;

		next->file = output_file(arena, next->output.path);
		slot = map_slot(&seen, identity_of(arena, next));
		first = slot->constant = slot->constant ? slot->constant : next;
		if ((first->file || next->file) &&
		    !text_equal(first->output.contents, next->output.contents)) {
			complain("two outputs would go to %s", next->output.path);
			return false;
		}
	}
	return true;
}

static bool write_all(int file, struct text rest)
{
	ssize_t size = 0;

	while (rest.length && (size = write(file, rest.at, rest.length)) > 0)
		rest = text_after(rest, (size_t)size);
	return !rest.length;
}

static bool close_after(int file, bool written)
{
	return close(file) == 0 && written;
}

/* Opening one of our own descriptors by name would lose its offset, and fails for a socket. */
static int open_stream(struct arena *arena, const char *path)
{
	const char *end = follow_links(arena, path);
	struct stat named;
	struct stat own;

	if (!strcmp(path, "-"))
		return dup(STDOUT_FILENO);
	if (names_descriptor(end)) {
		const int number = (int)strtol(path_name(end), NULL, 10);

		if (!stat(path, &named) && !fstat(number, &own) && named.st_dev == own.st_dev &&
		    named.st_ino == own.st_ino)
			return dup(number);
	}
	return open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
}

static bool write_stream(struct arena *arena, const struct output *output)
{
	const int stream = open_stream(arena, output->path);

	return stream >= 0 && close_after(stream, write_all(stream, output->contents));
}

/* Whether two files have the same extended attributes, which include access control lists. */
static bool same_attributes(const char *a, const char *b)
{
#ifdef __linux__
	static char names[ATTRIBUTE_BYTES];
	static char values[2][ATTRIBUTE_BYTES];
	const ssize_t length = listxattr(a, names, sizeof(names));

	for (const char *name = names; name - names < length; name += strlen(name) + 1) {
		const ssize_t size = getxattr(a, name, values[0], ATTRIBUTE_BYTES);

		if (size < 0 || getxattr(b, name, values[1], ATTRIBUTE_BYTES) != size ||
		    memcmp(values[0], values[1], (size_t)size) != 0)
			return false;
	}
	return listxattr(b, NULL, 0) == length;
#else
	return a && b;
#endif
}

/* Try to make the temporary file what the old one is, in all but contents. */
static bool make_alike(int file, const struct delivery *delivery, const struct stat *status)
{
	/* A change of mode changes the access control list, so that is compared last. */
	return status->st_nlink == 1 && !fchown(file, status->st_uid, status->st_gid) &&
	       !fchmod(file, status->st_mode & 07777) &&
	       same_attributes(delivery->file, delivery->temporary);
}

/* Write the contents beside their file. */
static bool stage(struct arena *arena, struct delivery *delivery)
{
	char *temporary = format_string(arena, "%s.XXXXXX", delivery->file);
	const mode_t mask = umask(0);
	struct stat status;
	bool written;
	int file;

	umask(mask);
	if (output_is_current(&delivery->output))
		return true;
	if (is_read_only(delivery->file)) {
		errno = EACCES;
		return false;
	}
	file = mkstemp(temporary);
	if (file < 0)
		return false;
	delivery->temporary = temporary;
	written = write_all(file, delivery->output.contents);
	if (written && !stat(delivery->file, &status))
		delivery->in_place = !make_alike(file, delivery, &status);
	else if (written)
		written = !fchmod(file, 0666 & ~mask);
	return close_after(file, written);
}

/* If this fails halfway through a file, *copy names the temporary file, which is then kept. */
static bool commit(struct delivery *delivery, const char **copy)
{
	const struct text contents = delivery->output.contents;
	bool written;
	int file;

	if (!delivery->in_place) {
		if (rename(delivery->temporary, delivery->file))
			return false;
		delivery->temporary = NULL;
		return true;
	}
	file = open(delivery->file, O_WRONLY | O_CLOEXEC);
	if (file < 0)
		return false;
	written = write_all(file, contents) && !ftruncate(file, (off_t)contents.length);
	if (close_after(file, written))
		return true;
	*copy = delivery->temporary;
	delivery->temporary = NULL;
	return false;
}

static void cannot_write(const char *path, int error)
{
	complain("cannot write %s: %s", strcmp(path, "-") != 0 ? path : "the output",
		 strerror(error));
}

/* Signals wait while there are temporary files, so nothing that can block is done meanwhile. */
static bool write_files(struct arena *arena, struct delivery *deliveries, size_t count)
{
	const char *failed = NULL;
	const char *copy = NULL;
	sigset_t all;
	sigset_t before;
	int error;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	for (size_t i = 0; i < count && !failed; i++) {
		if (deliveries[i].file && !stage(arena, &deliveries[i]))
			failed = deliveries[i].output.path;
	}
	for (size_t i = 0; i < count && !failed; i++) {
		if (deliveries[i].temporary && !commit(&deliveries[i], &copy))
			failed = deliveries[i].output.path;
	}
	error = errno;
	for (size_t i = 0; i < count; i++) {
		if (deliveries[i].temporary)
			unlink(deliveries[i].temporary);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	if (failed)
		cannot_write(failed, error);
	if (copy)
		complain("%s may be cut short; its new contents are in %s", failed, copy);
	return !failed;
}

bool outputs_write(const struct output *outputs, size_t count)
{
	struct arena arena = {0};
	struct delivery *deliveries = NEW_ARRAY(&arena, struct delivery, count);
	bool fine;

	for (size_t i = 0; i < count; i++)
		deliveries[i].output = outputs[i];
	/* A limit on file size is then an error like any other. */
	signal(SIGXFSZ, SIG_IGN);
	fine = find_files(&arena, deliveries, count);
	for (size_t i = 0; i < count && fine; i++) {
		fine = deliveries[i].file || write_stream(&arena, &outputs[i]);
		if (!fine)
			cannot_write(outputs[i].path, errno);
	}
	fine = fine && write_files(&arena, deliveries, count);
	arena_release(&arena);
	return fine;
}
