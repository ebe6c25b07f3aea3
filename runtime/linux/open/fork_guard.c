#include "linux/open/fork_guard.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

bool evcc_guard_start(struct evcc_fork_guard *guard)
{
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);

	guard->two_pages = malloc(2 * page);
	if (!guard->two_pages)
		return false;
	guard->in_parent = (bool *)guard->two_pages + (page - (uintptr_t)guard->two_pages % page);
	*guard->in_parent = true;
	guard->works = !madvise(guard->in_parent, page, MADV_WIPEONFORK);
	return true;
}

void evcc_guard_end(const struct evcc_fork_guard *guard)
{
	if (guard->works)
		madvise(guard->in_parent, (size_t)sysconf(_SC_PAGESIZE), MADV_KEEPONFORK);
	free(guard->two_pages);
}
