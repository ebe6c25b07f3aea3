/* Count one event, named as the argument, with a perf_event_open of the program's own. */
#include <evcc/linux.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct perf_event_attr attr = {.size = sizeof(attr), .disabled = 1};
	struct evcc_error error;
	uint64_t count;
	int fd;

	if (argc != 2)
		return 2;
	/* This stands for pfm_initialize and pfm_get_os_event_encoding. */
	if (evcc_attr(evcc_tables(), argv[1], EVCC_COUNTING, &attr, &error)) {
		fprintf(stderr, "%s\n%s\n", error.message, error.remedy);
		return 1;
	}
	printf("type %" PRIu32 ", config 0x%" PRIx64 "\n", attr.type, (uint64_t)attr.config);

	fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	if (fd < 0) {
		perror("perf_event_open");
		return 1;
	}
	ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
	for (volatile int i = 0; i < 1000000; i++) /* the region */
		continue;
	ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
	if (read(fd, &count, sizeof(count)) != sizeof(count))
		return 1;
	printf("%" PRIu64 " %s\n", count, argv[1]);
	return close(fd);
}
