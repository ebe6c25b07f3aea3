/* Preloaded into evcc: raises the signal SIGNAL when the output is written but not yet in place. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>

#ifndef SIGNAL
#define SIGNAL SIGKILL
#endif

int rename(const char *from, const char *to) // NOLINT(readability-inconsistent-*)
{
	raise(SIGNAL);
	return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
