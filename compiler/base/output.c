#include "base/output.h"
#include "base/map.h"
#include "base/path.h"
#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct staged {
	const char *target;
	char *temporary; /* null if there is nothing to rename */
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

/* A path with links resolved, whether or not its last part exists. */
static const char *resolved(struct arena *arena, const char *path)
{
	char *real = arena_take(arena, PATH_MAX);

	if (realpath(path, real))
		return real;
	if (!realpath(text_string(arena, path_directory(path)), real))
		return path;
	return format_string(arena, "%s/%s", real, path_name(path));
}

static bool paths_differ(struct arena *arena, const struct output *outputs, size_t count)
{
	struct map seen = {arena, NULL};

	for (size_t i = 0; i < count; i++) {
		const char *real = resolved(arena, outputs[i].path);

		if (strncmp(real, "/dev/", 5) != 0 && map_slot(&seen, text_of(real))->number++) {
			complain("two outputs would go to %s", outputs[i].path);
			return false;
		}
	}
	return true;
}

static bool write_and_close(FILE *stream, struct text contents)
{
	bool written;

	if (!stream)
		return false;
	written = !contents.length || fwrite(contents.at, contents.length, 1, stream) == 1;
	return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && written;
}

static mode_t mode_for_new_file(void)
{
	const mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

/* Write the contents beside their file. A pipe or a device cannot be replaced, so gets them now. */
static bool stage(struct arena *arena, const struct output *output, struct staged *staged)
{
	struct stat status;
	const bool exists = stat(output->path, &status) == 0;
	char *temporary;
	int file;

	if (!strcmp(output->path, "-"))
		return write_and_close(stdout, output->contents);
	if (exists && !S_ISREG(status.st_mode))
		return write_and_close(fopen(output->path, "w"), output->contents);
	if (output_is_current(output))
		return true;
	staged->target = resolved(arena, output->path);
	temporary = format_string(arena, "%s.XXXXXX", staged->target);
	file = mkstemp(temporary);
	if (file < 0)
		return false;
	staged->temporary = temporary;
	return fchmod(file, exists ? status.st_mode & 0777 : mode_for_new_file()) == 0 &&
	       write_and_close(fdopen(file, "w"), output->contents);
}

bool outputs_write(const struct output *outputs, size_t count)
{
	struct arena arena = {0};
	struct staged *staged = NEW_ARRAY(&arena, struct staged, count);
	const char *failed = NULL;
	sigset_t held;
	sigset_t before;

	if (!paths_differ(&arena, outputs, count)) {
		arena_release(&arena);
		return false;
	}

	/* Ctrl-C waits, and a size limit is an error, so that neither leaves a temporary file. */
	sigemptyset(&held);
	sigaddset(&held, SIGINT);
	sigaddset(&held, SIGTERM);
	sigaddset(&held, SIGHUP);
	sigprocmask(SIG_BLOCK, &held, &before);
	signal(SIGXFSZ, SIG_IGN);
	for (size_t i = 0; i < count && !failed; i++) {
		if (!stage(&arena, &outputs[i], &staged[i]))
			failed = outputs[i].path;
	}
	for (size_t i = 0; i < count && !failed; i++) {
		if (staged[i].temporary && rename(staged[i].temporary, staged[i].target))
			failed = outputs[i].path;
		else
			staged[i].temporary = NULL;
	}
	if (failed)
		complain("cannot write %s: %s", strcmp(failed, "-") != 0 ? failed : "the output",
			 strerror(errno));
	for (size_t i = 0; i < count; i++) {
		if (staged[i].temporary)
			unlink(staged[i].temporary);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	arena_release(&arena);
	return !failed;
}
