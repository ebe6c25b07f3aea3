/* Linked with --wrap, to run a program that gives no options on a made-up machine. */
#include <evcc/linux.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__typeof__(evcc_meter_open) __real_evcc_meter_open, __wrap_evcc_meter_open;
__typeof__(evcc_meter_stop) __real_evcc_meter_stop, __wrap_evcc_meter_stop;

int __wrap_evcc_meter_open(const struct evcc_db *db, const char *const *names, size_t count,
			   unsigned flags, const struct evcc_options *options,
			   struct evcc_meter **meter, struct evcc_error *error)
{
	struct evcc_id id;
	const struct evcc_options moved = {
		.sysfs = getenv("SYSFS_PATH"), .procfs = getenv("PROCFS_PATH"), .id = &id};

	(void)options;
	evcc_id_parse(getenv("PERF_CPUID"), &id);
	return __real_evcc_meter_open(db, names, count, flags, &moved, meter, error);
}

/* The simulator's time moves on when a child is reaped. */
int __wrap_evcc_meter_stop(struct evcc_meter *meter)
{
	const pid_t child = fork();

	if (!child)
		_exit(0);
	waitpid(child, NULL, 0);
	return __real_evcc_meter_stop(meter);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
