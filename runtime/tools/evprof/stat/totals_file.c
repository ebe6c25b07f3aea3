#include "totals_file.h"
#include "tools/evprof/evprof.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

/* Totals in JSON start with a brace, so they can be written over. */
static bool is_event_file(const char *path)
{
	const char *name = basename(path);
	FILE *file = fnmatch("*.json", name, FNM_CASEFOLD) ? NULL : fopen(path, "re");
	char first;
	const bool is_array = file && fscanf(file, " %c", &first) == 1 && first == '[';

	if (file)
		fclose(file);
	return is_array || !strcasecmp(name, "events") || !strcasecmp(name, "unit_masks") ||
	       !strcasecmp(name, "event_mappings") || !strcasecmp(name, "cpu");
}

bool find_totals_file(struct destination *output, const char *name)
{
	struct stat status;
	int fd;

	if (!destination_find(output, name))
		return false;
	if (output->fd >= 0)
		return true;
	if (stat(name, &status))
		return !access(output->directory, W_OK | X_OK) ||
		       cannot_write(output, strerror(errno));
	/* To empty the file behind one of these would lose what the command prints. */
	if (is_open_on(STDOUT_FILENO, &status))
		return destination_find(output, "/dev/stdout");
	if (is_open_on(STDERR_FILENO, &status))
		return destination_find(output, "/dev/stderr");
	if (is_event_file(name) || is_event_file(output->path))
		return cannot_write(output, "it is named like an event file");
	if (!(status.st_mode & 0222)) /* root could open it */
		return cannot_write(output, strerror(EACCES));
	fd = open(name, O_WRONLY | O_CLOEXEC);
	return (fd >= 0 && !close(fd)) || cannot_write(output, strerror(errno));
}

/*
 * A file is emptied only once the text has been seen to fit at its end. Unlike a rename, that keeps
 * its owner, mode and links, and needs no right to its directory.
 */
bool write_totals_file(const struct destination *output, const char *text, bool replaces)
{
	off_t old_size;
	bool written;
	int fd;

	if (output->fd >= 0)
		return dprintf(output->fd, "%s", text) >= 0;
	destination_restore_directory(output);
	/* With O_APPEND, runs that end together do not write over each other's lines. */
	fd = open(output->name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	if (fd < 0)
		return false;
	old_size = lseek(fd, 0, SEEK_END);
	written = dprintf(fd, "%s", text) >= 0;
	if (old_size > 0 && replaces)
		written = !ftruncate(fd, written ? 0 : old_size) && written &&
			  dprintf(fd, "%s", text) >= 0;
	return !close(fd) && written;
}
