/* Print a metric that counts page faults: before a start, after a region, and after a reset. */
#include <evcc/linux.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void touch_pages(size_t count)
{
	const size_t page = (size_t)sysconf(_SC_PAGESIZE);

	for (size_t i = 0; i < count; i++)
		*(volatile char *)mmap(NULL, page, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) =
			1;
}

static void print_reading(struct evcc_meter *meter)
{
	struct evcc_reading reading;

	if (!evcc_meter_read(meter, 0, &reading))
		printf("%.0f\n", reading.has_value ? reading.value : -1);
}

int main(int argc, const char *argv[])
{
	struct evcc_options options = {0};
	struct evcc_meter *meter;
	struct evcc_id id;

	options.id = &id;
	if (argc != 3 || evcc_id_parse(argv[1], &id) ||
	    evcc_meter_open(evcc_tables(), argv + 2, 0, 0, &options, &meter, NULL) !=
		    EVCC_BAD_ARGUMENT ||
	    evcc_meter_open(evcc_tables(), argv + 2, 1, 0, &options, &meter, NULL))
		return 1;
	print_reading(meter);
	for (int round = 0; round < 2; round++) {
		evcc_meter_start(meter);
		touch_pages(1000);
		evcc_meter_stop(meter);
		touch_pages(1000);
		print_reading(meter);
	}
	evcc_meter_reset(meter);
	print_reading(meter);
	evcc_meter_close(meter);
}
