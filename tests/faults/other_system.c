/*
 * A library to preload into evprof, which makes the system look like another. Its variables:
 *   OLD_KERNEL   perf_event_open refuses what Linux 5.11 does not know
 *   MODULES      a directory that holds proc/modules and sys/module
 *   LACKS        which of "link" and "noreplace" the file system lacks
 *   RIVAL        a shell command to run just before evprof's Nth move of a file, where N is
 * RIVAL_AT
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

static int refuse(int number)
{
	errno = number;
	return -1;
}

long syscall(long number, ...)
{
	const struct perf_event_attr *attr;
	long rest[5];
	va_list arguments;

	va_start(arguments, number);
	attr = va_arg(arguments, const struct perf_event_attr *);
	for (size_t i = 0; i < 5; i++)
		rest[i] = va_arg(arguments, long);
	va_end(arguments);
	if (number == SYS_perf_event_open && getenv("OLD_KERNEL") &&
	    (attr->build_id || attr->read_format >= PERF_FORMAT_GROUP << 1))
		return refuse(EINVAL);
	return REAL(syscall)(number, attr, rest[0], rest[1], rest[2], rest[3], rest[4]);
}

FILE *fopen64(const char *path, const char *mode)
{
	const bool is_moved = !strcmp(path, "/proc/modules") || !strncmp(path, "/sys/module/", 12);
	const char *root = is_moved ? getenv("MODULES") : NULL;
	char moved[PATH_MAX];

	snprintf(moved, sizeof(moved), "%s%s", root ? root : "", path);
	return REAL(fopen64)(moved, mode);
}

static bool lacks(const char *feature)
{
	const char *list = getenv("LACKS");

	return list && strstr(list, feature);
}

static void let_rival_in(void)
{
	static long moves;
	const char *at = getenv("RIVAL_AT");

	if (!at || ++moves != strtol(at, NULL, 10))
		return;
	unsetenv("RIVAL_AT");
	if (system(getenv("RIVAL"))) // NOLINT(cert-env33-c)
		abort();
}

int link(const char *from, const char *to)
{
	let_rival_in();
	return lacks("link") ? refuse(EPERM) : REAL(link)(from, to);
}

int rename(const char *from, const char *to)
{
	let_rival_in();
	return REAL(rename)(from, to);
}

int renameat2(int from_at, const char *from, int to_at, const char *to, unsigned flags)
{
	let_rival_in();
	return lacks("noreplace") ? refuse(EINVAL)
				  : REAL(renameat2)(from_at, from, to_at, to, flags);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
