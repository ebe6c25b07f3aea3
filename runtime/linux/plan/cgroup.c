/* From a cgroup's name to its directory. */
#include "linux/plan/steps.h"

#include <errno.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/vfs.h>

/* "cgroup DIRECTORY cgroup rw,perf_event 0 0" wins over a mount of version 2. */
static bool take_cgroup_mount(void *context, char *line)
{
	const char *directory = strchr(line, ' ');
	const char *type = directory ? strchr(++directory, ' ') : NULL;
	const bool is_own = type && !strncmp(type, " cgroup ", 8) && strstr(type, ",perf_event");
	char *mount = context;

	if (is_own || (type && !strncmp(type, " cgroup2 ", 9) && !mount[0]))
		snprintf(mount, PATH_MAX, "%.*s", (int)(type - directory), directory);
	return !is_own;
}

static bool is_cgroup(const char *path)
{
	struct statfs system;

	return !statfs(path, &system) &&
	       (system.f_type == CGROUP_SUPER_MAGIC || system.f_type == CGROUP2_SUPER_MAGIC);
}

int evcc_find_cgroup(struct evcc_plan *plan)
{
	const char *name = plan->options.cgroup;
	char mount[PATH_MAX] = "";
	char *path;

	evcc_file_lines(NULL, "/proc/self/mounts", take_cgroup_mount, mount);
	if (!mount[0])
		return evcc_fail(plan->error, EVCC_CAUSE_NO_PROCESS, ENOENT,
				 "mount cgroup2, or cgroup with the option perf_event",
				 "no hierarchy of cgroups has the perf_event controller");
	path = evcc_keep(plan, strlen(mount) + strlen(name) + sizeof("//."));
	if (!path)
		return EVCC_SYSTEM;
	plan->cgroup = path;
	/* With the dot, a file in the hierarchy does not pass for a cgroup. */
	sprintf(path, "%s/%s/.", mount, name);
	if (name[0] == '/' && !is_cgroup(path))
		sprintf(path, "%s/.", name);
	return is_cgroup(path) ? 0
			       : evcc_fail(plan->error, EVCC_CAUSE_NO_PROCESS, ENOENT, "",
					   "there is no cgroup '%.200s' in %.200s", name, mount);
}
