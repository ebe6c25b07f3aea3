#include "linux/files.h"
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

static int open_below(const char *root, const char *path)
{
	const char *const parts[] = {root, path};

	return open_joined(parts, 2);
}

static bool read_and_close(int fd, char *text, size_t size)
{
	ssize_t length = fd < 0 ? -1 : read(fd, text, size - 1);

	if (fd >= 0)
		close(fd);
	if (length > 0 && text[length - 1] == '\n')
		length--;
	text[length < 0 ? 0 : length] = '\0';
	return length >= 0;
}

bool evcc_file_text(const char *root, const char *path, char *text, size_t size)
{
	return read_and_close(open_below(root, path), text, size);
}

bool evcc_pmu_text(const char *root, const char *pmu, const char *file, char *text, size_t size)
{
	const char *const parts[] = {root, PMU_DIRECTORY, pmu, "/", file};

	return read_and_close(open_joined(parts, 5), text, size);
}

long evcc_sysctl(const char *root, const char *name, long otherwise)
{
	const char *const parts[] = {root, "/proc/sys/kernel/", name};
	char text[24];

	return read_and_close(open_joined(parts, 3), text, sizeof(text)) ? strtol(text, NULL, 10)
									 : otherwise;
}

bool evcc_file_lines(const char *root, const char *path, bool (*take)(void *context, char *line),
		     void *context)
{
	const int fd = open_below(root, path);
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
bool evcc_directory_names(const char *root, const char *path,
			  void (*take)(void *context, const char *name), void *context)
{
	enum {
		LENGTH_AT = 16, /* in struct linux_dirent64 */
		NAME_AT = 19
	};
	const int fd = open_below(root, path);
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

bool evcc_take_digits(const char **text, unsigned base, uint64_t *value)
{
	const char *start = *text;

	*text += strspn(start, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
	return evcc_read_digits(start, (size_t)(*text - start), base, value);
}

bool evcc_range_next(const char **list, uint64_t *low, uint64_t *high)
{
	*list += **list == ',';
	if (!evcc_take_digits(list, 10, low))
		return false;
	*high = *low;
	if (**list != '-')
		return true;
	++*list;
	return evcc_take_digits(list, 10, high);
}

bool evcc_list_has(const char *list, uint64_t number)
{
	uint64_t low;
	uint64_t high;

	while (evcc_range_next(&list, &low, &high)) {
		if (number >= low && number <= high)
			return true;
	}
	return false;
}

struct pmu_search {
	const char *root;
	struct evcc_core_pmu *pmus;
	size_t count;
};

static uint64_t first_cpu_of(const struct evcc_core_pmu *pmu)
{
	const char *list = pmu->cpus;
	uint64_t first;

	return evcc_take_digits(&list, 10, &first) ? first : UINT64_MAX;
}

/* Only a core's PMU has `cpus`; the others have `cpumask`. It is empty if all are offline. */
static void take_core_pmu(void *context, const char *name)
{
	struct pmu_search *search = context;
	struct evcc_core_pmu pmu;
	size_t at = search->count;

	if (at == EVCC_MAX_CORES || strlen(name) >= sizeof(pmu.name) ||
	    !evcc_pmu_text(search->root, name, "cpus", pmu.cpus, sizeof(pmu.cpus)) || !pmu.cpus[0])
		return;
	memcpy(pmu.name, name, strlen(name) + 1);
	for (; at && first_cpu_of(&search->pmus[at - 1]) > first_cpu_of(&pmu); at--)
		search->pmus[at] = search->pmus[at - 1];
	search->pmus[at] = pmu;
	search->count++;
}

size_t evcc_core_pmus(const char *root, struct evcc_core_pmu *pmus)
{
	struct pmu_search search = {root, pmus, 0};

	evcc_directory_names(root, PMU_DIRECTORY, take_core_pmu, &search);
	return search.count;
}
