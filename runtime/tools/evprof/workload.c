#include "workload.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* How often to look at a process that has no pidfd (Linux before 5.3). */
#define CHECK_MS 100

static bool is_ignored(int number)
{
	struct sigaction action;

	return !sigaction(number, NULL, &action) && action.sa_handler == SIG_IGN;
}

int workload_prepare(struct workload *workload)
{
	static const int unless_ignored[] = {SIGHUP, SIGUSR1, SIGUSR2, SIGALRM}; /* as by nohup */
	struct rlimit raised;
	sigset_t held;

	*workload = (struct workload){.attached_fd = -1};
	getrlimit(RLIMIT_NOFILE, &workload->files);
	raised = (struct rlimit){workload->files.rlim_max, workload->files.rlim_max};
	setrlimit(RLIMIT_NOFILE, &raised);

	/* If SIGCHLD stayed ignored, the command's status would be thrown away. */
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &workload->on_child);
	sigemptyset(&held);
	sigaddset(&held, SIGCHLD);
	sigaddset(&held, SIGINT);
	sigaddset(&held, SIGQUIT);
	sigaddset(&held, SIGTERM);
	for (size_t i = 0; i < sizeof(unless_ignored) / sizeof(unless_ignored[0]); i++) {
		if (!is_ignored(unless_ignored[i]))
			sigaddset(&held, unless_ignored[i]);
	}
	workload->signal_fd = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK);
	if (workload->signal_fd < 0)
		return say(EXIT_TROUBLE, "cannot watch for signals: %s", strerror(errno));
	/* These two then show as a write that fails. */
	sigaddset(&held, SIGPIPE);
	sigaddset(&held, SIGXFSZ);
	sigprocmask(SIG_BLOCK, &held, &workload->mask);
	return 0;
}

/*
 * Returns 0 or errno. posix_spawn cannot restore a limit, and fork is slower. The child changes
 * only what is its own, and evprof has no signal handlers.
 */
static int run_command(struct workload *workload, char **command)
{
	static volatile int failure;
	// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
	const pid_t child = vfork();

	if (!child) {
		sigaction(SIGCHLD, &workload->on_child, NULL);
		setrlimit(RLIMIT_NOFILE, &workload->files);
		sigprocmask(SIG_SETMASK, &workload->mask, NULL);
		execvp(command[0], command);
		failure = errno;
		_exit(127);
	}
	// NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
	workload->child = child;
	return child < 0 ? errno : failure;
}

static bool interrupt_is_pending(void)
{
	sigset_t pending;

	return !sigpending(&pending) && sigismember(&pending, SIGINT) && !is_ignored(SIGINT);
}

bool workload_was_told_to_end(const struct workload *workload)
{
	return workload->was_told_to_end || interrupt_is_pending();
}

static bool is_gone(pid_t task)
{
	return kill(task, 0) && errno == ESRCH;
}

static void watch_first(struct workload *workload)
{
	workload->attached_fd = (int)syscall(SYS_pidfd_open, *workload->attached, 0);
}

/* Once the first of the attached tasks has ended. Returns whether any is left. */
static bool watch_next(struct workload *workload)
{
	if (workload->attached_fd >= 0)
		close(workload->attached_fd);
	workload->attached_fd = -1;
	while (--workload->attached_count && is_gone(*++workload->attached))
		continue;
	if (workload->attached_count)
		watch_first(workload);
	return workload->attached_count;
}

int workload_start(struct workload *workload, const struct request *request)
{
	char **command = request->operands;
	int failure;

	if (command[0] && interrupt_is_pending()) /* the command would never hear of it */
		return EXIT_INTERRUPTED;
	failure = command[0] ? run_command(workload, command) : 0;
	if (failure) /* with the status that a shell gives */
		return say(failure == ENOENT ? 127 : 126, "cannot run %s: %s", command[0],
			   strerror(failure));
	workload->has_usage = false;
	if (!command[0] && request->options.pid) {
		workload->attached = request->options.pids;
		workload->attached_count = request->options.pid_count;
		watch_first(workload);
	}
	return 0;
}

/* It is for the command to say what a signal means. Returns whether to go on waiting for it. */
static bool pass_on(struct workload *workload, const struct signalfd_siginfo *received)
{
	const int number = (int)received->ssi_signo;
	const bool from_key =
		received->ssi_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT);
	const bool asks_to_end = number == SIGTERM || number == SIGHUP;

	if (asks_to_end && workload->asked_to_end) {
		kill(workload->child, SIGTERM);
		workload->status = 128 + number;
		return false;
	}
	workload->asked_to_end |= asks_to_end;
	if (from_key && getpgid(workload->child) == getpgrp()) /* so the command got it too */
		return true;
	/* The command ignores what evprof does, as both do SIGINT in a script's background job. */
	kill(workload->child, is_ignored(number) && !from_key ? SIGTERM : number);
	return true;
}

static bool child_has_ended(struct workload *workload)
{
	int status;

	if (!workload->child ||
	    wait4(workload->child, &status, WNOHANG, &workload->usage) != workload->child)
		return false;
	workload->has_usage = true;
	workload->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
	return true;
}

bool workload_wait(struct workload *workload, int fd)
{
	struct pollfd watched[] = {
		{workload->signal_fd, POLLIN, 0},
		{workload->attached_fd, POLLIN, 0},
		{fd, POLLIN, 0},
	};
	const bool must_check = workload->attached_count && workload->attached_fd < 0;
	struct signalfd_siginfo received;

	poll(watched, 3, must_check ? CHECK_MS : -1);
	if (watched[1].revents || (must_check && is_gone(*workload->attached)))
		return watch_next(workload);
	if (!watched[0].revents || read(workload->signal_fd, &received, sizeof(received)) < 0)
		return true;
	/* With no command, it is how a parent says "enough", and that is a success. */
	if (received.ssi_signo == SIGINT &&
	    (workload->child || (pid_t)received.ssi_pid != getppid()))
		workload->interrupted = true;
	workload->was_told_to_end |= received.ssi_signo == SIGINT ||
				     received.ssi_signo == SIGQUIT ||
				     received.ssi_signo == SIGTERM || received.ssi_signo == SIGHUP;
	if (child_has_ended(workload))
		return false;
	return received.ssi_signo == SIGCHLD || (workload->child && pass_on(workload, &received));
}

int workload_finish(const struct workload *workload, int status)
{
	const int if_interrupted = workload->child ? EXIT_INTERRUPTED : 0;
	sigset_t interrupt;

	if (workload->interrupted && status == if_interrupted)
		raise(SIGINT);
	/* This also delivers one that came before the command started, or after it ended. */
	sigemptyset(&interrupt);
	sigaddset(&interrupt, SIGINT);
	sigprocmask(SIG_UNBLOCK, &interrupt, NULL);
	return status;
}
