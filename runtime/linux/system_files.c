#include "linux/system_files.h"
#include "core/number.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PMU_DIRECTORY "/sys/bus/event_source/devices/"

/* Open the path that the parts make together. Null parts add nothing. */
static int open_joined(const char *const *parts, size_t count)
{
	char path[PATH_MAX];
	size_t used = 0;

	for (size_t i = 0; i < count; i++) {
		const size_t length = parts[i] ? strlen(parts[i]) : 0;

		if (length >= sizeof(path) - used) {
			errno = ENAMETOOLONG;
			return -1;
		}
		if (length)
			memcpy(path + used, parts[i], length);
		used += length;
	}
	path[used] = '\0';
	return open(path, O_RDONLY | O_CLOEXEC);
}

/* Open a path in /sys or /proc, to which up to three parts are added. */
static int open_below(const struct evcc_options *where, const char *path, const char *second,
		      const char *third, const char *fourth)
{
	const char *parts[] = {where ? where->root : NULL, path, second, third, fourth};
	const char *mount = !where ? NULL : path[1] == 's' ? where->sysfs : where->procfs;

	if (mount) {
		parts[0] = mount;
		parts[1] = strchr(path + 1, '/');
	}
	return open_joined(parts, 5);
}

static bool read_and_close(int fd, char *text, size_t size)
{
	ssize_t length = fd < 0 ? -1 : read(fd, text, size - 1);

	const int number = errno;

	if (fd >= 0)
		close(fd);
	errno = number;
	if (length > 0 && text[length - 1] == '\n')
		length--;
	text[length < 0 ? 0 : length] = '\0';
	return length >= 0;
}

bool evcc_file_text(const struct evcc_options *where, const char *path, char *text, size_t size)
{
	return read_and_close(open_below(where, path, NULL, NULL, NULL), text, size);
}

bool evcc_pmu_text(const struct evcc_options *where, const char *pmu, const char *file, char *text,
		   size_t size)
{
	return read_and_close(open_below(where, PMU_DIRECTORY, pmu, "/", file), text, size);
}

bool evcc_cpu_text(const struct evcc_options *where, uint64_t cpu, const char *file, char *text,
		   size_t size)
{
	char room[24] = "";
	char *number = &room[sizeof(room) - 1];

	do
		*--number = (char)('0' + cpu % 10);
	while (cpu /= 10);
	return read_and_close(open_below(where, "/sys/devices/system/cpu/cpu", number, "/", file),
			      text, size);
}

long evcc_sysctl(const struct evcc_options *where, const char *name, long otherwise)
{
	const int fd = open_below(where, "/proc/sys/kernel/", name, NULL, NULL);
	char text[24];

	return read_and_close(fd, text, sizeof(text)) ? strtol(text, NULL, 10) : otherwise;
}

bool evcc_file_lines(const struct evcc_options *where, const char *path,
		     bool (*take)(void *context, char *line), void *context)
{
	const int fd = open_below(where, path, NULL, NULL, NULL);
	char chunk[2048];
	char line[PATH_MAX + 128]; /* a line of /proc/PID/maps */
	size_t length = 0;
	bool wanted = true;
	ssize_t got;

	if (fd < 0)
		return false;
	while (wanted && (got = read(fd, chunk, sizeof(chunk))) > 0) {
		for (ssize_t i = 0; wanted && i < got; i++) {
			if (chunk[i] == '\n') {
				line[length] = '\0';
				length = 0;
				wanted = take(context, line);
			} else if (length + 1 < sizeof(line)) {
				line[length++] = chunk[i];
			}
		}
	}
	line[length] = '\0';
	if (length)
		take(context, line);
	close(fd);
	return true;
}

/* opendir would allocate. */
static bool list_and_close(int fd, void (*take)(void *context, const char *name), void *context)
{
	enum {
		LENGTH_AT = 16, /* in struct linux_dirent64 */
		NAME_AT = 19
	};
	char entries[4096];
	uint16_t length;
	long got;

	if (fd < 0)
		return false;
	while ((got = syscall(SYS_getdents64, fd, entries, sizeof(entries))) > 0) {
		for (long at = 0; at < got; at += length) {
			memcpy(&length, entries + at + LENGTH_AT, sizeof(length));
			if (entries[at + NAME_AT] != '.')
				take(context, entries + at + NAME_AT);
		}
	}
	close(fd);
	return true;
}

bool evcc_directory_names(const struct evcc_options *where, const char *path,
			  void (*take)(void *context, const char *name), void *context)
{
	return list_and_close(open_below(where, path, NULL, NULL, NULL), take, context);
}

bool evcc_pmu_names(const struct evcc_options *where, const char *pmu, const char *directory,
		    void (*take)(void *context, const char *name), void *context)
{
	return list_and_close(open_below(where, PMU_DIRECTORY, pmu, "/", directory), take, context);
}

struct text_walk {
	int directory;
	void (*take)(void *context, const char *text);
	void *context;
	size_t count;
};

static void take_file_text(void *context, const char *name)
{
	struct text_walk *walk = context;
	char text[256];

	if (read_and_close(openat(walk->directory, name, O_RDONLY | O_CLOEXEC), text,
			   sizeof(text))) {
		walk->take(walk->context, text);
		walk->count++;
	}
}

size_t evcc_pmu_texts(const struct evcc_options *where, const char *pmu, const char *directory,
		      void (*take)(void *context, const char *text), void *context)
{
	struct text_walk walk = {open_below(where, PMU_DIRECTORY, pmu, "/", directory), take,
				 context, 0};

	list_and_close(walk.directory, take_file_text, &walk);
	return walk.count;
}

bool evcc_take_digits(const char **text, unsigned base, uint64_t *value)
{
	const char *start = *text;

	*text += strspn(start, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
	return evcc_read_digits(start, (size_t)(*text - start), base, value);
}
